"""Learning a language's morphemes from interlinear lines, a dictionary, or word forms alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from glossator.indexes.morphology.allomorphs import likely_allomorphs, surface_pieces
from glossator.indexes.morphology.analysis import Morpheme
from glossator.indexes.morphology.bigrams import estimate
from glossator.indexes.morphology.classes import stem_classes
from glossator.indexes.morphology.induction import induce_segmentations
from glossator.indexes.morphology.interlinear import glossed_words, unbroken
from glossator.indexes.morphology.inventory import Inventory
from glossator.indexes.morphology.lattice import write_lattice
from glossator.indexes.morphology.morphs import LONGEST_WORD, WORD_EDGE, WORDS_FILE, Link, Morph, Slot
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Entry, Sentence
from glossator.indexes.spelling import Spelling
from glossator.indexes.table import write_table

_UNKNOWN_SHARE = 0.1
_ENOUGH_AFFIXES = 20
_FEWEST_HOSTS = 5
_MOST_INDUCED_WORDS = 50_000

Attested = Counter[tuple[str, tuple[Morpheme, ...]]]


def train_analyser(
    folder: Path,
    sentences: Sequence[Sentence],
    entries: Sequence[Entry],
    spelling: Spelling,
    progress: Progress = silent,
) -> None:
    """Write into `folder` what `Analyser` reads."""
    glossed = (
        word for sentence in progress(sentences, "Analysing words") for word in glossed_words(sentence, spelling)
    )
    attested = _with_clitics(Counter(glossed))
    inventory = Inventory()
    # Each distinct word counts once: unseen words are built like rare ones, not like frequent ones.
    for word, morphemes in attested:
        if len(morphemes) <= len(word) <= LONGEST_WORD:
            inventory.add_word(_morphs(word, morphemes))
    for entry in progress(entries, "Listing stems and affixes"):
        inventory.add_entry(entry, spelling)
    headwords = {morph: inventory.weights[morph] for morph in inventory.listed}
    for morph, weight in likely_allomorphs(inventory.weights, inventory.words).items():
        inventory.weights[morph] += weight
    if len({morph.morpheme for morph in inventory.weights if morph.slot is not Slot.STEM}) < _ENOUGH_AFFIXES:
        _induce(inventory, (key for sentence in sentences for key in spelling.keys(sentence.text)))
    write_table(folder / WORDS_FILE, _readings(attested).items())
    write_lattice(folder, _links(inventory), headwords)


def _with_clitics(attested: Attested) -> Attested:
    """A morpheme glossed like a stem (`and`, `also`) is a suffix after all if it nearly always follows one."""
    first: Counter[Morpheme] = Counter()
    later: Counter[Morpheme] = Counter()
    for _, morphemes in attested:
        stems = [morpheme for morpheme in morphemes if morpheme.is_stem]
        first.update(stems[:1])
        later.update(stems[1:])
    clitics = {one: replace(one, is_stem=False) for one, n in later.items() if n >= _FEWEST_HOSTS * (first[one] + 1)}
    revised: Attested = Counter()
    for (word, morphemes), count in attested.items():
        changed = tuple(clitics.get(morpheme, morpheme) for morpheme in morphemes)
        revised[word, changed if any(morpheme.is_stem for morpheme in changed) else morphemes] += count
    return revised


def _morphs(word: str, morphemes: Sequence[Morpheme]) -> list[Morph]:
    morphs, affix_slot = [], Slot.PREFIX
    for piece, morpheme in zip(surface_pieces(word, [one.form for one in morphemes]), morphemes, strict=True):
        morphs.append(Morph(piece, morpheme.form, morpheme.gloss, Slot.STEM if morpheme.is_stem else affix_slot))
        if morpheme.is_stem:
            affix_slot = Slot.SUFFIX
    return morphs


def _induce(inventory: Inventory, text: Iterable[str]) -> None:
    """Add the affixes that word forms suggest. A morph that is already known keeps its gloss, and is not cut up."""
    known: dict[tuple[str, Slot], Morph] = {}
    for morph in sorted(inventory.weights, key=lambda morph: -inventory.weights[morph]):
        known.setdefault((morph.surface, morph.slot), morph)
    counts = Counter(text)
    counts.update(morph.surface for morph in inventory.listed)
    frequent = counts.most_common(_MOST_INDUCED_WORDS)
    words = Counter(
        {unbroken(word): n for word, n in frequent[::-1] if len(word) <= LONGEST_WORD and not word.isdigit()}
    )
    for morphs in induce_segmentations(words, {surface for surface, slot in known if slot is Slot.STEM}):
        inventory.add_word([known.get((morph.surface, morph.slot), morph) for morph in morphs])


def _readings(attested: Attested) -> Mapping[str, object]:
    """Each word's analyses with their counts. One that lacks glosses is left to the model, which may supply them."""
    readings = defaultdict(list)
    for (word, morphemes), count in attested.most_common():
        if any(morpheme.gloss for morpheme in morphemes):
            readings[word].append((morphemes, count))
    return readings


def _links(inventory: Inventory) -> dict[Morph, Link]:
    """The model, with the word's edge first and an unknown stem of each class."""
    classes = stem_classes(inventory)
    weights = {WORD_EDGE: 1.0, **inventory.weights}
    stem_weight = sum(weights[stem] for stem in classes) / max(len(classes), 1)
    for number, size in Counter(classes.values()).items():
        unknown = Morph("", str(number), "", Slot.STEM)
        weights[unknown], classes[unknown] = _UNKNOWN_SHARE * stem_weight * size, number
    kinds: dict[object, str] = {}
    names = {morph: kinds.setdefault(classes.get(morph, morph.morpheme), str(len(kinds))) for morph in weights}
    return estimate(weights, names, inventory.words)
