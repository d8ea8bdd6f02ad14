"""How morphemes are spelt inside words, where that differs from their underlying forms."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from glossator.indexes.morphology.morphs import Morph, Slot

_FEWEST_EXAMPLES = 3
_SHORTEST_STEM = 3


def surface_pieces(word: str, forms: Sequence[str]) -> list[str]:
    """Cut a written word into one piece, of a letter or more, for each of its underlying forms."""
    underlying = "".join(forms)
    if word == underlying:
        return list(forms)
    places = {}
    for _, start, end, written_start, written_end in Levenshtein.opcodes(underlying, word).as_list():
        for place in range(start, end):
            places[place] = min(written_start + place - start, written_end)
    cuts = [0]
    for number, boundary in enumerate(accumulate(map(len, forms[:-1])), start=1):
        cuts.append(min(max(places[boundary], cuts[-1] + 1), len(word) - len(forms) + number))
    return [word[start:end] for start, end in pairwise([*cuts, len(word)])]


def likely_allomorphs(weights: Mapping[Morph, float], words: Sequence[Sequence[Morph]]) -> dict[Morph, float]:
    """Weighted spellings that stems may have, by analogy with others whose last letter changes or drops."""
    seen = dict.fromkeys(morph for word in words for morph in word if _can_alternate(morph))
    last_letters = Counter(morph.form[-1] for morph in seen)
    changes: dict[str, Counter[str]] = defaultdict(Counter)
    for surface, form, _, _ in seen:
        if surface != form and surface.startswith(form[:-1]):
            changes[form[-1]][surface[len(form) - 1 :]] += 1
    return {
        morph._replace(surface=morph.form[:-1] + ending): min(weight, 1.0) * count / last_letters[morph.form[-1]]
        for morph, weight in weights.items()
        if _can_alternate(morph) and morph.surface == morph.form
        for ending, count in changes[morph.form[-1]].items()
        if count >= _FEWEST_EXAMPLES
    }


def _can_alternate(morph: Morph) -> bool:
    return morph.slot is Slot.STEM and len(morph.form) >= _SHORTEST_STEM
