import json

import pytest
from chat_server import asked

from glossator.evaluation import read_results


@pytest.fixture(scope="session")
def pairs(built_example):
    return [line.split("\t") for line in (built_example / "test.tsv").read_text(encoding="utf-8").splitlines()[1:]]


@pytest.fixture
def speaker(server, pairs):
    """The server as a model that knows the test set, but writes a long word only if its prompt holds that word."""
    known = dict(pairs) | {translation: text for text, translation in pairs}

    def translated(source, prompt):
        words = known.get(source, "Something else.").split()
        return " ".join(word if len(word) < 4 or word.lower().strip(".?") in prompt.lower() else "xx" for word in words)

    def respond(body):
        prompt = body["messages"][-1]["content"]
        if len(body["messages"]) > 1:
            return "\n".join(label + translated(source, prompt) for label, source in asked(body).items())
        return translated(next((source for source in known if source in prompt[:200]), ""), prompt)

    server.respond = respond
    return server


@pytest.fixture
def evaluated(glossator, example, tmp_path):
    """Evaluate the example pack into English. Gives the exit status, and the rows by name; saves `results.json`."""

    def run(*options):
        ran = glossator("evaluate", example, "--test", example / "test.tsv", "--to", "English", "--json", *options)
        assert ran.out, ran.err
        (tmp_path / "results.json").write_text(ran.out, encoding="utf-8")
        assert json.loads(ran.out)["version"] == 1
        (comparison,) = read_results(tmp_path / "results.json")
        return ran.status, comparison, {row.name: row for row in comparison.rows}

    return run


@pytest.fixture
def small_pack(glossator, pairs, tmp_path):
    """Makes a pack of twenty sentences and no book, with the ten others in its `test.tsv`."""

    def make(language):
        folder = tmp_path / language
        folder.mkdir()
        for name, rows in {"sentences.tsv": pairs[10:], "test.tsv": pairs[:10]}.items():
            lines = ["\t".join(row) for row in [[language, "English"], *rows]]
            (folder / name).write_text("\n".join(lines), encoding="utf-8")
        options = ["--language", language, "--pivot", "English", "--sentences", folder / "sentences.tsv"]
        assert glossator("init", folder, *options).status == 0
        return folder

    return make
