"""Finding affixes from word forms alone: an affix turns words into other words more often than chance would."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from glossator.indexes.morphology.morphs import Morph, Slot

_SHORTEST_STEM = 3
_LONGEST_AFFIX = 6
_FEWEST_STEMS = 4
_LEAST_LIFT = 1.5
_LEAST_RELIABILITY = 0.2


def induce_segmentations(words: Collection[str]) -> Iterator[tuple[Morph, ...]]:
    """Cut each of the distinct words into a stem and affixes, none of them glossed."""
    reliability = _affixes(words, Slot.PREFIX) | _affixes(words, Slot.SUFFIX)
    done: dict[str, tuple[Morph, ...]] = {}
    for word in sorted(words, key=len):
        options = [
            (reliability[affix, slot], affix, slot, base)
            for slot in (Slot.PREFIX, Slot.SUFFIX)
            for affix, base in _cuts(word, slot)
            if base in done and (affix, slot) in reliability
        ]
        if options:
            _, affix, slot, base = max(options)
            added = (Morph(affix, "", slot),)
            done[word] = added + done[base] if slot is Slot.PREFIX else done[base] + added
        else:
            done[word] = (Morph(word, "", Slot.STEM),)
        yield done[word]


def _cuts(word: str, slot: Slot) -> Iterable[tuple[str, str]]:
    """Each affix that the word might have, with what would be left."""
    sizes = range(1, min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1)
    if slot is Slot.PREFIX:
        return [(word[:size], word[size:]) for size in sizes]
    return [(word[-size:], word[:-size]) for size in sizes]


def _affixes(words: Collection[str], slot: Slot) -> dict[tuple[str, Slot], float]:
    """The credible affixes, each with how often cutting it off leaves a word."""
    cuts = [cut for word in words for cut in _cuts(word, slot)]
    found = [cut for cut in cuts if cut[1] in words]
    tried_lengths, found_lengths = (Counter(len(base) for _, base in some) for some in (cuts, found))
    tries, hits = (Counter(affix for affix, _ in some) for some in (cuts, found))
    expected = {affix: 0.0 for affix, count in hits.items() if count >= _FEWEST_STEMS}
    for affix, base in cuts:
        if affix in expected:
            expected[affix] += found_lengths[len(base)] / tried_lengths[len(base)]
    return {
        (affix, slot): hits[affix] / (tries[affix] + _FEWEST_STEMS)
        for affix, by_chance in expected.items()
        if hits[affix] >= max(_LEAST_LIFT * by_chance, _LEAST_RELIABILITY * tries[affix])
    }
