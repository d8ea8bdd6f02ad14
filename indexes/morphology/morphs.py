"""Morphs, and the model of which follow which, as training writes it and the analyser reads it."""

from enum import IntEnum
from typing import NamedTuple

WORDS_FILE = "words.sqlite"
MORPHS_FILE = "morphs.sqlite"
KINDS_FILE = "kinds.sqlite"
LONGEST_WORD = 48


class Slot(IntEnum):
    """Where in a word a morpheme stands. `EDGE` is the beginning or end of the word."""

    EDGE = 0
    PREFIX = 1
    STEM = 2
    SUFFIX = 3


class Morph(NamedTuple):
    """A morpheme in one spelling. The word's edge and unknown stems are the morphs with no surface."""

    surface: str
    form: str
    gloss: str
    slot: Slot

    @property
    def morpheme(self) -> tuple[str, str, Slot]:
        """What its allomorphs have in common."""
        return self.form, self.gloss, self.slot


WORD_EDGE = Morph("", "", "", Slot.EDGE)


class Step(NamedTuple):
    """A morph or a kind in a smoothed bigram model.

    `after` is its chance after each name that it was seen to follow. `rest` is the weight that it leaves, when it
    stands first, to the next coarser model: from morphs to kinds, and from kinds to slots.
    """

    name: str
    after: dict[str, float]
    rest: float


class Kind(NamedTuple):
    """An affix in all its spellings, or a class of stems that take the same affixes.

    `with_prefix` says how much likelier than chance a suffix is in a word that has each prefix.
    """

    step: Step
    slot: int
    after_slot: list[float]
    with_prefix: dict[str, float]


class Link(NamedTuple):
    """A morph's place in the model."""

    step: Step
    kind: Kind
    share_of_kind: float

    def chance_after(self, last: "Link") -> float:
        # Unpacking a named tuple takes several times as long as reading its fields.
        kind, last_step, last_kind = self.kind, last.step, last.kind
        by_slot = last_kind.step.rest * kind.after_slot[last_kind.slot]
        by_kind = kind.step.after.get(last_kind.step.name, 0.0) + by_slot
        return self.step.after.get(last_step.name, 0.0) + last_step.rest * by_kind * self.share_of_kind
