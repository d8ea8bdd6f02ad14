"""From a book's lines to its passages, sentences and abbreviations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from glossator.indexes.books import interlinear, translations
from glossator.indexes.books.abbreviations import find_abbreviations, with_capitals
from glossator.indexes.books.examples import Example, find_examples, unnumbered
from glossator.indexes.books.lines import Book, Kind, Line, italics, plain
from glossator.indexes.records import Contents, Passage, Reading, Sentence, Skipped
from glossator.indexes.sources import Hints

_FORM = regex.compile(r"[-=]?['’ʼ]?[\p{L}\p{M}](?:[\p{L}\p{M}\p{N}\p{Sk}'’=-]|:(?=\p{L}))*")
_CAPITALS = regex.compile(r"\p{Lu}{2}")
_STARRED = "the example is marked as ungrammatical or doubtful"
_LONGEST_WHOLE_EXAMPLE = 8  # lines; a longer one with no translation is a list, which may be split


def assemble(book: Book, format_name: str, hints: Hints) -> Reading:
    lines = list(_in_sections(book.lines))
    contents = Contents(abbreviations=find_abbreviations(_blocks(lines)) | book.abbreviations)
    reading = Reading(contents, format_name, book.encoding, skipped=book.skipped, files=book.files)
    position = 0
    for example in find_examples(lines):
        _add_prose(reading, lines[position : example.start])
        _add_example(reading, example, lines, hints)
        position = example.end
    _add_prose(reading, lines[position:])
    return reading


def _in_sections(lines: Sequence[Line]) -> Iterator[Line]:
    path: list[Line] = []
    section = ""
    for line in lines:
        if not plain(line.text):
            continue
        if line.kind is Kind.HEADING:
            path = [*(heading for heading in path if heading.level < line.level), line]
            section = " > ".join(plain(heading.text) for heading in path)
        line.origin = replace(line.origin, section=section)
        yield line


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = [[]]
    for line in lines:
        if line.opens or line.kind is Kind.HEADING:
            blocks.append([])
        if line.kind is not Kind.HEADING:
            blocks[-1].append(line)
    return [block for block in blocks if block]


def _add_prose(reading: Reading, lines: Sequence[Line]) -> None:
    for block in _blocks(lines):
        text = "".join(_shown(line, before) for before, line in zip([None, *block], block, strict=False)).strip()
        if not any(map(str.isalpha, text)):
            continue
        first = block[0]
        is_starred = unnumbered(first) != first.text and plain(unnumbered(first)).startswith("*")
        is_glossed = any(line.kind is Kind.TIER for line in block)
        cited = [run for line in block for run in italics(line.text)]
        is_example = is_starred or is_glossed or (first.kind is Kind.EXAMPLE and bool(cited) and len(block) > 1)
        is_whole = is_example and len(block) <= _LONGEST_WHOLE_EXAMPLE
        reading.contents.passages.append(Passage(text, first.origin, _forms(cited), is_whole))
        if is_starred or is_glossed:
            reading.skipped.append(Skipped(first.origin, _STARRED if is_starred else "the example has no translation"))


def _shown(line: Line, before: Line | None) -> str:
    """The line as part of a passage: prose runs on, and anything else keeps its own line."""
    if line.kind is Kind.PROSE:
        return (" " if before and before.kind is Kind.PROSE else "\n") + plain(line.text)
    cells = [plain(cell) for cell in line.text.split("\t")]
    return "\n" + " | ".join(cells if line.kind is Kind.ROW else filter(None, cells)).rstrip(" |").lstrip()


def _add_example(reading: Reading, example: Example, lines: Sequence[Line], hints: Hints) -> None:
    origin = lines[example.start].origin
    above = [plain(line.text) for line in lines[example.start : example.translated_from]]
    below = example.translations if example.translated_from < example.end else []
    morpheme_lines = [line for line, _ in example.glossed]
    text = interlinear.spoken_text(example.surface, morpheme_lines)
    shown = "\n".join([*above, *map(translations.without_source, below)])
    forms = _forms([text, *(interlinear.written(line, segmented=False) for line in morpheme_lines)])
    meanings = [translations.bare(line, text) for line in example.translations if not translations.is_rejected(line)]
    meanings = [meaning for meaning in meanings if any(map(str.isalnum, meaning))]
    starred = any(interlinear.is_starred(" ".join(tier)) for tier in (example.surface, morpheme_lines))
    reading.contents.passages.append(Passage(shown, origin, forms, is_example=True))
    if starred or translations.is_rejected(example.translations[0]):
        reading.skipped.append(Skipped(origin, _STARRED))
    elif not meanings or not any(map(str.isalpha, text)):
        reading.skipped.append(Skipped(origin, "the example's text or translation is empty"))
    else:
        morphemes, gloss = _tiers(example, reading.contents.abbreviations)
        translation = translations.in_pivot(meanings, hints.pivot)
        reading.contents.sentences.append(Sentence(text, translation, origin, morphemes, gloss))


def _tiers(example: Example, abbreviations: dict[str, str]) -> tuple[str, str]:
    """The morpheme and gloss lines, word for word. Lines that do not match up would teach wrong glosses."""
    rows = [interlinear.aligned(*pair) for pair in example.glossed]
    if not rows or not all(rows):
        return "", ""
    words, glosses = zip(*(pair for row in rows for pair in row), strict=True)
    if not _CAPITALS.search(" ".join(glosses)):
        glosses = tuple(with_capitals(gloss, abbreviations) for gloss in glosses)
    return " ".join(words), " ".join(glosses)


def _forms(cited: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_FORM.findall(" ".join(cited))))
