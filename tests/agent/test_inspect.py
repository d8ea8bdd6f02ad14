import json

import pytest

from glossator.cli import main

REPORT = """\
format     table
encoding   cp1252
fields     gloss=English, headword=word, part_of_speech=pos
entries    1
sentences  0
passages   0
skipped    1

words.csv:2
  café: (n) coffee

Skipped:
  1 × no gloss or definition (words.csv:3)
"""


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.csv"
    path.write_bytes("word;pos;English;Spanish\r\ncafé;n;coffee;tinto\r\nmaji;n;;agua\r\n".encode("cp1252"))
    return str(path)


def test_report(words, capsys):
    assert main(["inspect", words]) == 0
    assert capsys.readouterr().out == REPORT


@pytest.mark.parametrize("options", [["--pivot", "Spanish"], ["--field", "gloss=spanish", "--field", "headword=word"]])
def test_json_follows_the_options(words, capsys, options):
    assert main(["inspect", words, "--json", *options]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert [summary[count] for count in ("entries", "sentences", "passages", "skipped")] == [2, 0, 0, 0]
    assert summary["first"]["entries"][1]["senses"][0]["gloss"] == "agua"


def test_prose_is_read_as_a_grammar(tmp_path, capsys):
    (tmp_path / "sketch.txt").write_text("Nouns fall into classes, and each class has its prefix.\n", encoding="utf-8")
    assert main(["inspect", str(tmp_path / "sketch.txt"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["passages"] == 1


def test_bad_input_is_one_line(tmp_path, capsys):
    assert main(["inspect", str(tmp_path / "absent.lift")]) == 2
    assert capsys.readouterr().err == f"glossator: {tmp_path / 'absent.lift'}: no such file. Check the path.\n"
