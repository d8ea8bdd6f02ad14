"""How morphemes are spelt inside words, where that differs from their underlying forms."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein


def surface_pieces(word: str, forms: Sequence[str]) -> list[str]:
    """Cut a written word into one piece, of a letter or more, for each of its underlying forms."""
    underlying = "".join(forms)
    if word == underlying:
        return list(forms)
    places = {}
    for _, start, end, written_start, written_end in Levenshtein.opcodes(underlying, word):
        for place in range(start, end):
            places[place] = min(written_start + place - start, written_end)
    cuts = [0]
    for number, boundary in enumerate(accumulate(map(len, forms[:-1])), start=1):
        cuts.append(min(max(places[boundary], cuts[-1] + 1), len(word) - len(forms) + number))
    return [word[start:end] for start, end in pairwise([*cuts, len(word)])]
