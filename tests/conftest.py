import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import namedtuple
from pathlib import Path

import pytest
from chat_server import REAL_MODEL, ChatServer
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).resolve().parent.parent
Ran = namedtuple("Ran", "status out err")


@pytest.fixture(scope="session")
def data():
    """The folder of real language data, which is not part of the repository."""
    folder = Path(os.environ.get("GLOSSATOR_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the real language data: set GLOSSATOR_DATA (see docs/benchmarks.md)")
    return folder.resolve()


@pytest.fixture(scope="session")
def built_example(tmp_path_factory):
    """The bundled Swahili pack, built once. Tests that write to a pack take `example` instead."""
    from glossator.indexes.pack import Pack

    folder = tmp_path_factory.mktemp("built") / "swahili"
    shutil.copytree(ROOT / "examples" / "swahili", folder, ignore=shutil.ignore_patterns("saved"))
    Pack.open(folder)
    return folder


@pytest.fixture
def example(built_example, tmp_path):
    """A private copy of the built Swahili pack."""
    return Path(shutil.copytree(built_example, tmp_path / "swahili"))


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    """A developer's own keys and servers are never used."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "AZURE_OPENAI_", "LANGSMITH_", "LANGCHAIN_")):
            monkeypatch.delenv(name)


@pytest.fixture
def server(monkeypatch):
    """A scripted chat server, which `--model openai:NAME` reaches."""
    with ChatServer() as running:
        monkeypatch.setenv("OPENAI_BASE_URL", running.url)
        yield running


@pytest.fixture(scope="session")
def real_server(tmp_path_factory):
    """The address of a real OpenAI-compatible server, running `REAL_MODEL`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", REAL_MODEL, "--host", "127.0.0.1"]
    with (
        log.open("w") as output,
        subprocess.Popen([*command, "--port", str(port)], stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + 300
            while not _listens(port):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def glossator(capfd):
    """Run a command in this process, and give its exit status, standard output and standard error."""
    from glossator.cli import main

    def run(*words):
        capfd.readouterr()
        return Ran(main([str(word) for word in words]), *capfd.readouterr())

    return run


@pytest.fixture
def make_pack(tmp_path):
    """Make a pack of Lang and English from (headword, gloss) and (text, translation) pairs."""

    def make(words=(), sentences=(), settings="", pivot="English"):
        folder = tmp_path / "pack"
        folder.mkdir()
        text = f'language = "Lang"\npivot = "{pivot}"\n{settings}\n'
        tables = {"dictionary": [("headword", "gloss"), *words], "sentences": [("text", "translation"), *sentences]}
        for role, rows in tables.items():
            if len(rows) > 1:
                (folder / f"{role}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
                text += f'[[{role}]]\npath = "{role}.tsv"\n'
        (folder / "glossator.toml").write_text(text, encoding="utf-8")
        return folder

    return make
