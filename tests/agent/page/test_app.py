import io
import json
import socket
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest
from chat_server import Fail

from glossator import Translator
from glossator.page import create_app

PAIR = {"source": "Ninasoma.", "text": "I read.", "to": "English"}


@pytest.fixture
def client(example):
    return create_app(Translator.open(example)).test_client()


def events(response):
    return [json.loads(line) for line in response.text.splitlines() if line]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 400),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers, status):
    assert client.post("/api/approve", json=PAIR, headers=headers).status_code == status
    assert client.get("/api/lessons", headers=headers).status_code == status
    assert client.get("/api/lessons", headers={"Origin": "http://localhost"}).json == {"lessons": []}


def test_the_page_may_load_only_its_own_files(client):
    with client.get("/") as page:
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "://" not in page.text


@pytest.mark.parametrize(
    ("path", "sent", "complaint"),
    [
        ("approve", {"data": json.dumps(PAIR), "content_type": "text/plain"}, "must be JSON"),
        ("approve", {"data": "{", "content_type": "application/json"}, "not valid"),
        ("approve", {"json": PAIR | {"text": 3}}, "not valid"),
        ("approve", {"json": PAIR | {"text": "\ud800"}}, "not valid"),
        ("approve", {"json": PAIR | {"text": " "}}, "Nothing was saved"),
        ("send", {"json": {"message": "Ninasoma.", "conversation": 10**30}}, "no conversation"),
        ("review", {"json": {"text": " \n"}}, "no text"),
        ("review", {"json": {"text": "Ninasoma.\n" * 2001}}, "limit of 2,000 sentences"),
        ("review", {"json": {"text": "a" * 4_000_001}}, "limit of 4 MB"),
        ("upload", {"data": {"file": (io.BytesIO(b"PK"), "story.docx")}}, "paste its text"),
    ],
)
def test_bad_requests_get_a_message(client, path, sent, complaint):
    response = client.post(f"/api/{path}", **sent)
    assert 400 <= response.status_code < 500
    assert complaint in response.json["error"]


def test_a_download_keeps_the_layout_and_marks_what_is_missing(client):
    reviewed = {"text": "Ninasoma. Unalala.\n\nAnakula.", "to": "English", "is_running": True}
    reviewed["rows"] = [["I read.", "approved"], ["=1+1", "draft"]]
    text = client.post("/api/download", json=reviewed | {"format": "txt"}).text
    assert text == "I read. =1+1\n\n[not translated: Anakula.]\n"
    table = client.post("/api/download", json=reviewed | {"format": "tsv"}).text
    assert table.splitlines()[2:] == ["Unalala.\t'=1+1\tdraft", "Anakula.\t\tnot translated"]


def test_it_says_where_text_goes(example, client):
    assert client.get("/api/pack").json["destination"] == ""
    remote = Translator.open(example, "openai:test", base_url="https://models.example/v1")
    shown = create_app(remote).test_client().get("/api/pack").json
    assert (shown["model"], shown["destination"]) == ("openai:test", "models.example")


def test_no_key_reaches_the_page(example, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-secret")
    server.respond = lambda _: Fail(401, "Bad key made-up-secret.")
    client = create_app(Translator.open(example, "openai:test")).test_client()
    (event,) = events(client.post("/api/send", json={"message": "Ninasoma."}))
    assert "Bad key [key]" in event["error"]


def test_a_changed_pack_is_opened_again(client, example):
    word = {"text": "twiga", "language": "Swahili"}
    assert client.post("/api/word", json=word).json == {"evidence": []}
    with (example / "dictionary.tsv").open("a", encoding="utf-8") as dictionary:
        dictionary.write("twiga\tn\tgiraffe\n")
    assert "giraffe" in client.post("/api/word", json=word).text


def test_a_port_that_is_taken(glossator, example):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = glossator("serve", example, "--port", taken.getsockname()[1])
    assert (ran.status, "Give another --port" in ran.err) == (2, True)


def test_killing_the_page_and_the_terminal_just_after_approvals_loses_nothing(example):
    def start(*words):
        command = [sys.executable, "-m", "glossator", *words]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def post(path, body):
        with urlopen(Request(f"{url}api/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})) as r:
            return r.read().decode()

    with start("serve", example, "--port", "0") as page, start("chat", example) as terminal:
        try:
            url = page.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            for n in range(10):
                print(f"/approve Ninasoma vitabu {n}. = I read {n} books.", file=terminal.stdin, flush=True)
                post("approve", {"source": f"Unasoma vitabu {n}.", "text": f"You read {n} books.", "to": "English"})
                assert next(filter(str.strip, terminal.stdout)).startswith("Approved")
                if n == 0:
                    assert "I read 0 books." in post("send", {"message": "Ninasoma vitabu 0."})
        finally:
            page.kill()
            terminal.kill()
    translator = Translator.open(example)
    assert len(translator.pack.memory.lessons()) == 20
    assert len(translator.chat(1).turns) == 10
    assert translator.translate("Unasoma vitabu 9.", to="English").text == "You read 9 books."
