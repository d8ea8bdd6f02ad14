"""The stems and affixes that a dictionary lists."""

from collections.abc import Iterator

import regex

from glossator.indexes.morphology.interlinear import unbroken
from glossator.indexes.morphology.morphs import Morph, Slot
from glossator.indexes.records import Entry
from glossator.indexes.spelling import Spelling

_ASIDE = regex.compile(r"\([^()]*\)")
_FIRST_MEANING = regex.compile(r"[^;,]*\w[^;,]*")
_GLOSS_WORD = regex.compile(r"[^\s\-=.\[\]]+")
_LONGEST_GLOSS = 4
_JOINS = ("-", "=")


def listed_morphs(entry: Entry, spelling: Spelling) -> Iterator[tuple[str, Morph, float]]:
    """Each way that an entry of one word is written, in each sense, with a weight that favours the first ones."""
    form = _one_word(entry.headword, spelling)
    if not form:
        return
    written = dict.fromkeys([form, *(_one_word(variant, spelling) for variant in entry.variants)])
    for rank, sense in enumerate(entry.senses, start=1):
        morph = Morph(form, _short(sense.gloss), _slot(entry.headword))
        for surface in filter(None, written):
            yield unbroken(surface), morph, (1.0 if surface == form else 0.5) / rank**2


def _one_word(headword: str, spelling: Spelling) -> str:
    keys = spelling.keys(headword)
    return "".join(keys) if len(headword.split()) == 1 else ""


def _slot(headword: str) -> Slot:
    if headword.startswith(_JOINS):
        return Slot.SUFFIX
    return Slot.PREFIX if headword.endswith(_JOINS) else Slot.STEM


def _short(meaning: str) -> str:
    """A meaning as a gloss line would have it: `climb up (a tree); mount` becomes `climb.up`."""
    first = _FIRST_MEANING.search(_ASIDE.sub("", meaning))
    words = _GLOSS_WORD.findall(first[0] if first else meaning)
    return ".".join(words[:_LONGEST_GLOSS]) + "…" * (len(words) > _LONGEST_GLOSS)
