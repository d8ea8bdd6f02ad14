import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.evaluation.leaks import Leaks, without_leaks
from glossator.indexes.records import Contents, Entry, Origin, Passage, Sense, Sentence

HERE = Origin("book.md", 1)
LONG = Sentence("Twiga wanakunywa maji mtoni.", "The giraffes are drinking at the river.", Origin("test"))
SHORT = Sentence("Ni.", "It is.", Origin("test"))


def entry(headword, gloss, **more):
    return Entry(headword, (Sense(gloss),), HERE, **more)


@given(
    st.lists(st.sampled_from(["", " ", "  ", ",", "-", "’", "\u00a0", "¿"]), min_size=40, max_size=40), st.booleans()
)
def test_case_spacing_and_punctuation_hide_no_leak(marks, on_pivot):
    letters = filter(str.isalpha, (LONG.translation if on_pivot else LONG.text).swapcase())
    disguised = "".join(letter + mark for letter, mark in zip(letters, marks, strict=False))
    sentence = Sentence(*(("Kitu.", disguised) if on_pivot else (disguised, "Something.")), Origin("sentences"))
    contents = Contents([entry(disguised + " ", "x")], [sentence], [Passage(f"Compare {disguised} above.", HERE)])
    assert without_leaks(contents, [LONG, SHORT]) == (Contents(), Leaks(1, 1, 1, 1))


@pytest.mark.parametrize(
    ("passage", "leaks"),
    [
        (Passage("The copula ni is invariable, as in nina and nini.", HERE), False),
        (Passage("It is common.", HERE), False),
        (Passage("A bare ni means 'it is'.", HERE), True),
        (Passage("Ni.\nCOP", HERE, is_example=True), True),
        (Passage("Twiga wanakunywa maji mtonini.", HERE), False),
        (Passage("(3) Twiga wa-na-kunywa\nmaji mto-ni", HERE), True),
    ],
)
def test_a_passage_goes_only_if_it_gives_a_sentence_away(passage, leaks):
    assert without_leaks(Contents(passages=[passage]), [LONG, SHORT])[1].passages == leaks


def test_a_sentence_is_found_in_a_script_without_spaces():
    test = [Sentence("我们明天去市场。", "We go to market tomorrow.", HERE)]
    book = [Passage("例如我们明天去市场就是这样", HERE), Passage("我们去市场", HERE)]
    assert without_leaks(Contents(passages=book), test)[0].passages == book[1:]


def test_the_example_that_a_leaked_sentence_was_read_from_goes_with_it():
    example = Passage("Twiga wa-PRS-nywa", HERE, is_example=True)
    contents = Contents(sentences=[Sentence(LONG.text, "Giraffes drink.", HERE)], passages=[example])
    assert without_leaks(contents, [LONG])[0] == Contents()


def test_words_stay_in_the_dictionary_and_phrases_do_not():
    entries = [entry("ni", "be"), entry("x", "so; it is (idiom)"), entry("x", "y", variants=(LONG.text,))]
    assert without_leaks(Contents(entries), [LONG, SHORT])[0].entries == entries[:1]


def test_what_a_model_learnt_only_from_a_leaked_sentence_goes():
    entries = [entry("maji", "water", model_made=True), entry("mtoni", "river"), entry("twiga", "x", model_made=True)]
    contents = Contents(entries, [LONG, Sentence("Lete maji.", "Bring water.", HERE)])
    assert without_leaks(contents, [LONG])[0].entries == entries[:2]


def test_a_test_sentence_with_no_letters_matches_nothing():
    contents = Contents([entry("a b", "c")], [LONG], [Passage("…\n\nword", HERE, is_example=True)])
    assert without_leaks(contents, [Sentence("…", "", HERE)]) == (contents, Leaks())
