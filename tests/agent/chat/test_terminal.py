import io
import os
import re
import sys
import threading

import pytest
from wcwidth import wcswidth

from glossator import Translator

pexpect = pytest.importorskip("pexpect")
ESCAPE = re.compile(r"\x1b\[[\d;?]*[ a-zA-Z]q?|…?\r")
UP, LEFT = "\x1b[A", "\x1b[D"
# prompt_toolkit switches bracketed paste on while it reads a line, and off when it has one.
READING, READ = "\x1b[?2004h", "\x1b[?2004l"


@pytest.fixture
def piped(glossator, example, monkeypatch):
    def run(text, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        return glossator("chat", example, *options)

    return run


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_whole_transcript_in_a_real_terminal(example, server):
    asked, released = threading.Event(), threading.Event()

    def hang():
        asked.set()
        released.wait(60)
        return "Too late."

    replies = iter(["I read\x1b[2J a letter.", None, "Ni- marks the subject [1]."])
    server.respond = lambda _: next(replies) or hang()
    command = ["-m", "glossator", "chat", str(example), "--model", "openai:test"]
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=120)

    def shown():
        assert terminal.expect_exact([READING, pexpect.EOF]) == 0, terminal.before
        return ESCAPE.sub("", terminal.before).strip()

    def typed(keys):
        terminal.send(keys + "\r")
        terminal.expect_exact(READ)
        return shown()

    with terminal:
        assert shown().startswith("Swahili and English, with openai:test. Text stays on this machine.")
        assert typed(f"Ninasoma baua.{LEFT * 3}r").startswith("I read[2J a letter.\n  (English, translated")
        terminal.send("why?\r")
        assert asked.wait(120)
        terminal.sendintr()
        assert shown().endswith("Cancelled.")
        released.set()
        assert typed(UP) == "Ni- marks the subject [1].\n  [1] Ninasoma → ni-na-soma 1SG-PRS-read"
        assert typed("/edit I am reading a letter.").startswith("I am reading a letter.\n  (English, your edit)")
        assert typed("/approve") == "Approved sentence 1: Ninasoma barua. = I am reading a letter."
        assert typed(UP * 4) == "I am reading a letter.\n  (English, approved)"
        terminal.sendeof()
        terminal.expect(pexpect.EOF)
        assert "--resume 1" in terminal.before
    assert terminal.exitstatus == 0
    assert server.requests[-1]["stream"] is True
    assert [turn.message for turn in Translator.open(example).chat(1).turns][:2] == ["Ninasoma barua.", "why?"]


def test_from_a_pipe_an_error_does_not_end_the_conversation(piped):
    ran = piped(b"\xef\xbb\xbfNinasoma barua.\r\n\n/nope\ncaf\xe9\n/approve\n/quit\nNinasoma.\n")
    assert ran.out.split("\n\n")[0] == "I am reading a letter.\n  (English, draft)"
    assert ran.out.rstrip().endswith("Approved sentence 1: Ninasoma barua. = I am reading a letter.")
    assert (ran.status, [line[:11] for line in ran.err.splitlines()]) == (1, ["glossator: "] * 2)


def test_interlinear_columns_line_up_over_combining_marks(piped):
    rows = piped("/gloss g̲a̲ǹ anasoma kitabu\n".encode()).out.splitlines()[:3]
    assert len({wcswidth(row[: row.rindex(" ")]) for row in rows}) == 1
    assert len(rows[0].rpartition(" ")[0]) > len(rows[2].rpartition(" ")[0])


def test_listing_resuming_and_exporting(piped, tmp_path):
    piped(b"Ninasoma barua.\n")
    assert "Ninasoma barua." in piped(b"", "--list").out
    file = tmp_path / "talk.txt"
    ran = piped(f"/approve\n/export {file}\n/export {file}\n".encode(), "--resume")
    assert "does not exist yet" in ran.err
    assert "> /approve" in file.read_text(encoding="utf-8")
    assert piped(b"", "--export", 1).out == file.read_text(encoding="utf-8")
    assert piped(b"", "--resume", 9).status == 2


def test_a_command_without_its_slash_is_translated_and_pointed_out(piped):
    assert re.findall(r"The command is (\S+)\.", piped(b"help\nchild\nExit\n").out) == ["/help", "/exit"]
