"""The pieces of words that are aligned and translated: the morphemes of an analysed word, or the whole word."""

from typing import NamedTuple

import regex

from glossator.indexes.drafter.glosses import plain_glosses
from glossator.indexes.drafter.rows import text_key
from glossator.indexes.morphology import Analyser, Morpheme
from glossator.indexes.spelling import fold

_STEM_LENGTH = 5
# Cutting at a length cannot bring short words together (ask, asked), so the usual pivots' endings go first.
_PIVOT_ENDING = regex.compile(r"(?<=...)(?:'s|ed|[aeo]s?|s)$|(?<=..)(?:ing|ie[sd]|y)$")


class Unit(NamedTuple):
    """Two hashes: `exact` is shared only by uses of one word, `general` by whatever has the same stem or gloss."""

    exact: int
    general: int
    is_stem: bool


def units_of(key: str, analyser: Analyser | None) -> tuple[Unit, ...]:
    """The units of a folded word. Only the language has an analyser."""
    analyses = analyser.analyse(key) if analyser else []
    if analyses:
        parts = [(_meaning(morpheme), morpheme.is_stem) for morpheme in analyses[0].morphemes]
    else:
        parts = [(key[:_STEM_LENGTH] if analyser else _pivot_stem(key), True)]
    return tuple(Unit(text_key(f"{key} {n}"), text_key(name), is_stem) for n, (name, is_stem) in enumerate(parts))


def _meaning(morpheme: Morpheme) -> str:
    """A stem glossed `eat` takes the name of the pivot word `eat`, and the aligner favours units of one name."""
    if not morpheme.is_stem:
        return f"-{morpheme.gloss or morpheme.form}"
    plain = plain_glosses(morpheme.gloss)
    if plain and " " not in plain[0]:
        return _pivot_stem(fold(plain[0]))
    return morpheme.gloss or morpheme.form[:_STEM_LENGTH]


def _pivot_stem(key: str) -> str:
    return _PIVOT_ENDING.sub("", key)[:_STEM_LENGTH]
