import docx
import pytest

from glossator.indexes.books import read_book, text
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin
from glossator.indexes.sources import Source

GOATS = ("Mbuzi hawali.", "Mbuzi ha-wa-li.", "goat NEG-3PL-eat", "No food.")


def test_markdown(read, mined):
    source = """---
title: A sketch
---
# Verbs
## Negation {#neg}

The prefix *ha-* is **negative** [@key1999], as in [`hawali`](http://a.example).

| Person | Form |
|---|---|
| 1 | *si-* |

> *Mbuzi ha-wa-li.*
> goat [neg-3pl]{.smallcaps}-eat
> 'No food.'

| (2) | Mbuzi | ha-wa-li. |
|---|---|---|
| | goat | NEG-3PL-eat |
| | 'No food.' | |
"""
    reading = read("book.md", source)
    prose, table, *_ = reading.contents.passages
    assert (prose.text, prose.forms) == ("The prefix ha- is negative, as in hawali.", ("ha-", "hawali"))
    assert prose.origin == Origin("book.md", 7, "Verbs > Negation")
    assert table.text == "Person | Form\n1 | si-"
    assert mined(reading) == [GOATS, GOATS]


def test_printed_text_loses_its_furniture(read, texts):
    pages = [
        "Contents\n\n1 Verbs . . . . . . 1\n\n1 Verbs\n\nThe verb of a clause agrees with its sub-",
        "ject, and so does a well-known kind of adjective. That well-\nknown kind comes after the noun, and the",
        "rest of them come before it.",
        "1.1 Negation\n\nIt is a prefix.",
    ]
    reading = read(
        "book.txt", "".join(f"A SHORT GRAMMAR\n\n{page}\n\n— {n} —\n\n" for n, page in enumerate(["", *pages], 1))
    )
    assert texts(reading) == [
        "The verb of a clause agrees with its subject, and so does a well-known kind of adjective. "
        "That well-known kind comes after the noun, and the rest of them come before it.",
        "It is a prefix.",
    ]
    assert reading.contents.passages[1].origin.section == "1 Verbs > 1.1 Negation"


def test_docx(tmp_path, mined):
    document = docx.Document()
    document.add_heading("Verbs", 1)
    document.add_heading("Negation", 2)
    document.add_paragraph("The prefix is ").add_run("ha-", "Emphasis")
    document.add_paragraph("Mbuzi\tha-wa-li.", "List Number")
    gloss = document.add_paragraph("goat\t")
    gloss.add_run("neg-3pl").font.small_caps = True
    gloss.add_run("-eat")
    document.add_paragraph("‘No food.’")
    table = document.add_table(3, 3)
    for position, word in enumerate(["(2)", "Mbuzi", "ha-wa-li.", "", "goat", "NEG-3PL-eat", "", "‘No food.’"]):
        table.cell(*divmod(position, 3)).text = word
    document.save(tmp_path / "book.docx")
    reading = read_book(Source(tmp_path / "book.docx"))
    assert mined(reading) == [GOATS, GOATS]
    assert reading.contents.passages[0].forms == ("ha-",)
    assert reading.contents.passages[0].origin.section == "Verbs > Negation"


def save_pdf(path, pages):
    """Write a PDF whose pages are lists of (x, y, size, text), or of drawing commands."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"]
    for page in pages:
        drawn = " ".join(p if isinstance(p, str) else "BT /F {2} Tf {0} {1} Td ({3}) Tj ET".format(*p) for p in page)
        resources = "/Resources<</Font<</F 3 0 R>>>>/MediaBox[0 0 500 700]"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream")
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF", encoding="ascii", newline="\n")
    return Source(path)


def test_pdf_examples_are_rebuilt_from_positions_across_a_page_break(tmp_path, mined, texts):
    first = [(50, 600, 16, "1 Verbs"), (50, 570, 10, "The verb of a clause agrees with its sub-")]
    first += [(50, 558, 10, "ject, as the example shows."), (50, 530, 10, "(1)")]
    first += [(80, 530, 10, "Mbuzi"), (80, 518, 10, "goat"), (120, 530, 10, "ha-wa-li."), (120, 518, 10, "NEG-3PL-eat")]
    second = [(80, 600, 10, "`No food.'")]
    columns = [(x, 600 - 12 * n, 10, f"{word} side") for x, word in ((50, "left"), (260, "right")) for n in range(20)]
    pages = [
        [(50, 660, 10, "A grammar"), *page, (250, 30, 10, n)] for n, page in enumerate([first, second, columns], 41)
    ]
    reading = read_book(save_pdf(tmp_path / "book.pdf", pages))
    assert mined(reading) == [GOATS]
    assert (reading.contents.sentences[0].origin.page, reading.contents.sentences[0].origin.section) == (41, "1 Verbs")
    assert texts(reading)[0] == "The verb of a clause agrees with its subject, as the example shows."
    assert " ".join(texts(reading)[2:]) == " ".join(["left side"] * 20 + ["right side"] * 20)


def test_a_scan_is_sent_to_ocr(tmp_path):
    picture = "500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
    with pytest.raises(GlossatorError, match="Run OCR"):
        read_book(save_pdf(tmp_path / "scan.pdf", [[(250, 30, 10, "7"), picture]] * 2))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", "words", "not a readable PDF"),
        ("a.docx", "words", "not a readable Word file"),
        ("a.odt", "words", "not a format for grammars"),
        *((name, "\n", "no text found") for name in ("a.md", "a.txt", "a.tex")),
    ],
)
def test_bad_files(read, name, content, message):
    with pytest.raises(GlossatorError, match=f"{name}: {message}"):
        read(name, content)


def test_missing_empty_and_oversized_input(read, tmp_path):
    with pytest.raises(GlossatorError, match="no such file"):
        read_book(Source(tmp_path / "gone.md"))
    with pytest.raises(GlossatorError, match=r"no \.tex file"):
        read_book(Source(tmp_path))
    with pytest.raises(GlossatorError, match="over the limit of 10 MB"):
        read("big.txt", "a" * (text.MEGABYTES * 1_000_000 + 1))
