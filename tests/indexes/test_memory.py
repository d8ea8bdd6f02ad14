import sqlite3
from contextlib import closing

import pytest

from glossator import GlossatorError, Translator
from glossator.indexes.saved import SavedDatabase
from glossator.translator import numbered


def test_an_approval_counts_at_once_in_another_translator(example, server):
    other = Translator.open(example, "openai:m")
    assert other.translate("Simba analala.", to="English").status == "translated"
    Translator.open(example).approve("Simba analala.", "The lion {naps}.", to="English")
    result = other.translate("simba  analala.", to="English")
    assert (result.text, result.status, len(server.requests)) == ("The lion {naps}.", "approved", 1)
    assert other.translate("Simba analala?", to="English").status == "translated"
    assert "The lion {naps}." in server.requests[-1]["messages"][-1]["content"]


def test_undoing_an_approval_brings_back_the_one_it_replaced(example):
    translator = Translator.open(example)
    for text in ("First.", "Second."):
        translator.approve("Simba analala.", text, to="English")
    assert translator.translate("Simba analala.", to="English").text == "Second."
    assert translator.translate("First.", to="Swahili").status == "draft"
    translator.pack.memory.undo()
    assert translator.translate("Simba analala.", to="English").text == "First."
    with pytest.raises(GlossatorError, match="no lesson 7"):
        translator.pack.memory.undo(7)


def test_an_approval_outranks_a_later_one_from_the_other_direction(example):
    translator = Translator.open(example)
    translator.approve("Hello!", "Hujambo!", to="Swahili")
    translator.approve("Habari!", "Hello!", to="English")
    assert translator.translate("Hello!", to="Swahili").text == "Hujambo!"


def test_an_added_word_comes_before_other_evidence_and_reaches_drafts(example):
    translator = Translator.open(example)
    translator.add_word("kitabu", "tome", to="English")
    assert "tome" in translator.translate("Mtoto anasoma kitabu.", to="English").text
    [request] = translator.requests(numbered(["Mama anasoma kitabu."]), to="English")
    assert (request.evidence[0][0].target, request.evidence[0][0].origin.file) == ("tome", "added")


def test_a_result_that_ignores_a_binding_term_is_flagged(example, server):
    translator = Translator.open(example, "openai:m")
    translator.add_word("kitabu", "tome", to="English", binding=True)
    server.respond = lambda body: "Mother reads a book."
    assert translator.translate("Mama anasoma kitabu.", to="English").doubts.ignored_terms == ("tome",)
    assert "Required terms:\nkitabu: tome" in server.requests[0]["messages"][-1]["content"]
    server.respond = lambda body: "Father reads tomes."
    assert translator.translate("Baba anasoma kitabu.", to="English").doubts.ignored_terms == ()


def test_saved_data_is_migrated_and_a_newer_format_is_refused(tmp_path):
    path, first = tmp_path / "saved.sqlite", ["CREATE TABLE notes (text)"]
    with SavedDatabase(path, [first]).writing() as database:
        database.execute("INSERT INTO notes VALUES ('kept')")
    newer = SavedDatabase(path, [first, ["ALTER TABLE notes ADD COLUMN author DEFAULT ''"]])
    assert newer.read("SELECT * FROM notes") == [("kept", "")]
    with pytest.raises(GlossatorError, match="newer Glossator"):
        SavedDatabase(path, [first]).read("SELECT * FROM notes")


def test_lessons_saved_in_format_1_open(example):
    (example / "saved").mkdir()
    with closing(sqlite3.connect(example / "saved" / "memory.sqlite")) as database:
        database.executescript("""
            CREATE TABLE lessons (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, side TEXT NOT NULL,
                text TEXT NOT NULL, translation TEXT NOT NULL, part_of_speech TEXT NOT NULL, added TEXT NOT NULL,
                undone INTEGER NOT NULL DEFAULT 0);
            INSERT INTO lessons VALUES (1, 'sentence', 'language', 'Hodi!', 'Knock!', '', '2027-01-02T00:00:00Z', 0);
            PRAGMA user_version = 1;""")
    assert Translator.open(example).translate("Hodi!", to="English").text == "Knock!"
