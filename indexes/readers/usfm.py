"""Two USFM books, aligned by verse, without notes, headings and introductions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glossator.indexes.readers.parallel import check_sides, pivot_file
from glossator.indexes.readers.source_file import SourceFile

_MARKER = re.compile(r"\\\+?([a-z]+\d*(?:-[se])?\*?|\*)")
_NUMBERS = re.compile(r"\s*(\d+)[a-z]?(?:\u200f?[-–,](\d+)[a-z]?)*\s?")
_ASIDES = frozenset({"f", "fe", "ef", "x", "ex", "fig", "va", "vp", "ca", "rq", "fm", "cat"})
_NOT_VERSE = re.compile(
    r"(?:id|ide|usfm|sts|rem|h|toca?|mte?|ms|mr|s|sr|sp|sd|r|d|cl|cp|cd|qa|lit|periph|i(?!t$|or$|qt$)[a-z]+)\d*"
)
_PARAGRAPH = re.compile(r"(?:p|m|po|pr|pc|pm[ocr]?|pi|ph|mi|nb|cls|b|q|qr|qc|qm|qd|l[hif]|lim|tr|t[hc]r?|esbe)\d*")


@dataclass
class _Verse:
    """One verse, or a bridge of several."""

    chapter: tuple[str, int]
    first: int
    last: int
    line: int
    text: str = ""


def read(file: SourceFile) -> None:
    verses = _verses(file)
    if file.source.pivot_path is None and file.source.role is None:
        for verse in verses:
            file.skip(verse.line, "a verse with no translation: give the book with its other half, as --parallel")
        return
    other = pivot_file(file)
    translations = _verses(other)
    if {verse.chapter[0] for verse in verses}.isdisjoint(verse.chapter[0] for verse in translations):
        raise file.error(f"is not the same book as {other.name}. Pair books whose \\id lines have the same code.")
    check_sides(file, other, [verse.text for verse in verses], [verse.text for verse in translations])
    for own, translated in _aligned(verses, translations):
        if not own:
            other.skip(translated[0].line, "a verse that the other book lacks")
            continue
        (book, chapter), first, last = own[0].chapter, own[0].first, own[-1].last
        reference = f"{book} {chapter}:{first}" + (f"-{last}" if last > first else "")
        text, translation = (" ".join(verse.text for verse in half) for half in (own, translated))
        file.add_sentence(own[0].line, text, translation, section=reference)


def _verses(file: SourceFile) -> list[_Verse]:
    preamble, *parts = _MARKER.split(file.text)
    verses: list[_Verse] = []
    book, chapter, line = "", 0, preamble.count("\n") + 1
    aside, in_verse, in_heading = "", False, False
    for marker, text in zip(parts[::2], parts[1::2], strict=True):
        start, line = line, line + text.count("\n")
        if marker in ("c", "v"):
            if not (numbers := _NUMBERS.match(text)):
                raise file.error(f"\\{marker} has no number. Add it.", start)
            aside, in_verse, in_heading, text = "", marker == "v", False, text[numbers.end() :]
            if in_verse:
                verses.append(_Verse((book, chapter), int(numbers[1]), int(numbers[2] or numbers[1]), start))
            else:
                chapter = int(numbers[1])
        elif marker == "id":
            book, in_verse = text.strip()[:3].upper(), False
        elif marker in _ASIDES or marker == "esb":
            aside = aside or ("esbe" if marker == "esb" else f"{marker}*")
        elif marker == aside:
            aside = ""
        elif _NOT_VERSE.fullmatch(marker) or _PARAGRAPH.fullmatch(marker):
            in_heading = not _PARAGRAPH.fullmatch(marker)
        elif not marker.endswith("*"):
            # The space after an opening marker is part of it, and attributes follow a bar.
            text = text.removeprefix(" ").partition("|")[0]
        if in_verse and not (aside or in_heading):
            verses[-1].text += text.replace("~", " ").replace("//", " ")
    return verses


def _aligned(*books: Sequence[_Verse]) -> Iterator[tuple[list[_Verse], list[_Verse]]]:
    """The verses of each book that cover the same stretch: a bridge in one gathers single verses of the other."""
    group: tuple[list[_Verse], list[_Verse]] = [], []
    end = None
    for side, verse in sorted(
        ((side, verse) for side, book in enumerate(books) for verse in book), key=lambda v: (v[1].chapter, v[1].first)
    ):
        if end and (verse.chapter, verse.first) > end:
            yield group
            group = [], []
        group[side].append(verse)
        end = max(end or (verse.chapter, 0), (verse.chapter, verse.last))
    if end:
        yield group
