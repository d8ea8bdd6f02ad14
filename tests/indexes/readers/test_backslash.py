import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.interlinear import align_lines, run_together
from glossator.indexes.records import Sense

MDF = r"""\_sh v3.0  400  MDF 4.0

\lx mwezi
\hm 1
\va mwedzi (coast), mwesi
\ps n
\sn 1
\ge moon
\gn bulan
\de what shines
at |fv{usiku}
\xv Mwezi unang'aa.
\xe The moon is shining.
\xn Bulan bersinar.
\sn 2
\ge month
\ps adj
\ge
\de monthly
\se mwezi mpya
\ge new moon

\lx mweji
\mn mwezi 1

\lx kula
\ge *
"""


def test_mdf(reading_of):
    reading = reading_of("d.db", MDF)
    moon, subentry = reading.contents.entries
    senses = Sense("moon", "n", "what shines at usiku"), Sense("month", "n"), Sense("monthly", "adj", "monthly")
    assert (moon.senses, moon.variants, moon.origin.line) == (senses, ("mwedzi", "mwesi", "mweji"), 3)
    assert (subentry.headword, subentry.senses) == ("mwezi mpya", (Sense("new moon"),))
    assert [(s.translation, s.origin.line) for s in reading.contents.sentences] == [("The moon is shining.", 12)]
    assert [skipped.origin.line for skipped in reading.skipped] == [23, 26]


def test_the_national_language_as_pivot(pairs_of):
    assert pairs_of("d.db", MDF, pivot="Indonesian") == [("mwezi", "bulan"), ("Mwezi unang'aa.", "Bulan bersinar.")]


def test_the_meaning_in_whichever_marker_holds_the_pivot(pairs_of):
    text = "\\lx maji\n\\ge water\n\\lx mtoto\n\\de a child\n\\lx kula\n\\dn to eat\n"
    assert pairs_of("d.txt", text) == [("maji", "water"), ("mtoto", "a child"), ("kula", "to eat")]


def test_an_interlinear_example_wraps(reading_of):
    blocks = "\\xv Mtoto\n\\xvm m- toto\n\\xeg 1- child\n\\xv analala.\n\\xvm ana- lala\n\\xeg PRS- sleep\n"
    (sentence,) = reading_of("d.db", f"\\lx lala\n\\ge sleep\n{blocks}\\xe The child sleeps.\n").contents.sentences
    assert (sentence.text, sentence.gloss) == ("Mtoto analala.", "1-child PRS-sleep")


def test_a_projects_own_markers(pairs_of):
    assert pairs_of("d.txt", "\\w maji\n\\ge water\n\\gs agua\n", "dictionary", pivot="Spanish") == [("maji", "agua")]


def test_a_record_that_lacks_a_line_does_not_spoil_the_next(reading_of):
    text = "\\t Moja.\n\\m moja\n\n\\m mbili\n\\l Two.\n\n\\t Tatu.\n\\l Three.\n\nstray\n\n"
    text += "\\t Nne.\n\\g four\n\\l Four.\n"
    reading = reading_of("t.txt", text)
    assert [(s.text, s.gloss, s.translation) for s in reading.contents.sentences] == [
        ("Tatu.", "", "Three."),
        ("Nne.", "four", "Four."),
    ]
    assert [skipped.origin.line for skipped in reading.skipped] == [1, 4, 10]


def test_toolbox_blocks_wrap(reading_of):
    text = r"""\ref 1
\tx Mtoto anakula
\mb mtoto       a-   na-  kula
\ge small child 3SG- PRS- eat

\tx sasa.
\mb sasa
\ge now
\ft The child is
eating now.
\ref 2
\tx Bado.
\ref 3
\ft It is water.
\tx Ni
\tx maji.
"""
    first, last = reading_of("t.txt", text).contents.sentences
    assert (first.text, first.translation) == ("Mtoto anakula sasa.", "The child is eating now.")
    assert (first.morphemes, first.gloss) == ("mtoto a-na-kula sasa", "small.child 3SG-PRS-eat now")
    assert (last.text, last.translation) == ("Ni maji.", "It is water.")


def test_sentences_with_no_translation_at_all_are_refused(reading_of):
    with pytest.raises(GlossatorError, match="translation"):
        reading_of("t.txt", "\\t Ni maji.\n\\g COP water\n\\l\n", "sentences")


@pytest.mark.parametrize(
    ("text", "morphemes", "gloss", "expected"),
    [
        ("kat", "ka =at", "2SG =OBJ", ("ka=at", "2SG=OBJ")),
        ("kat", "ka =at", "2SG OBJ", ("ka=at", "2SG=OBJ")),
        ("kat", "ka=at", "2SG =OBJ", ("ka=at", "2SG=OBJ")),
        ("a - b", "a - b", "x - y", ("a - b", "x - y")),
        ("ab", "a - b", "x - y", ("a-b", "x-y")),
        ("", "éé  bb cc", "one      three", ("éé bb cc", "one ? three")),
        ("", "aa bb cc", "one two", ("", "one two")),
    ],
)
def test_lines(text, morphemes, gloss, expected):
    assert align_lines(text, morphemes, gloss) == expected


@given(st.text("aé-= \t."), st.text("Xy-= \t;"))
def test_two_lines_always_have_as_many_words(morphemes, gloss):
    morphemes, gloss = align_lines("", morphemes, gloss)
    assert not (morphemes and gloss) or len(morphemes.split()) == len(gloss.split())


def test_punctuation_joins_its_word():
    assert run_together(["Alisema", ",", '"', "Njoo", "!", '"', "¿", "je", "?"]) == 'Alisema, "Njoo!" ¿je?'


def marked(text):
    """A backslash file from fields parted by bars."""
    return "".join(f"\\{field}\n" for field in text.split("|"))


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("lx lala|ge lie_down", [("lala", "lie down")]),
        ("lx_Swa maji|g_Eng water|se_Swa maji moto|g_Eng hot water", [("maji", "water"), ("maji moto", "hot water")]),
        (
            "lx mwezi|sn 1|ge moon|se mwezi mpya|ge new moon|sn 2|ge month",
            [("mwezi", "moon"), ("mwezi", "month"), ("mwezi mpya", "new moon")],
        ),
        (
            "lx maji|ge water|xv Ni maji.|xv Nipe maji.|xe It is water.|xe Give me water.",
            [("maji", "water"), ("Ni maji.", "It is water."), ("Nipe maji.", "Give me water.")],
        ),
    ],
)
def test_other_ways_to_keep_a_dictionary(pairs_of, text, pairs):
    assert pairs_of("d.db", marked(text)) == pairs


@pytest.mark.parametrize("stop", [".", "?”", "。"])
def test_an_untranslated_sentence_does_not_run_into_the_next(pairs_of, stop):
    text = f"tx Ni nini{stop}|ge COP what|tx Ni maji.|ge COP water|ft It is water."
    assert pairs_of("t.txt", marked(text)) == [("Ni maji.", "It is water.")]


def test_a_part_of_speech_may_follow_its_gloss(reading_of):
    (entry,) = reading_of("d.db", marked("lx paa|ge roof|ps n|ge ascend|ps v")).contents.entries
    assert [(sense.gloss, sense.part_of_speech) for sense in entry.senses] == [("roof", "n"), ("ascend", "v")]


@pytest.mark.parametrize(
    "text",
    [
        "ELANBegin 0.1|tx@Ana Ni nini?|ft@Ana What is it?|ELANBegin 2.0|tx@Ben Ni maji.|ft@Ben It is water.",
        "ref 1|tx Ni nini?|id 12 14|ft What is it?|ref 2|tx Ni maji.|id 12 90|ft It is water.",
        "tx Ni|ge COP|tx nini?|ge what|ft What is it?|tx Ni maji.|ge COP water|ft It is water.",
        "tx Ni nini?|English What is it?|tx Ni maji.|English It is water.",
    ],
)
def test_other_ways_to_keep_a_text(pairs_of, text):
    assert pairs_of("t.txt", marked(text)) == [("Ni nini?", "What is it?"), ("Ni maji.", "It is water.")]
