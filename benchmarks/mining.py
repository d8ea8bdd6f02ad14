"""How many of a grammar's translated examples are mined, and how fast the book is read."""

import time
from collections.abc import Iterator
from pathlib import Path

import regex

from benchmarks.packs import DATA
from benchmarks.report import print_table
from glossator.indexes.books import read_book
from glossator.indexes.records import Reading
from glossator.indexes.sources import Hints, Source

BOOKS = {
    "Kalamang, LaTeX": "kalamang/grammar",
    "Palula, LaTeX": "palula/grammar",
    "Rarámuri, LaTeX": "raramuri/grammar",
    "Yauyos Quechua, PDF": "formats/pdf/yauyos_quechua_grammar.pdf",
    "Ik, PDF": "formats/pdf/ik_sketch_libreoffice.pdf",
    "Ik, docx": "formats/docx/ik_grammar_sketch.docx",
    "Cree, OCR text": "formats/ocr_text/cree_grammar_lacombe_1874.txt",
}
YAUYOS_EXAMPLES = 1209
MARKUP = regex.compile(r"[\\{}$\ufdd0-\ufdef]")


def glossed_examples(path: Path) -> Iterator[range]:
    """The lines that each \\gll with a \\glt could start on, found by a search that shares nothing with the reader."""
    start, glossed = 0, False
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        code = regex.sub(r"(?<!\\)%.*", "", line)
        if not glossed and regex.search(r"\\e[ax]\b", code):
            start = number - 1
        glossed |= "\\gll" in code
        if glossed and regex.search(r"\\glt\b", code):
            yield range(start + 1, number + 1)
            start, glossed = number, False


def mined_share(folder: Path, reading: Reading) -> tuple[int, int]:
    """How many of the glossed, translated examples in the book's files gave a sentence, and how many there are."""
    mined = {(sentence.origin.file, sentence.origin.line) for sentence in reading.contents.sentences}
    found = [
        any((path.relative_to(folder.resolve()).as_posix(), number) in mined for number in lines)
        for path in reading.files
        for lines in glossed_examples(path)
    ]
    return sum(found), len(found)


def row(name: str, path: Path) -> list[str]:
    start = time.process_time()
    reading = read_book(Source(path), Hints())
    seconds = time.process_time() - start
    contents = reading.contents
    glossed = sum(bool(sentence.gloss) for sentence in contents.sentences)
    marked = sum(bool(MARKUP.search(s.text + s.translation + s.morphemes + s.gloss)) for s in contents.sentences)
    mined, total = (0, 0)
    if reading.format == "latex":
        mined, total = mined_share(path, reading)
    elif "yauyos" in path.name:
        mined, total = glossed, YAUYOS_EXAMPLES
    share = f"{mined:,} of {total:,} ({mined / total:.1%})" if total else "not counted"
    counts = len(contents.sentences), glossed, marked, len(contents.passages), len(contents.abbreviations)
    return [name, share, *(f"{count:,}" for count in counts), f"{seconds:.1f}"]


def main() -> None:
    counted = ["Sentences", "With a gloss", "With markup", "Passages", "Abbreviations"]
    rows = (row(name, DATA / place) for name, place in BOOKS.items())
    print_table(["Grammar", "Examples mined", *counted, "CPU seconds"], rows)


if __name__ == "__main__":
    main()
