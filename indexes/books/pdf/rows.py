"""Glyphs put together into words and rows by where they stand, since a PDF may store them in any order."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from glossator.indexes.books.lines import styled
from glossator.indexes.books.pdf.glyphs import Font, Glyph

# Distances are in ems.
_SPACE = 0.14
_CELL_GAP = 0.9
_SAME_ROW = 0.5
_NEW_COLUMN = 12
# Older TeX prints an accent as a character of its own, over the letter.
_ACCENTS = dict(zip("´`ˆ˜¯˘˙¨˚ˇ¸", "\u0301\u0300\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u0327", strict=True))


@dataclass(slots=True)
class Word:
    text: str
    left: float
    opens_cell: bool
    font: Font


@dataclass(slots=True)
class Row:
    """`font` is that of most of its characters."""

    words: list[Word]
    right: float
    baseline: float
    font: Font

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def text(self) -> str:
        return "".join(("\t" if word.opens_cell else " ") + word.text for word in self.words)[1:]


def rows_of(glyphs: Sequence[Glyph]) -> list[Row]:
    rows = (_row(line) for column in _columns(glyphs) for line in _lines(column))
    return [row for row in rows if row.words]


def _columns(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Cut the page where the text turns, or leaps far up to start a column to the right of all so far."""
    for _, run in groupby(glyphs, lambda glyph: glyph.font.turn):
        column: list[Glyph] = []
        for glyph in run:
            leaps = column and glyph.baseline - column[-1].baseline > _NEW_COLUMN * glyph.font.size
            if leaps and glyph.left > sorted(earlier.right for earlier in column)[len(column) * 9 // 10]:
                yield column
                column = []
            column.append(glyph)
        yield column


def _lines(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    """Group by baseline. Raised and lowered characters join the nearest fuller line."""
    baselines: dict[int, list[Glyph]] = {}
    for glyph in glyphs:
        baselines.setdefault(round(glyph.baseline), []).append(glyph)
    lines: dict[int, list[Glyph]] = {}
    for height, group in sorted(baselines.items(), key=lambda item: -len(item[1])):
        nearest = min(lines, key=lambda other: abs(other - height), default=height)
        size = max(group[0].font.size, lines.get(nearest, group)[0].font.size)
        lines.setdefault(nearest if abs(nearest - height) <= _SAME_ROW * size else height, []).extend(group)
    return [lines[height] for height in sorted(lines, reverse=True)]


def _row(glyphs: list[Glyph]) -> Row:
    font = Counter(glyph.font for glyph in glyphs).most_common(1)[0][0]
    baseline = next(glyph.baseline for glyph in glyphs if glyph.font == font)
    letters = _with_accents(sorted(glyphs, key=lambda glyph: glyph.left))
    words: list[list[Glyph]] = []
    gaps = []
    for glyph in letters:
        before = words[-1][-1] if words else None
        gap = (glyph.left - before.right) / font.size if before else _CELL_GAP
        if not before or gap > _SPACE or (glyph.after_space and glyph.order == before.order + 1 and gap > -_SPACE):
            words.append([])
            gaps.append(gap)
        words[-1].append(glyph)
    # Once a row is known to have cells, a narrower gap is one too.
    cell_gap = _CELL_GAP * (0.6 if max(gaps[2:], default=0) > _CELL_GAP else 1)
    spelt = [
        Word(_spelt(word, font, baseline), word[0].left, gap > cell_gap, word[0].font)
        for word, gap in zip(words, gaps, strict=True)
    ]
    return Row([word for word in spelt if word.text], letters[-1].right if letters else 0, baseline, font)


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    """Join each accent to the letter that it is drawn over."""
    marks = [g for g in glyphs if not g.text.isascii() and (g.text in _ACCENTS or unicodedata.combining(g.text[0]))]
    taken = {mark.order for mark in marks}
    letters = [glyph for glyph in glyphs if glyph.order not in taken]
    for mark in marks:
        middle = mark.right - mark.width / 2 - 0.05 * mark.font.size
        if base := next((letter for letter in reversed(letters) if letter.left < middle), None):
            base.text = base.text.replace("ı", "i") + _ACCENTS.get(mark.text, mark.text)
    return letters


def _spelt(word: list[Glyph], font: Font, baseline: float) -> str:
    """The word with its styles, less any footnote mark after its punctuation."""

    def style(glyph: Glyph) -> tuple[bool, bool]:
        return glyph.font.italic, glyph.font.size < font.size and glyph.baseline < baseline - 0.08 * font.size

    end = len(word)
    while end and word[end - 1].text.isdigit() and word[end - 1].baseline > baseline + 0.2 * font.size:
        end -= 1
    # Straight after a letter, a raised digit may be a tone.
    kept = word if end and word[end - 1].text[0].isalpha() else word[:end]
    return "".join(
        styled("".join(glyph.text for glyph in run), italic=italic, subscript=subscript)
        for (italic, subscript), run in groupby(kept, style)
    )
