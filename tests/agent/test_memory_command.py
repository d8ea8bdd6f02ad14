import csv
import io

import pytest
from lxml import etree

from glossator.indexes.pack import Pack

ODD = 'Ng\'ombe <b>&amp; "g̲à"\tanalala.'


def test_approving_adding_listing_and_undoing(glossator, example):
    assert glossator("memory", example, "list").out == "Nothing has been approved or added yet.\n"
    glossator("memory", example, "approve", "The child is asleep.", "Mtoto analala.")
    glossator("memory", example, "add", "tarakilishi", "computer", "--binding", "--part-of-speech", "n")
    glossator("memory", example, "add", "xqzv", "vzqx", "--to", "Swahili")
    assert glossator("memory", example, "undo").out == "Withdrew word 3: vzqx = xqzv\n"
    listed = "sentence 1: Mtoto analala. = The child is asleep.\nterm 2: tarakilishi (n) = computer\n"
    assert glossator("memory", example, "list").out == listed
    assert glossator("translate", example, "--to", "English", "Mtoto analala.").out == "The child is asleep.\n"


def test_exports_keep_text_as_text_and_can_be_read_back(glossator, example, tmp_path):
    glossator("memory", example, "approve", ODD, "The cow is asleep.", "--to", "English")
    glossator("memory", example, "add", "jumla\x01", "=SUM(A1)", "--to", "English")
    table = glossator("memory", example, "export").out.lstrip("\ufeff")
    rows = [row[:3] for row in csv.reader(io.StringIO(table), delimiter="\t")]
    assert rows[:2] == [["Swahili", "English", "kind"], [ODD, "The cow is asleep.", "sentence"]]
    assert rows[2][1] == "'=SUM(A1)"
    for name in ("out.tmx", "out.tsv"):
        assert glossator("memory", example, "export", "-o", tmp_path / name).status == 0
        first = Pack.open(example).read_sentences(tmp_path / name)[0]
        assert (first.text.split(), first.translation) == (ODD.split(), "The cow is asleep.")
    tmx = etree.parse(tmp_path / "out.tmx")
    assert tmx.xpath("//tu[1]/tuv/@xml:lang") == ["sw", "en"]
    assert tmx.xpath("//prop/text()") == ["sentence", "word"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["approve", "Mtoto", "analala", "asleep"], "in quotes"),
        (["approve", " ", "asleep", "--to", "English"], "Nothing was saved"),
        (["add", "xqzv", "vzqx"], "--to NAME"),
        (["undo", "x"], "undo [N]"),
        (["undo", "4"], "no lesson 4"),
        (["export", "-o", "out.xlsx"], "--format"),
        (["export", "-o", "dictionary.tsv"], "never replaced"),
    ],
)
def test_bad_usage_gets_one_line(glossator, example, monkeypatch, words, complaint):
    monkeypatch.chdir(example)
    ran = glossator("memory", example, *words)
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert complaint in ran.err
