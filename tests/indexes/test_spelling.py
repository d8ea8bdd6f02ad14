import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.records import Side
from glossator.indexes.spelling import Spelling, fold, letters_only


@pytest.mark.parametrize(
    "word", ["k'w", "ha'u", "ik+", "g̲an", "ʻokina", "'wihl", "esz’", "ma55", "tã́", "ka˥˩", "हिन्दी"]
)
def test_a_word_keeps_all_its_letters(word):
    assert Spelling().words(f"({word}, {word}.)") == [word, word]


def test_quotation_marks_are_not_letters_of_the_pivot():
    assert Spelling(Side.PIVOT).words("'Don't,' said the well-known man") == [
        "Don't",
        "said",
        "the",
        "well",
        "known",
        "man",
    ]


def test_a_pack_can_add_word_characters():
    assert Spelling(word_characters="@]^").words("a@b ]c^, d") == ["a@b", "]c^", "d"]


def test_scripts_without_spaces_are_cut_at_the_longest_headwords():
    spelling = Spelling(headwords={"中国", "中国人", "กิน", "ข้าว"})
    assert spelling.words("我是中国人。กินข้าว ok") == ["我", "是", "中国人", "กิน", "ข้าว", "ok"]


def test_equivalent_spellings_match():
    spelling = Spelling(equivalences={"ŋ": "ng", "ŋŋ": "nk"})
    assert spelling.keys("Ŋaŋŋa nganka") == ["nganka", "nganka"]


def test_folding_ignores_case_composition_and_apostrophe_shape():
    assert fold(unicodedata.normalize("NFD", "Ñe’Ẽ")) == fold("ñe'ẽ")


def test_the_g_of_phonetic_fonts_is_a_g():
    assert fold("ɡúuli") == fold("Gúuli")
    assert letters_only(" Ñe'ẽ, porã! ") == letters_only("ñeẽporã")


@given(st.text(), st.sampled_from(Side))
def test_words_keys_and_spans_agree(text, side):
    spelling = Spelling(side)
    words = spelling.words(text)
    assert words == [text[start:end] for start, end in spelling.spans(text)]
    assert spelling.keys(text) == [spelling.fold(word) for word in words]
