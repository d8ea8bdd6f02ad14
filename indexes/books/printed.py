"""What a printed page adds to the text: contents, indexes, page numbers, and words broken at the ends of lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from glossator.indexes.books.lines import END_ITALIC, ITALIC, Kind, Line, plain

PAGE_NUMBER = regex.compile(
    r"[-–—\[ ]*(?:(?i:page|p\.) ?)?(\d{1,4}|(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3}))[-–—\] ]*"
)
_SECTION_NUMBER = regex.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.? +(?=\S)")
_LEADER = regex.compile(r"(?r)(?:[.·] ?){4} *(?:\d{1,4}|[ivxl]+)$")
_PAGE_REFERENCE = regex.compile(r"(?r)[ .](?:\d{1,4}|[ivxl]+),?$")
_FINDING_AID = regex.compile(
    r"(?i)(?:table of )?contents|list of (?:tables|figures|maps)|(?:name|subject|language|author|general)? ?index"
    r"|table des mati[eè]res|sommaire|[ií]ndice(?: general)?|contenidos?|sumário|inhalt(?:sverzeichnis)?|daftar isi"
)
_BROKEN = regex.compile(rf"(?r)(\p{{L}}[\p{{L}}\p{{M}}]*)[-‐¬\u00ad]{END_ITALIC}?\s*$")
_REST = regex.compile(rf"\s*({ITALIC}?)(\p{{L}}[\p{{L}}\p{{M}}]*)(\S*)\s*")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:-\p{L}[\p{L}\p{M}]*)?")
_SENTENCE_END = regex.compile(r"(?r)[.!?:][’”'\")\]]*\d?$")


def section_depth(text: str) -> int:
    """The depth that a heading's number gives it: 3 for "4.2.1 Verbs", and 0 if it has none."""
    number = _SECTION_NUMBER.match(text)
    return number[1].count(".") + 1 if number else 0


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(plain(text)) is not None


def without_contents(lines: Sequence[Line]) -> Iterator[Line]:
    """Drop the entries of tables of contents and indexes, which only point at pages."""
    texts = [plain(line.text) for line in lines]
    points = [_PAGE_REFERENCE.search(text) is not None for text in texts]
    in_aid = False
    for position, (line, text) in enumerate(zip(lines, texts, strict=True)):
        if _FINDING_AID.fullmatch(text.rstrip(".")) and (
            line.kind is Kind.HEADING or any(points[position : position + 4])
        ):
            in_aid = True
        elif in_aid and (points[position] or (line.kind is not Kind.HEADING and any(points[position : position + 4]))):
            continue
        elif not _LEADER.search(text):
            in_aid = False
            yield line


def mend_hyphens(lines: Sequence[Line]) -> None:
    """Move the rest of each broken word up a line. The hyphen stays where the book elsewhere spells the word so."""
    words = Counter(word for line in lines for word in _WORD.findall(line.text.lower()))
    for line, below in pairwise(lines):
        if below.opens or line.kind is not Kind.PROSE or below.kind is not Kind.PROSE:
            continue
        if (broken := _BROKEN.search(line.text)) and (rest := _REST.match(below.text)):
            first, second = broken[1].lower(), rest[2].lower()
            is_compound = words[f"{first}-{second}"] > words[first + second] or rest[2].istitle()
            still_italic = bool(rest[1]) and END_ITALIC not in rest[3]
            start = line.text[: broken.end(1)] + "-" * is_compound + END_ITALIC * (END_ITALIC in broken[0])
            line.text = start + rest[0].strip() + END_ITALIC * still_italic
            below.text = ITALIC * still_italic + below.text[rest.end() :]
