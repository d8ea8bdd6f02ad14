"""What the analyser learns about a morpheme, and how likely one is to follow another."""

from enum import IntEnum
from typing import NamedTuple

WORDS_FILE = "words.sqlite"
MORPHS_FILE = "morphs.sqlite"
SURFACES_FILE = "surfaces.sqlite"
LONGEST_WORD = 48


class Slot(IntEnum):
    """Where in a word a morpheme stands. `EDGE` is the beginning or end of the word."""

    EDGE = 0
    PREFIX = 1
    STEM = 2
    SUFFIX = 3


class Morph(NamedTuple):
    """A morpheme in one sense and one slot."""

    form: str
    gloss: str
    slot: Slot


WORD_EDGE = Morph("", "", Slot.EDGE)
UNKNOWN_STEM = Morph("", "", Slot.STEM)


class Link(NamedTuple):
    """A morph's place in a bigram model, interpolated with one of kinds and then with one of slots.

    All stems are of one kind, so that a stem never seen in use takes the affixes that other stems do. Each `after`
    holds the weighted chance of this morph after another; each `rest` is the weight that this morph, when it stands
    first, leaves to the coarser model.
    """

    form: str
    gloss: str
    slot: int
    name: str
    kind: str
    share_of_kind: float
    after_morph: dict[str, float]
    after_kind: dict[str, float]
    after_slot: list[float]
    morph_rest: float
    kind_rest: float

    def chance_after(self, last: "Link") -> float:
        by_kind = self.after_kind.get(last.kind, 0.0) + last.kind_rest * self.after_slot[last.slot]
        return self.after_morph.get(last.name, 0.0) + last.morph_rest * by_kind * self.share_of_kind
