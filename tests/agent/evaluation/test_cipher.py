import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.evaluation import encipher, read_test
from glossator.evaluation.cipher import Cipher
from glossator.evaluation.citations import Citations
from glossator.indexes.pack import Pack
from glossator.indexes.records import Entry, Origin, Passage, Sense, Side
from glossator.indexes.spelling import fold

LETTERS = "gɡabkzqéëŋɨɓʔдожαλकखक한글"
TEXTS = st.text(LETTERS + "ABKÉŊДΛ'ʼ-= .3\u0332", max_size=12)


@given(TEXTS, TEXTS, st.integers(0, 5))
def test_words_match_after_enciphering_just_if_they_did_before(first, second, seed):
    cipher = Cipher("Kalamang", [LETTERS], seed)
    assert (fold(cipher(first)) == fold(cipher(second))) == (fold(first) == fold(second))
    assert fold(cipher(first)) == fold(cipher(fold(first))) == fold(cipher(unicodedata.normalize("NFD", first)))


def test_letters_change_and_all_else_stays():
    text = "Ŋa'u g̲án-tɨ=K3, ʻo?"
    hidden = Cipher("X", [text])(text)
    for old, new in zip(*(unicodedata.normalize("NFD", t) for t in (text, hidden)), strict=True):
        assert unicodedata.category(old) == unicodedata.category(new)
        assert (old != new) == (unicodedata.category(old) in ("Ll", "Lu"))
    assert hidden == Cipher("X", [text])(text) != Cipher("X", [text], seed=1)(text)


def test_a_short_name_is_hidden_only_where_it_is_the_name():
    cipher = Cipher("Even", [])
    assert (
        cipher.on(Side.PIVOT, "Even is spoken even in the Evening.")
        == f"{cipher('Even')} is spoken even in the Evening."
    )


def test_an_entry_keeps_its_meanings():
    cipher = Cipher("Swahili", [])
    entry = Entry("kiswahili", (Sense("the Swahili language", "n"),), Origin("x"), ("sawahili",))
    senses = (Sense(f"the {cipher('Swahili')} language", "n"),)
    assert cipher.entry(entry) == Entry(cipher("kiswahili"), senses, Origin("x"), (cipher("sawahili"),))


@pytest.mark.parametrize(
    ("marked", "forms"),
    [
        ("Take a verb: <a-> marks a subject, as in <anasoma>.", ["a-", "anasoma"]),
        ("Tell me if <me> 'that' stands <an> <sara> in an example.", ["me", "an", "sara"]),
        ("With no italics, <kitabu> is known from the pack, but me is English.", []),
        ("(9a) <An> <me>.\n1SG TOP\n'It is me.'", ["An", "me"]),
        ("<to> | go to it", ["to"]),
    ],
)
def test_cited_forms_are_told_from_prose(marked, forms):
    cipher = Cipher("X", [])
    passage = Passage(re.sub("[<>]", "", marked), Origin("book"), tuple(forms))
    hidden = cipher.passage(passage, Citations(["kitabu me an sara top"], "en"))
    expected = re.sub("<(.*?)>", lambda form: cipher(form[1]), marked)
    assert hidden.text == expected


def test_no_trace_of_the_language_is_left_in_a_pack(example):
    pack = Pack.open(example)
    test, plain = read_test(pack, example / "test.tsv"), pack.contents()
    hidden, hidden_test, cipher = encipher(pack, test, contents=replace(plain, passages=plain.passages[:12]))
    contents = hidden.contents()
    texts = [hidden.language, *(f"{p.origin.section} {p.text} {p.forms}" for p in contents.passages)]
    texts += [f"{s.text} {s.morphemes} {s.translation}" for s in [*contents.sentences, *hidden_test]]
    texts += [f"{entry.headword} {entry.senses}" for entry in contents.entries]
    everything = " ".join(texts).lower()
    assert not [word for word in ("swahili", "kitabu", "mtoto", "andika", "mwalimu") if word in everything]
    assert "subject, verb, object" in everything
    assert contents.sentences[0].gloss == plain.sentences[0].gloss
    (report,) = hidden.lookup.words(cipher("Kitabu"), Side.LANGUAGE)
    assert report.entries[0].entry.senses[0].gloss == "book"
