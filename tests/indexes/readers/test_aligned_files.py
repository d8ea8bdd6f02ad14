import pytest

from glossator.indexes.errors import GlossatorError

SWAHILI = "Mtoto analala.\n\nNinapenda maji.\nKaribu tena.\n"
ENGLISH = "The child sleeps.\n\nI like water.\n\n"


def test_lines_pair_and_keep_their_numbers(reading_of, write):
    reading = reading_of("a.sw", SWAHILI + "\n\n", pivot_path=write("a.en", ENGLISH))
    assert [(s.origin.line, s.translation) for s in reading.contents.sentences] == [
        (1, "The child sleeps."),
        (3, "I like water."),
    ]
    assert [skipped.origin.line for skipped in reading.skipped] == [4]
    assert [path.name for path in reading.files] == ["a.sw", "a.en"]


def test_only_line_ends_divide_lines(pairs_of, write):
    assert pairs_of("a.sw", "Ni\u2028maji\x0c.", "sentences", pivot_path=write("a.en", "It is water.")) == [
        ("Ni maji .", "It is water.")
    ]


def test_two_word_lists(reading_of, write):
    entries = reading_of("a.sw", "maji\nmtoto", pivot_path=write("a.en", "water\nchild")).contents.entries
    assert [entry.headword for entry in entries] == ["maji", "mtoto"]


def test_unequal_lengths(reading_of, write):
    with pytest.raises(GlossatorError, match=r"a\.sw: has 4 lines but a\.en has 1"):
        reading_of("a.sw", SWAHILI, pivot_path=write("a.en", "The child sleeps.\n"))


def test_swapped_files_are_refused_unless_vouched_for(reading_of, write):
    swahili = write("a.sw", SWAHILI)
    with pytest.raises(GlossatorError, match="swap the two files"):
        reading_of("a.en", ENGLISH, pivot_path=swahili)
    assert len(reading_of("a.en", ENGLISH, pivot_path=swahili, order="checked").contents.sentences) == 2


BOOK = r"""\id MRK Swahili
\ip Utangulizi.
\c 1
\s1 Kichwa
\p \v 1 Mtoto\f + \fr 1:1 \ft Au \+w kijana\+w*.\f* \w analala|lemma="lala"\w*.
\s1 Kichwa \it kingine\it*
\q1 \v 2-3 Ninapenda
\q2 \add maji\add*.\x - \xo 1:2 \xt Mat 1:1\x*
\c 2 \p \v 1a Karibu \v 1b \qt-s |who="Yesu"\*tena.\qt-e\*
\v 2 Kwaheri.
"""
TRANSLATION = r"""\id MRK
\c 1 \p \v 1 The child sleeps. \v 2 I like \v 3 water. \v 4 Only here.
\c 2 \p \v 1 Welcome again.
"""


def test_usfm_aligns_by_verse(reading_of, write):
    reading = reading_of("sw.sfm", BOOK, pivot_path=write("en.sfm", TRANSLATION))
    assert [(s.origin.section, s.origin.line, s.text, s.translation) for s in reading.contents.sentences] == [
        ("MRK 1:1", 5, "Mtoto analala.", "The child sleeps."),
        ("MRK 1:2-3", 7, "Ninapenda maji.", "I like water."),
        ("MRK 2:1", 9, "Karibu tena.", "Welcome again."),
    ]
    assert [str(skipped.origin) for skipped in reading.skipped] == ["en.sfm:2", "sw.sfm:10"]


def test_usfm_refusals(reading_of, write):
    with pytest.raises(GlossatorError, match="not the same book"):
        reading_of("sw.sfm", BOOK, pivot_path=write("en.sfm", TRANSLATION.replace("MRK", "LUK")))
    with pytest.raises(GlossatorError, match="--parallel"):
        reading_of("sw.sfm", BOOK, "sentences")
