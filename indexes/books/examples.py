"""Finding the translated examples among a book's lines, whichever format they came from.

An example is found from its end: a translation, and above it glossed lines, a number, or both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import regex

from glossator.indexes.books import interlinear, translations
from glossator.indexes.books.lines import END_ITALIC, ITALIC, Kind, Line, italics, plain

NUMBER = regex.compile(
    rf"[\s{ITALIC}]*(?:\(\d{{1,4}}(?:[-.:]\d{{1,3}})*[a-z]{{0,4}}['′’]?\)|\([a-z]\)|(?:\d{{1,3}}|[a-z])[.)](?=\s|$))"
    rf"{END_ITALIC}?(?:\s+\(?[a-z][.)](?=\s|$))?\s*"
)
_SAME_LINE = regex.compile(
    rf"([^{translations.QUOTES}]*\w.*?)(?:(?<=[.!?{END_ITALIC}])\s+(?:[-–—:=] )?|\t\s*|  +)({ITALIC}?[‘“\"'«„].*)"
)
_LONGEST_EXAMPLE = 40  # lines
_LONGEST_TRANSLATION = 8
_LONGEST_SURFACE = 6
_LONGEST_LINE = 1500  # characters


@dataclass(slots=True)
class Example:
    """Lines `start` up to `end` of the book. `glossed` holds each morpheme line with its gloss line."""

    start: int
    end: int
    surface: list[str] = field(default_factory=list)
    glossed: list[tuple[str, str]] = field(default_factory=list)
    translations: list[str] = field(default_factory=list)
    translated_from: int = 0


def find_examples(lines: Sequence[Line]) -> Iterator[Example]:
    floor = position = 0
    while position < len(lines):
        line = lines[position]
        if line.kind is Kind.HEADING or len(line.text) > _LONGEST_LINE:
            floor = position + 1
        elif example := _translated_at(lines, position, floor) or _one_line(lines, position):
            yield example
            floor = example.end
        position = max(position + 1, floor)


def _unnumbered(line: Line) -> str:
    number = NUMBER.match(line.text)
    if not number or (line.kind is Kind.TIER and line.level):
        return line.text
    return (ITALIC if ITALIC in number[0] and END_ITALIC not in number[0] else "") + line.text[number.end() :]


def _is_numbered(line: Line) -> bool:
    return _unnumbered(line) != line.text


def _translated_at(lines: Sequence[Line], position: int, floor: int) -> Example | None:
    if position == floor or not _starts_translation(lines, position, floor):
        return None
    reach = range(position - 1, max(floor, position - _LONGEST_EXAMPLE) - 1, -1)
    top = next((n for n in reach if _is_numbered(lines[n]) or _opens_example(lines[n])), reach[-1])
    example = Example(position, position, translated_from=position)
    _read_translations(example, lines)
    numbered = _is_numbered(lines[top]) or _opens_example(lines[top])
    _read_glossed(example, lines, top, numbered)
    if not example.glossed and not _read_unglossed(example, lines, top, numbered):
        return None
    # A title may stand between the number and the example.
    if numbered and (example.start - top <= 2 or lines[top].kind is not Kind.PROSE):
        example.start = top
    return example


def _opens_example(line: Line) -> bool:
    return line.opens and line.kind in (Kind.EXAMPLE, Kind.TIER)


def _starts_translation(lines: Sequence[Line], position: int, floor: int) -> bool:
    line, above = lines[position], lines[position - 1]
    if line.kind is Kind.TIER or _is_numbered(line):
        return False
    if line.kind is Kind.TRANSLATION and above.kind is Kind.TIER:
        return True
    if translations.opens_quote(line.text):
        return not _is_glossed(lines, position)
    # With no quotation marks, only the gloss above gives a translation away.
    return (
        line.kind is Kind.PROSE
        and not line.opens
        and position - 2 >= floor
        and (above.level > 0 or _is_glossed(lines, position - 2))
        and not any(_continues_example(lines, n) for n in range(position, position + 3))
    )


def _is_glossed(lines: Sequence[Line], position: int) -> bool:
    if position + 1 >= len(lines) or _is_numbered(below := lines[position + 1]) or below.kind is Kind.HEADING:
        return False
    return interlinear.is_glossed_by(_unnumbered(lines[position]), below.text)


def _continues_example(lines: Sequence[Line], position: int, /) -> bool:
    if position >= len(lines) or any(_is_numbered(line) for line in lines[position - 1 : position + 1]):
        return False
    line = lines[position]
    return line.kind is Kind.TIER or translations.opens_quote(line.text) or _is_glossed(lines, position)


def _read_translations(example: Example, lines: Sequence[Line]) -> None:
    while True:
        first = example.end
        end = first + 1
        while end < min(len(lines), first + _LONGEST_TRANSLATION) and _runs_on(lines[first:end], lines[end]):
            end += 1
        example.translations.append(" ".join(line.text for line in lines[first:end]))
        example.end = end
        if end == len(lines) or not _is_another_translation(lines, end):
            return


def _runs_on(translation: Sequence[Line], line: Line) -> bool:
    if line.kind in (Kind.HEADING, Kind.TIER) or line.opens or _is_numbered(line):
        return False
    text = " ".join(part.text for part in translation)
    if not translations.opens_quote(text):
        return line.kind is Kind.PROSE and not plain(text).endswith((".", "?", "!", ")", "]"))
    parts = translations.split_quote(text)
    if parts is None:
        return not (line.kind is Kind.TRANSLATION and translations.opens_quote(line.text))
    if parts[1].count("(") > parts[1].count(")") or not translations.without_source(line.text):
        return True
    # What looked like the closing mark may have been an apostrophe, as in "the boys’ dog".
    return not translations.is_complete(text) and line.kind is Kind.PROSE


def _is_another_translation(lines: Sequence[Line], position: int) -> bool:
    line = lines[position]
    if line.kind in (Kind.HEADING, Kind.TIER) or not translations.opens_quote(line.text):
        return False
    return line.kind is Kind.TRANSLATION or not (_is_glossed(lines, position) or _opens_example(line))


def _read_glossed(example: Example, lines: Sequence[Line], top: int, numbered: bool) -> None:
    """Walk up through pairs of morphemes and gloss. A long example wraps into several, perhaps with surface lines."""
    texts = {n: _unnumbered(lines[n]) for n in range(top, example.translated_from)}
    others: list[int] = []
    position = example.translated_from - 1
    while position >= top and sum(n < example.start for n in others) < _LONGEST_SURFACE:
        near = example.start - position <= (2 if example.glossed else 1)
        if lines[position].kind is Kind.TIER and lines[position].level:
            tiers = range(max(top, position - lines[position].level), position + 1)
            gloss = max(reversed(tiers[1:]), key=lambda n: interlinear.labels_in(texts[n]), default=0)
        elif (
            near and position > top and _is_pair(texts[position - 1], texts[position], numbered and not others, example)
        ):
            tiers, gloss = range(position - 1, position + 1), position
        else:
            gloss = 0
        if gloss:
            example.glossed.insert(0, (texts[gloss - 1], texts[gloss]))
            example.start = tiers[0]
            others[:0] = range(tiers[0], gloss - 1)
            position = tiers[0] - 1
        else:
            others.insert(0, position)
            position -= 1
    candidates = [n for n in others if n < example.translated_from - 1]
    morphemes = " ".join(line for line, _ in example.glossed)
    if count := interlinear.surface_lines([texts[n] for n in candidates], morphemes):
        example.surface = [texts[n] for n in candidates[-count:]]
        example.start = min(example.start, candidates[-count])


def _is_pair(morphemes: str, gloss: str, in_example: bool, example: Example) -> bool:
    if interlinear.is_glossed_by(morphemes, gloss):
        return True
    return in_example and not example.glossed and interlinear.may_be_glossed_by(morphemes, gloss)


def _read_unglossed(example: Example, lines: Sequence[Line], top: int, numbered: bool) -> bool:
    """With no gloss, an example is a numbered or wholly italic line over nothing but a quotation."""
    above = example.translated_from - 1
    text = _unnumbered(lines[above])
    if not translations.is_complete(example.translations[0]) or lines[above].kind is Kind.ROW:
        return False
    if _is_italic(text):
        while above > top and not lines[above].opens and _is_italic(_unnumbered(lines[above - 1])):
            above -= 1
    elif not numbered or above - top > 1 or plain(text).endswith(":") or interlinear.labels_in(text):
        return False
    elif above > top and plain(text)[:1].islower() and lines[above].kind is Kind.PROSE:
        above = top
    example.start = above
    example.surface = [_unnumbered(line) for line in lines[above : example.translated_from]]
    return True


def _is_italic(text: str) -> bool:
    return len("".join(italics(text))) > 0.7 * len(plain(text))


def _one_line(lines: Sequence[Line], position: int) -> Example | None:
    """A numbered sentence with its translation beside it. A single word is vocabulary, and stays in its passage."""
    line = lines[position]
    if line.kind is Kind.TIER or not _is_numbered(line) or not (parts := _SAME_LINE.fullmatch(_unnumbered(line))):
        return None
    text = plain(parts[1])
    is_sentence = text.endswith((".", "?", "!")) or (" " in text and _is_italic(parts[1]))
    if not is_sentence or "\t" in parts[1].strip() or not translations.is_complete(parts[2]):
        return None
    return Example(position, position + 1, [parts[1]], [], [parts[2]], position + 1)
