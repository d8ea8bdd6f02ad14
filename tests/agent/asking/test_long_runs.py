import json
import random
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from chat_server import Fail, Say, asked, completion, shout

from glossator.asking import batch
from glossator.asking.store import request_key

WORDS = ["mtoto", "anasoma", "kitabu", "mama", "anapika", "chakula", "leo", "jana", "walimu", "wanakuja"]


def book(folder, count):
    chance = random.Random(0)
    lines = [f"{number}. {' '.join(chance.sample(WORDS, 3))}" if number % 50 else "" for number in range(1, count + 1)]
    (folder / "book.txt").write_text("".join(f"{line}\n" for line in lines))
    return "".join(f"{line.upper()}\n" for line in lines)


def command(example, *options):
    folder = example.parent
    files = ["-i", folder / "book.txt", "-o", folder / "out.txt"]
    method = ["--model", "openai:gpt-4o-mini", "--budget", "90", "--group", "10"]
    return ["translate", example, "--to", "English", *files, *method, *options]


def start(words):
    return subprocess.Popen([sys.executable, "-m", "glossator", *words], stderr=subprocess.PIPE, text=True)


def stored_keys(example):
    with closing(sqlite3.connect(example / "saved" / "replies.sqlite")) as database:
        return {
            key for (key,) in database.execute("SELECT request FROM replies WHERE text LIKE '%.%' AND ending = 'stop'")
        }


def test_5000_lines_with_faults_and_three_kills_end_right(example, server):
    expected = book(example.parent, 5000)
    chance, tried, reached, lock = random.Random(1), set(), threading.Event(), threading.Lock()
    hurry = {"retry-after-ms": 5}

    def faulty(body):
        lines = shout(body).split("\n")
        with lock:
            if len(server.requests) >= kill_at:
                reached.set()
            is_first = (key := str(body["messages"])) not in tried
            tried.add(key)
            faults = [Fail(500, headers=hurry), Fail(429, headers=hurry), Say(""), Say("I cannot translate it")]
            faults += [Say("\n".join(lines)[:-4], "length"), Say("", "content_filter")]
            if len(lines) > 2:
                faults += [
                    "\n".join(lines[1:]),
                    "\n".join([*lines, lines[0]]),
                    "\n".join([lines[0] + lines[1][4:], *lines[2:]]),
                ]
            return chance.choice(faults) if is_first and chance.random() < 0.2 else "\n".join(lines)

    server.respond = faulty
    kept = set()
    for kill_at in (150, 350, 550, 10**9):
        reached.clear()
        before = len(server.requests)
        with start(command(example)) as process:
            if kill_at < 10**9:
                assert reached.wait(300)
                process.kill()
            errors = process.communicate()[1]
        identity = ["openai", "gpt-4o-mini", server.url]
        assert kept.isdisjoint(request_key(identity, body["messages"]) for body in server.requests[before:])
        kept = stored_keys(example)
        assert kept & {request_key(identity, body["messages"]) for body in server.requests[before:]}
        assert (example.parent / "out.txt").exists() == (process.returncode == 0)
    assert process.returncode == 0, errors
    assert (example.parent / "out.txt").read_text() == expected
    assert [path.name for path in example.parent.glob(".*")] == []


def test_two_runs_on_one_pack_do_not_harm_each_other(example, server):
    expected = book(example.parent, 200)
    runs = [start(command(example, "-o", example.parent / name)) for name in ("a.txt", "b.txt")]
    assert [(run.communicate()[1].count("Traceback"), run.returncode) for run in runs] == [(0, 0), (0, 0)]
    assert {(example.parent / name).read_text() for name in ("a.txt", "b.txt")} == {expected}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_a_run_whose_server_hangs_and_keeps_the_old_output(example, server):
    book(example.parent, 30)
    (example.parent / "out.txt").write_text("old")
    arrived, released = threading.Event(), threading.Event()
    server.respond = lambda body: (arrived.set(), released.wait(120), "late")[-1]
    with start(command(example)) as process:
        assert arrived.wait(120)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    released.set()
    assert (process.returncode, errors.count("\n")) == (130, 1)
    assert (example.parent / "out.txt").read_text() == "old"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")
def test_a_full_disk_stops_the_run_and_loses_no_stored_reply(example, server, glossator):
    import resource

    expected = book(example.parent, 900)
    full = subprocess.run(
        [sys.executable, "-B", "-m", "glossator", *command(example, "--concurrency", "1")],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, full.stderr.count("\n")) == (2, 1)
    assert "free space" in full.stderr
    assert len(server.requests) > 10
    assert glossator(*command(example)).status == 0
    assert (example.parent / "out.txt").read_text() == expected
    assert len(server.requests) <= 89 + 1


def test_a_cost_limit_stops_cleanly_and_is_resumed(example, server, glossator):
    expected = book(example.parent, 200)
    plan = glossator(*command(example, "--dry-run", "--price", "100,100"))
    assert plan.out.startswith("Would send 20 requests")
    assert "about $2." in plan.out
    assert not server.requests
    stopped = glossator(*command(example, "--price", "100,100", "--max-cost", "1"))
    assert (stopped.status, "cost limit" in stopped.err) == (1, True)
    spent = sum(completion(body, shout(body))["usage"]["total_tokens"] for body in server.requests) / 10_000
    assert 0.7 < spent <= 1
    assert glossator(*command(example, "--dry-run")).out.startswith(f"Would send {20 - len(server.requests)} requests")
    assert glossator(*command(example)).status == 0
    assert (len(server.requests), (example.parent / "out.txt").read_text()) == (20, expected)


def answer_batch(path, respond=shout):
    requests = [json.loads(line) for line in path.read_text().splitlines()]
    bodies = [{"status_code": 200, "body": completion(r["body"], respond(r["body"]))} for r in requests]
    return [
        {"custom_id": r["custom_id"], "response": body, "error": None} for r, body in zip(requests, bodies, strict=True)
    ]


def save(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_a_batch_comes_back_in_any_order_with_errors_and_gaps(example, glossator):
    folder = example.parent
    expected = book(folder, 40)
    assert glossator(*command(example, "--export-batch", folder / "batch.jsonl")).status == 0
    first = json.loads((folder / "batch.jsonl").read_text().splitlines()[0])
    assert (first["method"], first["url"], first["body"]["model"]) == ("POST", "/v1/chat/completions", "gpt-4o-mini")
    assert len(first["custom_id"]) <= 64
    good, _, failed, partial = answer_batch(folder / "batch.jsonl", lambda body: shout(body).replace("[s5] 35.", "35."))
    failed |= {"response": None, "error": {"code": "batch_expired", "message": "It expired."}}
    replies = save(folder / "replies.jsonl", [partial, failed, good])
    ran = glossator(*command(example, "--import-batch", replies, "--export-batch", folder / "again.jsonl"))
    assert (ran.status, "Line 21: failed: the request failed: It expired." in ran.err) == (1, True)
    assert (folder / "out.txt").read_text().split("\n")[:11] == [*expected.split("\n")[:10], ""]
    again = [json.loads(line)["body"] for line in (folder / "again.jsonl").read_text().splitlines()]
    assert sorted(len(asked(body)) for body in again) == [1, 1, 10, 10]
    assert (
        glossator(*command(example, "--import-batch", save(replies, answer_batch(folder / "again.jsonl")))).status == 0
    )
    assert (folder / "out.txt").read_text() == expected


def test_the_wrong_batch_file_is_refused(example, glossator):
    folder = example.parent
    book(folder, 5)
    glossator(*command(example, "--export-batch", folder / "batch.jsonl"))
    assert "batch.jsonl:1: not a reply" in glossator(*command(example, "--import-batch", folder / "batch.jsonl")).err
    replies = save(folder / "replies.jsonl", answer_batch(folder / "batch.jsonl"))
    ran = glossator(*command(example, "--import-batch", replies, "--budget", "200"))
    assert (ran.status, "none of these replies" in ran.err, (folder / "out.txt").exists()) == (2, True, False)


def test_a_batch_past_the_formats_limit_goes_on_in_another_file(example, glossator, monkeypatch):
    monkeypatch.setattr(batch, "MOST_REQUESTS", 3)
    book(example.parent, 40)
    glossator(*command(example, "--export-batch", example.parent / "batch.jsonl"))
    assert {p.name: len(p.read_text().splitlines()) for p in example.parent.glob("batch*")} == {
        "batch.jsonl": 3,
        "batch.2.jsonl": 1,
    }
