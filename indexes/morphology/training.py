"""Learning a language's morphemes from interlinear lines, a dictionary, or word forms alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from glossator.indexes.morphology.allomorphs import surface_pieces
from glossator.indexes.morphology.analysis import Morpheme
from glossator.indexes.morphology.bigrams import links
from glossator.indexes.morphology.headwords import listed_morphs
from glossator.indexes.morphology.induction import induce_segmentations
from glossator.indexes.morphology.interlinear import glossed_words, unbroken
from glossator.indexes.morphology.morphs import (
    LONGEST_WORD,
    MORPHS_FILE,
    SURFACES_FILE,
    UNKNOWN_STEM,
    WORD_EDGE,
    WORDS_FILE,
    Link,
    Morph,
    Slot,
)
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Entry, Sentence
from glossator.indexes.spelling import Spelling
from glossator.indexes.table import write_table

_LISTED_WEIGHT = 0.2
_UNKNOWN_SHARE = 0.1
_ENOUGH_AFFIXES = 20
_MOST_INDUCED_WORDS = 60_000


class Inventory:
    """The morphs found so far, the ways each is spelt, and the words they were seen in."""

    def __init__(self) -> None:
        self.spellings: dict[Morph, dict[str, float]] = defaultdict(dict)
        self.listed: dict[str, list[Morph]] = defaultdict(list)
        self.words: list[Sequence[Morph]] = []

    def add(self, morph: Morph, surface: str, weight: float) -> None:
        spellings = self.spellings[morph]
        spellings[surface] = spellings.get(surface, 0.0) + weight

    def add_word(self, morphs: Sequence[Morph], pieces: Iterable[str]) -> None:
        self.words.append(morphs)
        for morph, piece in zip(morphs, pieces, strict=True):
            self.add(morph, piece, 1.0)


def train_analyser(
    folder: Path,
    sentences: Sequence[Sentence],
    entries: Sequence[Entry],
    spelling: Spelling,
    progress: Progress = silent,
) -> None:
    """Write into `folder` what `Analyser` reads."""
    attested = Counter(word for sentence in progress(sentences, "Words") for word in glossed_words(sentence, spelling))
    inventory = Inventory()
    # Each distinct word counts once: unseen words are built like rare ones, not like frequent ones.
    for word, morphemes in attested:
        if len(morphemes) <= len(word) <= LONGEST_WORD:
            inventory.add_word(_slotted(morphemes), surface_pieces(word, [morpheme.form for morpheme in morphemes]))
    for entry in progress(entries, "Stems and affixes"):
        for surface, morph, weight in listed_morphs(entry, spelling):
            inventory.add(morph, surface, _LISTED_WEIGHT * weight)
            if morph.slot is Slot.STEM:
                inventory.listed[surface].append(morph)
    if sum(morph.slot is not Slot.STEM for morph in inventory.spellings) < _ENOUGH_AFFIXES:
        _induce(inventory, sentences, spelling)
    write_table(folder / WORDS_FILE, _readings(attested).items())
    _write_model(folder, inventory)


def _slotted(morphemes: Sequence[Morpheme]) -> list[Morph]:
    morphs, affix_slot = [], Slot.PREFIX
    for morpheme in morphemes:
        morphs.append(Morph(morpheme.form, morpheme.gloss, Slot.STEM if morpheme.is_stem else affix_slot))
        if morpheme.is_stem:
            affix_slot = Slot.SUFFIX
    return morphs


def _induce(inventory: Inventory, sentences: Sequence[Sentence], spelling: Spelling) -> None:
    """Add the affixes that word forms suggest, keeping the glosses of morphs that are already known."""
    known = {
        (surface, morph.slot): morph
        for morph, surfaces in reversed(inventory.spellings.items())
        for surface in surfaces
    }
    counts = Counter(key for sentence in sentences for key in spelling.keys(sentence.text))
    words = [*(unbroken(word) for word, _ in counts.most_common(_MOST_INDUCED_WORDS)), *inventory.listed]
    usable = dict.fromkeys(word for word in words if len(word) <= LONGEST_WORD and not word[0].isdigit())
    for morphs in induce_segmentations(usable):
        inventory.add_word(
            [known.get((morph.form, morph.slot), morph) for morph in morphs], [morph.form for morph in morphs]
        )


def _readings(attested: Counter[tuple[str, tuple[Morpheme, ...]]]) -> dict[str, list[object]]:
    """Each word's analyses with their counts. One that lacks glosses is left to the model, which may supply them."""
    readings: dict[str, list[object]] = defaultdict(list)
    for (word, morphemes), count in attested.most_common():
        if any(morpheme.gloss for morpheme in morphemes):
            readings[word].append((morphemes, count))
    return readings


def _write_model(folder: Path, inventory: Inventory) -> None:
    seen = {morph: sum(spellings.values()) for morph, spellings in inventory.spellings.items()}
    stems = sum(weight for morph, weight in seen.items() if morph.slot is Slot.STEM)
    weights = {WORD_EDGE: 1.0, UNKNOWN_STEM: 1.0 + _UNKNOWN_SHARE * stems, **seen}
    write_table(folder / MORPHS_FILE, _without_repeats(links(weights, inventory.words)))
    surfaces: dict[str, list[tuple[int, float, bool]]] = defaultdict(list)
    for number, morph in enumerate(weights):
        for surface, weight in inventory.spellings.get(morph, {}).items():
            surfaces[surface].append((number, weight / weights[morph], morph in inventory.listed.get(surface, ())))
    write_table(folder / SURFACES_FILE, surfaces.items())


def _without_repeats(found: Iterable[Link]) -> Iterator[tuple[int, list[object]]]:
    for number, link in enumerate(found):
        yield number, list(link._replace(after_kind={}) if link.slot is Slot.STEM and link.form else link)
