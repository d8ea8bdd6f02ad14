"""The example finder and the abbreviation list, through the two formats that are nothing but lines."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

GOATS = ("Mbuzi hawali.", "Mbuzi ha-wa-li.", "goat NEG-3PL-eat", "The goats don't eat.")
GLOSSED = "Mbuzi ha-wa-li.\ngoat NEG-3PL-eat\n"
QUOTED = "'The goats don't eat.'"
both = pytest.mark.parametrize("name", ["book.md", "book.txt"])


@both
@pytest.mark.parametrize(
    "example",
    [
        f"(1) {GLOSSED}{QUOTED}",
        f"{GLOSSED}{QUOTED}",
        f"(12) Negation\na. {GLOSSED}“The goats don't eat.” (Text 4:12)",
        f"3. {GLOSSED}The goats don't eat.",
        f"(4.1) Mbuzi hawali. [T3]\n{GLOSSED}‘The goats\ndon't eat.’ (lit. ‘goats no’)",
        f"(1) Mbuzi\ngoat\nha-wa-li.\nNEG-3PL-eat\n{QUOTED}",
        f"(1)  Mbuzi   ha-wa-li.\n     goat    NEG-3PL-eat\n     {QUOTED}",
        f"(1) Mbuzi ha-wa-li.\n\ngoat NEG-3PL-eat\n\n{QUOTED}",
        f"(1) [Mbuzi] ha-wa-li.\ngoat NEG-3PL-eat\n{QUOTED}\n'Goats never eat.'",
    ],
)
def test_layouts_of_an_example(read, mined, texts, name, example):
    reading = read(name, f"It is shown below.\n\n{example}\n\nSo it is.\n")
    assert mined(reading) == [GOATS]
    assert (texts(reading)[0], texts(reading)[-1]) == ("It is shown below.", "So it is.")


@both
@pytest.mark.parametrize("example", [f"(1) Mbuzi hawali.\n{QUOTED}", f"(1) Mbuzi hawali. {QUOTED}"])
def test_an_example_needs_no_gloss(read, mined, name, example):
    assert mined(read(name, example)) == [("Mbuzi hawali.", "", "", "The goats don't eat.")]


@both
@pytest.mark.parametrize("start", ["(1) *", "(1) * ", "(1) a. ??", "(1) #", "*"])
def test_judgements(read, texts, name, start):
    reading = read(name, f"{start}{GLOSSED}{QUOTED}")
    assert not reading.contents.sentences
    assert texts(reading)[0].startswith(start)
    assert "ungrammatical" in reading.skipped[0].reason


@both
def test_an_intended_meaning_is_no_translation(read, name):
    assert not read(name, f"(1) {GLOSSED}Intended: {QUOTED}").contents.sentences


def test_null_morphemes_and_starred_options_are_not_spoken(read, mined):
    assert (
        mined(read("book.txt", "(1) ∅-soma (*ni) ki-tabu=ø\nIMP-read CL7-book=ACC\n'Read the book!'"))[0][0]
        == "soma kitabu"
    )


def test_a_word_may_start_with_an_apostrophe(read, mined):
    assert mined(read("book.txt", "(1) 'aya-n 'ul\ngo-3SG bear\n'The bear goes.'"))[0][::3] == (
        "'ayan 'ul",
        "The bear goes.",
    )


@pytest.mark.parametrize(
    ("pivot", "expected"), [("Spanish", "Las cabras no comen."), ("English", GOATS[3]), ("Natügu", GOATS[3])]
)
def test_the_translation_in_the_pivot_is_taken(read, mined, pivot, expected):
    assert mined(read("book.md", f"(1) {GLOSSED}{QUOTED}\n'Las cabras no comen.'", pivot))[0][3] == expected


@both
def test_wrapped_prose_is_not_mined(read, name):
    prose = "As we saw in\n(3), the well-known word for a young\n'goat' is a so-called loan, as\n"
    prose += "(4) shows for the word\n'kid' and others."
    assert not read(name, prose).contents.sentences


@both
@pytest.mark.parametrize(
    "listing",
    [
        "NEG negation\nPL plural",
        "- NEG: negation\n- PL: plural",
        "neg\tnegation\npl\tplural",
        "NEG    negation    PL    plural",
        "These are used: NEG = negation, PL = plural.",
    ],
)
def test_abbreviation_lists(read, name, listing):
    reading = read(
        name, f"# Abbreviations\n\nA short list of the labels that this book has.\n\n{listing}\n\n# Verbs\n\nSVO order"
    )
    assert reading.contents.abbreviations == {"NEG": "negation", "PL": "plural"}


def test_listed_labels_get_their_capitals_back(read, mined):
    text = "# Abbreviations\n\nNEG negation\nPL plural\n\n# Verbs\n\n(1) Mbuzi ha-wa-li.\ngoat neg-3pl-eat\n" + QUOTED
    assert mined(read("book.txt", text)) == [GOATS]


words = st.lists(st.lists(st.text("aeikmnŋɨ", min_size=2, max_size=5), min_size=2, max_size=3), min_size=1, max_size=9)


@both
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=words, width=st.integers(1, 5))
def test_wrapping_changes_nothing(read, mined, name, words, width):
    forms = ["-".join(word) for word in words]
    glosses = ["go" + "-PST" * (len(word) - 1) for word in words]
    rows = [" ".join(tier[n : n + width]) for n in range(0, len(words), width) for tier in (forms, glosses)]
    text = " ".join(map("".join, words))
    assert mined(read(name, "(1) " + "\n".join([*rows, "‘Gone.’"]))) == [
        (text, " ".join(forms), " ".join(glosses), "Gone.")
    ]
