import pytest
import regex

from glossator.indexes.books import read_book
from glossator.indexes.languages import word_frequency
from glossator.indexes.sources import Hints, Source


def glossed(reading):
    return [sentence for sentence in reading.contents.sentences if sentence.gloss]


@pytest.mark.parametrize(("book", "examples"), [("kalamang", 1247), ("palula", 922), ("raramuri", 978)])
def test_latex_books(data, book, examples):
    reading = read_book(Source(data / book / "grammar"))
    contents = reading.contents
    assert len(glossed(reading)) >= 0.9 * examples
    assert not [s for s in contents.sentences if regex.search(r"[\\{}$*]", s.text + s.morphemes + s.translation)]
    assert not [passage for passage in contents.passages if regex.search(r"\\[a-z]{2}", passage.text)]
    assert all(len(s.morphemes.split()) == len(s.gloss.split()) for s in contents.sentences)
    assert {s.origin for s in contents.sentences} <= {p.origin for p in contents.passages if p.is_example}
    assert len(contents.abbreviations) > 50


def test_a_book_with_two_translations_gives_the_pivot(data):
    sentences = glossed(read_book(Source(data / "raramuri" / "grammar"), Hints(pivot="Spanish")))

    def familiarity(sentence, code):
        return sum(word_frequency(word, code) ** 0.1 for word in regex.findall(r"\w+", sentence.translation))

    assert sum(familiarity(s, "es") > familiarity(s, "en") for s in sentences) > 0.9 * len(sentences)


def test_yauyos_pdf(data):
    reading = read_book(Source(data / "formats" / "pdf" / "yauyos_quechua_grammar.pdf"))
    sentences = glossed(reading)
    assert len(sentences) >= 0.95 * 1209
    assert sum(bool(regex.search(r"-\p{Lu}{2}", s.gloss)) for s in sentences) > 0.95 * len(sentences)
    assert not [s for s in sentences if not s.origin.page or not s.origin.section]
    assert not [p for p in reading.contents.passages if ". . . ." in p.text or "3 Substantives" in p.text]
    assert reading.contents.abbreviations["NEG"] == "negation"


def test_the_ik_sketch_agrees_between_word_and_pdf(data):
    word, pdf = (
        {s.translation: s.text for s in glossed(read_book(Source(data / "formats" / name)))}
        for name in ("docx/ik_grammar_sketch.docx", "pdf/ik_sketch_libreoffice.pdf")
    )
    # The two are different drafts of the book.
    assert len(word) > 140
    assert sum(word.get(translation) == text for translation, text in pdf.items()) > 0.6 * len(pdf) > 50


def test_cree_ocr(data):
    contents = read_book(Source(data / "formats" / "ocr_text" / "cree_grammar_lacombe_1874.txt")).contents
    text = "\n".join(passage.text for passage in contents.passages)
    assert len(text) > 280_000
    assert len(regex.findall(r"\p{Ll}- \p{Ll}", text)) < 60  # of 588 lines that end in a hyphen
    assert not regex.search(r"(?m)^— \d+ —$", text)
    assert len({passage.origin.section for passage in contents.passages}) > 100
    assert not contents.sentences
