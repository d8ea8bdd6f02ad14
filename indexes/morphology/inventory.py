"""The morphs of a language, gathered from analysed words and dictionary entries."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import regex

from glossator.indexes.morphology.interlinear import unbroken
from glossator.indexes.morphology.morphs import Morph, Slot
from glossator.indexes.records import Entry, Sense
from glossator.indexes.spelling import Spelling

_ASIDE = regex.compile(r"\([^()]*\)")
_FIRST_MEANING = regex.compile(r"[^;,]*\w[^;,]*")
_GLOSS_WORD = regex.compile(r"[^\s\-=.\[\]]+")
_AFFIX_LABEL = regex.compile(r"fi?[xj]|cl[ií]t|mark|^(?:pre|suf)f?\.?$", regex.IGNORECASE)
_LONGEST_GLOSS = 4
_JOINS = ("-", "=")
# Being listed counts for less than being seen in one word.
_LISTED_WEIGHT = 0.2


class Inventory:
    """`listed` holds the part of speech of each stem that is a headword or a variant of one."""

    def __init__(self) -> None:
        self.weights: dict[Morph, float] = defaultdict(float)
        self.words: list[Sequence[Morph]] = []
        self.listed: dict[Morph, str] = {}

    def add_word(self, morphs: Sequence[Morph]) -> None:
        self.words.append(morphs)
        for morph in morphs:
            self.weights[morph] += 1.0

    def add_entry(self, entry: Entry, spelling: Spelling) -> None:
        """Add each spelling of a one-word entry in each sense, favouring the headword and the first sense."""
        form = _one_word(entry.headword, spelling)
        if not form:
            return
        spellings = dict.fromkeys([form, *(_one_word(variant, spelling) for variant in entry.variants)])
        for rank, sense in enumerate(entry.senses, start=1):
            gloss = _short(sense.gloss)
            for written, slot in product(filter(None, spellings), _slots(entry.headword, sense)):
                morph = Morph(unbroken(written), form, gloss, slot)
                self.weights[morph] += _LISTED_WEIGHT / rank**2 / (1 if written == form else 2)
                if slot is Slot.STEM:
                    self.listed[morph] = sense.part_of_speech


def _one_word(headword: str, spelling: Spelling) -> str:
    """Nothing for a phrase or a circumfix, whose parts do not stand together."""
    keys = spelling.keys(headword)
    return keys[0] if len(keys) == 1 else ""


def _slots(headword: str, sense: Sense) -> list[Slot]:
    """Where a headword can stand. A hyphen marks an affix, but also a stem that needs one: `-kubwa` adj. big."""
    slots = [Slot.PREFIX] * headword.endswith(_JOINS) + [Slot.SUFFIX] * headword.startswith(_JOINS)
    is_word_class = bool(sense.part_of_speech) and not _AFFIX_LABEL.search(sense.part_of_speech)
    may_be_stem = is_word_class and "=" not in headword and not sense.gloss.isupper()
    return slots + [Slot.STEM] * (may_be_stem or not slots)


def _short(meaning: str) -> str:
    """A meaning as a gloss line would have it: `climb up (a tree); mount` becomes `climb.up`."""
    first = _FIRST_MEANING.search(_ASIDE.sub("", meaning))
    words = _GLOSS_WORD.findall(first[0] if first else meaning)
    return ".".join(words[:_LONGEST_GLOSS]) + "…" * (len(words) > _LONGEST_GLOSS)
