"""A source line as the drafter sees it: units to translate, and text to pass through as it is."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from glossator.indexes.drafter.phrases import PhraseTable
from glossator.indexes.drafter.tokens import HYPHEN, has_capital, is_copied, is_mark, token_key
from glossator.indexes.drafter.units import Unit, units_of
from glossator.indexes.drafter.vocabulary import Vocabulary
from glossator.indexes.morphology import Analyser
from glossator.indexes.spelling import Spelling

_CACHED_WORDS = 30_000


class Piece(NamedTuple):
    """A unit and its share of its word's characters. `text` stands in for a word that has no translation of its own.

    If it `is_final`, as for a name, a number or a fixed translation, not even a longer phrase may replace it.
    """

    unit: Unit
    size: float
    text: str = ""
    is_final: bool = False


class PieceCutter:
    def __init__(self, spelling: Spelling, analyser: Analyser | None, vocabulary: Vocabulary, phrases: PhraseTable):
        self._spelling, self._analyser, self._vocabulary, self._phrases = spelling, analyser, vocabulary, phrases
        self._known_units = lru_cache(_CACHED_WORDS)(self._find_units)

    def cut(self, tokens: Sequence[str], fixed: Mapping[str, str]) -> list[Piece]:
        keys = [token_key(token, self._spelling) for token in tokens]
        names = _names(tokens)
        found = list(_with_fixed(tokens, keys, fixed))
        words = [self._pieces(tokens[n], keys[n], names[n], translation) for n, translation in found]
        pieces: list[Piece] = []
        for place, (n, _) in enumerate(found):
            # A comma or hyphen beside copied text belongs to it, as in Jean-Luc.
            if is_mark(tokens[n]) and any(word[0].text for word in words[max(place - 1, 0) : place + 2]):
                pieces.append(self._passed(keys[n], tokens[n], is_final=True))
            elif pieces and has_capital(pieces[-1].text) and has_capital(words[place][0].text):
                # The words of a name stay together.
                pieces.append(self._passed(keys[n], f"{pieces.pop().text} {words[place][0].text}", is_final=True))
            else:
                pieces += words[place]
        return pieces

    def _pieces(self, token: str, key: str, is_name: bool, translation: str) -> list[Piece]:
        if translation or is_copied(token):
            return [self._passed(key, translation or token, is_final=True)]
        units = self._known_units(key, is_name)
        return [Piece(unit, len(key) / len(units)) for unit in units] or [self._passed(key, token, is_final=is_name)]

    def _passed(self, key: str, text: str, is_final: bool) -> Piece:
        return Piece(units_of(key, self._analyser)[0], len(text.strip()), text, is_final)

    def _find_units(self, key: str, is_name: bool) -> tuple[Unit, ...]:
        """The word's own units if they can be translated, or else those of a word like it. A name has no likeness."""
        units = units_of(key, self._analyser)
        translatable = self._translatable(units)
        if translatable and (self._vocabulary.number(key) or (len(units) > 1 and not is_name)):
            return units
        if is_name:
            return ()
        if lookalike := self._vocabulary.lookalike(key):
            borrowed = units_of(token_key(lookalike, self._spelling), self._analyser)
            if self._translatable(borrowed):
                return borrowed
        return units if translatable else ()

    def _translatable(self, units: Sequence[Unit]) -> bool:
        covered = {start + n for start, length, _ in self._phrases.spans(units) for n in range(length)}
        return all(n in covered for n, unit in enumerate(units) if unit.is_stem)


def _names(tokens: Sequence[str]) -> list[bool]:
    """Which words look like names, or like amounts such as `10km`."""
    shouted = "".join(tokens).isupper()
    opens = [True, *(is_mark(token) and is_copied(token) for token in tokens)]
    return [
        token[0].isdecimal() or (has_capital(token) and not (shouted or opens[n])) for n, token in enumerate(tokens)
    ]


def _with_fixed(tokens: Sequence[str], keys: Sequence[str], fixed: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """Each token's position, with the longest fixed translation that starts at it; the rest of that is skipped."""
    longest = 2 * max((phrase.count(" ") + 1 for phrase in fixed), default=0)
    start = 0
    while start < len(tokens):
        translation, resume, words = "", start + 1, []
        for n in range(start, min(start + longest, len(tokens))):
            if tokens[n] != HYPHEN or n == start:
                words.append(keys[n])
                if found := fixed.get(" ".join(words), "").strip():
                    translation, resume = found, n + 1
        yield start, translation
        start = resume
