"""Finding affixes from word forms alone: an affix turns words into other words more often than chance would."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from glossator.indexes.morphology.morphs import Morph, Slot

_SHORTEST_STEM = 3
_LONGEST_AFFIX = 6
_FEWEST_STEMS = 4
# How an affix must compare with the average cut, real affixes included. More is asked of a prefix, because words
# that merely rhyme are common, and a false prefix hides the stem.
_LEAST_LIFT = {Slot.PREFIX: 1.25, Slot.SUFFIX: 0.7}
_STANDARD_ERRORS = 2.5
# Shares of the words with an affix that are still words without it.
_SURE, _CERTAIN = 0.5, 0.8
# A word far more frequent than its supposed base only looks like it.
_MOST_TIMES_BASE = 20

Affix = tuple[str, Slot]


def induce_segmentations(words: Counter[str], stems: Collection[str]) -> Iterator[Sequence[Morph]]:
    """Cut each of the distinct words into a stem and affixes, none of them glossed. Known `stems` stay whole."""
    reliability = _affixes(words, Slot.PREFIX) | _affixes(words, Slot.SUFFIX)
    bases = {*words, *stems, *_bound_stems(words, reliability)}

    def segment(word: str) -> list[Morph]:
        options = [
            (base in stems, base in words, base in bases, reliability[affix] / len(affix[0]), affix, base)
            for affix, base in _known_cuts(word, reliability)
            if (base in bases or reliability[affix] >= _SURE) and words[word] <= _MOST_TIMES_BASE * (words[base] + 1)
        ]
        if word in stems or not options:
            return [Morph(word, word, "", Slot.STEM)]
        *_, (form, slot), base = max(options)
        added = Morph(form, form, "", slot)
        return [added, *segment(base)] if slot is Slot.PREFIX else [*segment(base), added]

    return map(segment, words)


def _cuts(word: str, slot: Slot) -> list[tuple[str, str]]:
    """Each affix that the word might have, with what would be left."""
    sizes = range(1, min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1)
    if slot is Slot.PREFIX:
        return [(word[:size], word[size:]) for size in sizes]
    return [(word[-size:], word[:-size]) for size in sizes]


def _known_cuts(word: str, affixes: Collection[Affix]) -> list[tuple[Affix, str]]:
    slots = (Slot.PREFIX, Slot.SUFFIX)
    return [((form, slot), base) for slot in slots for form, base in _cuts(word, slot) if (form, slot) in affixes]


def _affixes(words: Collection[str], slot: Slot) -> dict[Affix, float]:
    """The credible affixes, each with how often cutting it off leaves a word."""
    cuts = [cut for word in words for cut in _cuts(word, slot)]
    found = [cut for cut in cuts if cut[1] in words]
    tried_lengths, found_lengths = (Counter(len(base) for _, base in some) for some in (cuts, found))
    tries, hits = (Counter(form for form, _ in some) for some in (cuts, found))
    expected = {form: 0.0 for form, count in hits.items() if count >= _FEWEST_STEMS}
    for form, base in cuts:
        if form in expected:
            expected[form] += _LEAST_LIFT[slot] * found_lengths[len(base)] / tried_lengths[len(base)]
    return {
        (form, slot): hits[form] / (tries[form] + _FEWEST_STEMS)
        for form, by_chance in expected.items()
        if hits[form] >= min(by_chance + _STANDARD_ERRORS * hits[form] ** 0.5, _CERTAIN * (tries[form] + _FEWEST_STEMS))
    }


def _bound_stems(words: Collection[str], affixes: Collection[Affix]) -> list[str]:
    """What is never a word alone, but takes affixes that begin differently."""
    joins = defaultdict(set)
    for word in words:
        for (form, slot), base in _known_cuts(word, affixes):
            joins[base].add((form[-1] if slot is Slot.PREFIX else form[0], slot))
    return [base for base, letters in joins.items() if len(letters) > 1]
