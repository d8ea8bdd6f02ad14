"""Plain text, typed or straight from OCR, where only the look of a line says what it is."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import regex

from glossator.indexes.books import printed
from glossator.indexes.books.examples import NUMBER
from glossator.indexes.books.lines import Book, Kind, Line, check_size, plain
from glossator.indexes.readers.decoding import read_text
from glossator.indexes.records import Origin, Skipped
from glossator.indexes.sources import Source

MEGABYTES = 10
_DIVISIONS = (
    regex.compile(r"(?i)(?:\w+ )?(?:part|partie|parte|teil)(?: [\dIVX]+)?\.?$"),
    regex.compile(r"(?i)(?:chapter|chapitre|cap[ií]tulo|kapitel|bab) \w+\b"),
    regex.compile(r"(?i)(?:§|section|secci[oó]n|article|art[ií]culo|lesson|le[cç]on|lecci[oó]n) ?[\dIVX]"),
)
_HASHES = regex.compile(r"(#{1,6}) +")
_UNDERLINE = regex.compile(r"={3,}|-{3,}")
_WORD = regex.compile(r"\p{L}[\p{Ll}\p{Lo}\p{M}]{2,}|\p{Lu}{3,}")
_COLUMN_GAP = regex.compile(r"\S(?: {3,}|\t)\s*\S")
_LONGEST_HEADING = 80
_UNWRAPPED = 150  # characters: so long a line is a whole paragraph
_CAPITALS_LEVEL = 9


def read(source: Source) -> Book:
    check_size(source.path, source.path.stat().st_size, MEGABYTES)
    text, encoding = read_text(source.path, source.encoding)
    lines = _without_page_furniture(list(_lines(text.replace("\u00a0", " "), source.path.name)))
    _mark_headings(lines)
    lines = list(printed.without_contents(lines))
    specks = _specks(lines)
    skipped = [Skipped(lines[n].origin, "lines of OCR noise") for n in sorted(specks) if n - 1 not in specks]
    lines = [line for n, line in enumerate(lines) if n not in specks and any(map(str.isalnum, line.text))]
    _mark_paragraphs(lines)
    printed.mend_hyphens(lines)
    return Book(lines, [source.path], encoding, skipped)


def _lines(text: str, file: str) -> Iterator[Line]:
    """The lines that are not blank. Form feeds, where there are any, count the pages."""
    page = 1 if "\f" in text else None
    opens = True
    for number, line in enumerate(text.split("\n"), 1):
        page = page and page + line.count("\f")
        if line.strip():
            yield Line(line.strip(), Origin(file, number, page=page), opens=opens)
        opens = not line.strip()


def _without_page_furniture(lines: list[Line]) -> list[Line]:
    """Drop page numbers, and the lines that keep coming back beside them or beside form feeds."""
    numbers = {n for n, line in enumerate(lines) if printed.PAGE_NUMBER.fullmatch(line.text)}
    turns = {n for n in range(1, len(lines)) if lines[n].origin.page != lines[n - 1].origin.page}
    edges = {n + step for n in numbers for step in (-1, 1)} | turns | {n - 1 for n in turns}
    heads = [plain(line.text).strip("0123456789 ") for line in lines]
    anywhere, at_edges = Counter(heads), Counter(head for n, head in enumerate(heads) if n in edges)
    running = {head for head, count in at_edges.items() if count >= max(3, 0.6 * anywhere[head])}
    repeated = {n for n in edges if 0 <= n < len(heads) and heads[n] in running}
    return [line for n, line in enumerate(lines) if n not in numbers and n not in repeated]


def _specks(lines: list[Line]) -> set[int]:
    """What OCR makes of rules, pictures and sideways tables: runs of lines with not a word in them."""
    wordless = [not regex.search(r"\w{3}|\p{Lo}|\w[-=.:]\w|\w\w +\w\w +\w\w", line.text) for line in lines]
    return {n for n in range(len(lines)) if wordless[n] and sum(wordless[max(n - 4, 0) : n + 5]) >= 5}


def _mark_headings(lines: list[Line]) -> None:
    for line, below in pairwise(lines):
        if len(line.text) > _LONGEST_HEADING or not _WORD.search(line.text):
            continue
        if hashes := _HASHES.match(line.text):
            line.text, level = line.text[hashes.end() :], len(hashes[1])
        elif _UNDERLINE.fullmatch(below.text) and line.opens and not below.opens:
            level = 1 if "=" in below.text else 2
        else:
            level = _heading_level(plain(line.text), below) if line.opens else 0
        if level and not below.opens and below.text[0].islower() and len(line.text) > _LONGEST_HEADING * 0.7:
            line.text = line.text[:-1] + below.text if line.text.endswith("-") else f"{line.text} {below.text}"
            below.text = ""
        if level:
            line.kind, line.level, below.opens = Kind.HEADING, level, True


def _heading_level(text: str, below: Line) -> int:
    depth = printed.section_depth(text)
    if (
        depth
        and regex.search(r"^\S+ \p{Lu}\p{L}{2}", text)
        and not text.endswith((".", "?", "!", ",", ";", "’", "'"))
        and (below.opens or depth > 1)
    ):
        return depth + 1  # below a part, and level with a chapter
    for level, division in enumerate(_DIVISIONS, 1):
        if division.match(text) and not text[0].islower() and (below.opens or len(text) < 40 or "—" in text):
            return level
    is_capitals = text.isupper() and regex.fullmatch(r"[\p{L}\p{M} ,'’]+\.?", text) and regex.search(r"\p{L}{5}", text)
    if is_capitals and (below.opens or " " not in text):
        return _CAPITALS_LEVEL
    # A short line that stands alone, with no stop, is how most people type a heading.
    is_title = below.opens and regex.fullmatch(r"\p{Lu}\p{Ll}{3,}(?: \p{L}+){0,5}", text)
    return _CAPITALS_LEVEL if is_title else 0


def _mark_paragraphs(lines: list[Line]) -> None:
    """Blank lines are a poor guide: OCR adds them at page breaks, and some files have none."""
    lengths = sorted(min(len(line.text), _UNWRAPPED) for line in lines)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    for line in lines:
        if line.kind is Kind.PROSE and _COLUMN_GAP.search(NUMBER.sub("", line.text, count=1)):
            line.kind, line.text = Kind.ROW, regex.sub(r"\s{2,}", "\t", line.text)
    for above, line in pairwise(lines):
        is_full = 0.55 * width < len(above.text) < _UNWRAPPED
        if printed.ends_sentence(above.text):
            line.opens |= len(above.text) >= _UNWRAPPED or (not is_full and line.text[0].isupper())
        elif above.kind is Kind.PROSE and line.text[0].islower() and (is_full or above.text.endswith("-")):
            line.opens = False
