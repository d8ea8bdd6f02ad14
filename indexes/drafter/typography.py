"""Giving a draft its capitals, and the punctuation that its side of the pack uses."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.tokens import detokenise, has_capital, is_copied, is_mark, mark

_STOPS = (".。।۔።", "?？؟፧", "!！")
_OPENING_QUOTES, _CLOSING_QUOTES = '"“«„「', '"”»」'
_COMMAS = ",，،、"
_HARDLY = 10
_INVERTED = {"?": "¿", "!": "¡"}
_FIRST_LETTER = regex.compile(r"\p{L}")


@dataclass(frozen=True)
class Habits:
    """How one side's sentences are written: their total length, and how often each mark occurs."""

    characters: int
    capitalises: bool
    marks: dict[str, int]

    @classmethod
    def of(cls, corpus: Corpus) -> "Habits":
        counted = list(zip(corpus.written, corpus.counts.tolist(), strict=True))
        return cls(
            characters=sum(len(token.strip()) * count for token, count in counted),
            capitalises=corpus.capitalises,
            marks={token.strip(): count for token, count in counted if count and is_mark(token)},
        )


def finish(source: Sequence[str], draft: Sequence[str], source_habits: Habits, habits: Habits) -> str:
    """Both lists of tokens have the same copied marks in the same order."""
    always = habits.capitalises and not source_habits.capitalises
    tokens: list[str] = []
    opens_sentence = True
    for (original, _), (words, closing) in zip(_stretches(source), _stretches(draft), strict=True):
        first = original[0] if original else ""
        if words and (has_capital(first) or (always and opens_sentence)):
            words[0] = _FIRST_LETTER.sub(lambda letter: letter[0].title(), words[0], count=1)
        tokens += [*words, *closing]
        opens_sentence = any(map(_ends_sentence, closing)) or (opens_sentence and not words)
    if habits.marks:
        tokens = _with_inverted_marks([_restyled(token, habits) for token in tokens], habits)
    return detokenise(tokens)


def _stretches(tokens: Sequence[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The tokens up to each copied mark, and that mark."""
    stretch: list[str] = []
    for token in tokens:
        if is_mark(token) and is_copied(token):
            yield stretch, [token]
            stretch = []
        else:
            stretch.append(token)
    yield stretch, []


def _is_wide(character: str) -> bool:
    """Whether this is a mark of Chinese or Japanese, which has its own room and takes no space."""
    return unicodedata.east_asian_width(character[0]) in ("W", "F")


def _ends_word(token: str) -> bool:
    """False for a mark inside `3.5` or an address."""
    return " " in token or _is_wide(token.strip())


def _ends_sentence(token: str) -> bool:
    character = token.strip()
    return is_mark(token) and character in "".join(_STOPS) and (character != "." or _ends_word(token))


def _restyled(token: str, habits: Habits) -> str:
    """A stop, comma or quotation mark that the target hardly uses becomes the one that it does."""
    if not is_mark(token):
        return token
    character = token.strip()
    quotes = _OPENING_QUOTES if token[1] == " " else _CLOSING_QUOTES
    family = next((family for family in (*_STOPS, _COMMAS, quotes) if character in family), [character])
    usual = max(family, key=lambda member: habits.marks.get(member, 0))
    if habits.marks.get(usual, 0) <= _HARDLY * habits.marks.get(character, 0):
        return token
    if family is quotes:
        return token.replace(character, usual)
    return mark(usual if _is_wide(usual) else f"{usual} ") if _ends_word(token) else token


def _with_inverted_marks(tokens: list[str], habits: Habits) -> list[str]:
    """Add Spanish's `¿` and `¡` where the target writes them, and drop them where it does not."""
    used = {end: start for end, start in _INVERTED.items() if 2 * habits.marks.get(start, 0) > habits.marks.get(end, 0)}
    unused = [start for end, start in _INVERTED.items() if end not in used]
    result: list[str] = []
    opening = 0
    for token in tokens:
        character = token.strip()
        if character in unused:
            continue
        result.append(token)
        if character in used and _ends_sentence(token) and all(used[character] not in own for own in result[opening:]):
            first_word = next((n for n in range(opening, len(result)) if not is_mark(result[n])), None)
            if first_word is not None:
                result.insert(first_word, mark(f" {used[character]}"))
        if _ends_sentence(token):
            opening = len(result)
    return result
