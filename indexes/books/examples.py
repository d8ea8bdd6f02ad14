"""Finding the translated examples among a book's lines, whichever format they came from.

An example is found from its end: a translation, and above it glossed lines, a number, or both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

import regex

from glossator.indexes.books import interlinear, translations
from glossator.indexes.books.lines import END_ITALIC, ITALIC, Kind, Line, italics, plain

NUMBER = regex.compile(
    rf"[\s{ITALIC}]*(?:\(\d{{1,4}}(?:[-.:]\d{{1,3}})*[a-z]{{0,4}}['′’]?\)(?![.,;:)–])|\([a-z]\)(?=[\s{END_ITALIC}])|(?:\d{{1,3}}|[a-z])[.)](?=[\s{END_ITALIC}]|$))"
    rf"{END_ITALIC}?(?:\s+\(?[a-z][.)](?=\s|$))?\s*"
)
_BEFORE_QUOTE = regex.compile(
    rf"(?:(?<=[.!?{END_ITALIC}])\s++(?:[-–—:=] )?|(?<=\S)(?: ?\t|  )\s*+)(?={ITALIC}?[‘“\"'«„])"
)
_TRANSCRIPTION = regex.compile(r"\[.*\]|/.*/")
_CLEAR_GLOSS = regex.compile(r"\p{Ll}{2}[-=.]\p{Lu}{2}|\p{Lu}{2}[-=]\p{Ll}{2}")
_DERIVATION = regex.compile(r" [<>→←–~] ")
_LONGEST_EXAMPLE = 120  # lines
_LONGEST_TRANSLATION = 8
_MOST_TRANSLATIONS = 6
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


def unnumbered(line: Line) -> str:
    number = NUMBER.match(line.text) if _is_numbered(line) else None
    if not number:
        return line.text
    return (ITALIC if ITALIC in number[0] and END_ITALIC not in number[0] else "") + line.text[number.end() :]


def _is_numbered(line: Line) -> bool:
    return not (line.kind is Kind.TIER and line.level) and NUMBER.match(line.text) is not None


def _translated_at(lines: Sequence[Line], position: int, floor: int) -> Example | None:
    if position == floor or not _starts_translation(lines, position, floor):
        return None
    reach = range(position - 1, max(floor, position - _LONGEST_EXAMPLE) - 1, -1)
    top = next((n for n in reach if _is_numbered(lines[n]) or _opens_example(lines[n])), reach[-1])
    example = Example(position, position, translated_from=position)
    numbered = _is_numbered(lines[top]) or _opens_example(lines[top])
    _read_glossed(example, lines, top, numbered)
    if not example.glossed and not _read_unglossed(example, lines, top, numbered):
        return None
    _read_translations(example, lines)
    if not _is_credible(example, lines, numbered and example.start - top <= 2):
        return None
    # A title may stand between the number and the example.
    if numbered and (example.start - top <= 2 or lines[top].kind is not Kind.PROSE):
        example.start = top
    return example


def _is_credible(example: Example, lines: Sequence[Line], numbered: bool) -> bool:
    """Prose and tables line up by chance now and then, so they need a clean quotation, a number or a clear gloss."""
    kind = lines[example.translated_from].kind
    if (is_complete := translations.is_complete(example.translations[0])) or not example.glossed:
        return is_complete
    if kind is Kind.TRANSLATION:
        return True
    is_clear = lines[example.start].opens and any(_CLEAR_GLOSS.search(gloss) for _, gloss in example.glossed)
    return kind is not Kind.ROW and (numbered or is_clear)


def _opens_example(line: Line) -> bool:
    return line.opens and line.kind in (Kind.EXAMPLE, Kind.TIER)


def _starts_translation(lines: Sequence[Line], position: int, floor: int) -> bool:
    line, above = lines[position], lines[position - 1]
    if line.kind is Kind.TIER or _is_numbered(line):
        return False
    if line.kind is Kind.TRANSLATION and above.kind is Kind.TIER:
        return True
    follows_gloss = above.kind is Kind.TIER or (position - 2 >= floor and _is_glossed(lines, position - 2))
    if translations.opens_quote(line.text):
        # Reported speech opens with a quotation mark too, but has glossed lines below it.
        return not _is_glossed(lines, position) and (follows_gloss or not _has_gloss_below(lines, position))
    # With no quotation marks, only the gloss above gives a translation away.
    is_attached = not line.opens or (above.opens and len(line.text) < 2 * len(above.text) + 20)
    if line.kind is not Kind.PROSE or not follows_gloss or not is_attached or _is_glossed(lines, position):
        return False
    quoted_below = any(translations.opens_quote(below.text) for below in _rest_of_example(lines, position))
    return not quoted_below and not _has_gloss_below(lines, position) and not interlinear.labels_in(line.text)


def _is_glossed(lines: Sequence[Line], position: int) -> bool:
    if position + 1 >= len(lines) or _is_numbered(below := lines[position + 1]) or below.kind is Kind.HEADING:
        return False
    return interlinear.is_glossed_by(unnumbered(lines[position]), below.text)


def _rest_of_example(lines: Sequence[Line], position: int) -> list[Line]:
    """The next few lines, as far as they could be part of the same example."""
    below = lines[position + 1 : position + 4]
    return list(takewhile(lambda line: not _is_numbered(line) and line.opens <= lines[position].opens, below))


def _has_gloss_below(lines: Sequence[Line], position: int) -> bool:
    below = enumerate(_rest_of_example(lines, position), position + 1)
    return any(line.kind is Kind.TIER or (n == position + 1 and _is_glossed(lines, n)) for n, line in below)


def _read_translations(example: Example, lines: Sequence[Line]) -> None:
    for _ in range(_MOST_TRANSLATIONS):
        first = example.end
        end = first + 1
        while end < min(len(lines), first + _LONGEST_TRANSLATION) and _runs_on(lines[first:end], lines[end]):
            end += 1
        example.translations.append(" ".join(line.text for line in lines[first:end]))
        example.end = end
        if end == len(lines) or not _is_another_translation(lines, end):
            return


def _runs_on(translation: Sequence[Line], line: Line) -> bool:
    if line.kind in (Kind.HEADING, Kind.TIER) or _is_numbered(line):
        return False
    text = " ".join(part.text for part in translation)
    if line.opens:
        is_unclosed = translations.opens_quote(text) and not translations.is_complete(text)
        return is_unclosed and "‘" not in line.text and plain(line.text).endswith(("’", "’."))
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
    if line.kind is Kind.TRANSLATION:
        return True
    is_apart = line.opens and not translations.is_complete(line.text)
    return not (is_apart or _opens_example(line) or _is_glossed(lines, position) or _has_gloss_below(lines, position))


def _read_glossed(example: Example, lines: Sequence[Line], top: int, numbered: bool) -> None:
    """Walk up through morphemes and their glosses. A long example wraps into several rows, each perhaps of three."""
    texts = {n: unnumbered(lines[n]) for n in range(top, example.translated_from)}
    others: list[int] = []
    position = example.translated_from - 1
    while position >= top and example.start - position <= _LONGEST_SURFACE:
        first = position - lines[position].level if lines[position].kind is Kind.TIER else position
        if first == position > top and example.start - position <= (2 if example.glossed else 1):
            first -= _is_pair(texts[first - 1], texts[first], example, may_lack_labels=numbered and not others)
        if top <= first < position:
            morphemes, gloss = (first + n for n in interlinear.roles([texts[n] for n in range(first, position + 1)]))
            example.glossed.insert(0, (texts[morphemes], texts[gloss]))
            example.start = first
            others[:0] = range(first, morphemes)
        else:
            others.insert(0, position)
        position = first - 1
    if count := interlinear.surface_lines([texts[n] for n in others], " ".join(line for line, _ in example.glossed)):
        example.surface = [texts[n] for n in others[-count:]]
        example.start = min(example.start, others[-count])


def _is_pair(morphemes: str, gloss: str, example: Example, may_lack_labels: bool) -> bool:
    if interlinear.is_glossed_by(morphemes, gloss):
        return True
    is_surface = interlinear.surface_lines([morphemes, gloss], " ".join(line for line, _ in example.glossed))
    return may_lack_labels and not is_surface and interlinear.may_be_glossed_by(morphemes, gloss)


def _read_unglossed(example: Example, lines: Sequence[Line], top: int, numbered: bool) -> bool:
    """With no gloss, an example is a numbered or wholly italic line over nothing but a quotation."""
    above = example.translated_from - 1
    text = unnumbered(lines[above])
    if lines[above].kind is Kind.ROW or _DERIVATION.search(plain(text)):
        return False
    is_title = plain(text).endswith(":") or interlinear.labels_in(text)
    if _is_italic(text):
        while above > top and not lines[above].opens and _is_italic(unnumbered(lines[above - 1])):
            above -= 1
    elif not numbered or is_title or (above - top > 1 and not _TRANSCRIPTION.fullmatch(plain(text))):
        return False
    elif above > top and plain(text)[:1].islower() and lines[above].kind is Kind.PROSE:
        above = top
    example.start = above
    example.surface = [unnumbered(line) for line in lines[above : example.translated_from]]
    return True


def _is_italic(text: str) -> bool:
    return len("".join(italics(text))) > 0.7 * len(plain(text))


def _one_line(lines: Sequence[Line], position: int) -> Example | None:
    """A numbered sentence with its translation beside it. A single word is vocabulary, and stays in its passage."""
    line = lines[position]
    if line.kind is Kind.TIER or not _is_numbered(line) or _has_gloss_below(lines, position):
        return None
    text, *rest = _BEFORE_QUOTE.split(unnumbered(line), maxsplit=1)
    is_sentence = plain(text).endswith((".", "?", "!")) or (" " in plain(text) and _is_italic(text))
    if not rest or not is_sentence or "\t" in text.strip() or not translations.is_complete(rest[0]):
        return None
    return Example(position, position + 1, [text], [], rest, position + 1)
