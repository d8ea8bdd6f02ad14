"""SLoW (Lu et al.): of the entries for a sentence's words, keep the rarest. With the paper's comparisons."""

import math
import random
from collections import Counter
from collections.abc import Sequence

from glossator.indexes.dictionary import entry_keys
from glossator.indexes.languages import has_frequencies, word_frequency
from glossator.indexes.lookup import Found, WordReport
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.basket import Basket, Query
from glossator.prompts.evidence import found_evidence
from glossator.prompts.parts_of_speech import part_of_speech
from glossator.prompts.request import Line
from glossator.prompts.selection.passages import add_passages

Candidate = tuple[WordReport, Found]

_DEFAULT_RATIO = 0.5
_MATCHING = ("exact", "lemma", "stem")


def select(query: Query, basket: Basket) -> None:
    for place, (line, reports) in enumerate(zip(query.lines, query.reports, strict=True)):
        for report, found in _chosen(query, line, full_dictionary(reports, query.method.matches)):
            basket.add(found_evidence(found, query.side, report.word), [place])
    add_passages(query, basket)


def full_dictionary(reports: Sequence[WordReport], most_a_word: int) -> list[Candidate]:
    """Every entry that a sentence's words match, each once."""
    candidates: dict[object, Candidate] = {}
    for report in reports:
        for found in [found for found in report.entries if found.how in _MATCHING][:most_a_word]:
            candidates.setdefault(found.entry, (report, found))
    return list(candidates.values())


def differing_entries(
    candidates: Sequence[Candidate], differing: frozenset[str], pack: Pack, side: Side
) -> list[Candidate]:
    """The entries for source words, or giving target words, that a baseline translation got wrong."""
    spelling = pack.spellings[side.other]
    return [
        (report, found)
        for report, found in candidates
        if not differing.isdisjoint([*report.key.split(), *entry_keys(found.entry, side.other, spelling)])
    ]


def _chosen(query: Query, line: Line, candidates: list[Candidate]) -> list[Candidate]:
    variant = query.method.variant
    if variant in ("vanilla", "full"):
        return candidates if variant == "full" else []
    differing = differing_entries(candidates, line.differing or frozenset(), query.pack, query.side)
    size = _size(query, line, len(candidates), len(differing))
    if variant.endswith("-frequency"):
        ranked = sorted(candidates, key=lambda c: (c[1].entry.model_made, _frequency(query, *c)))
        return ranked[:size] if variant == "low-frequency" else _commonest_like(query, ranked, ranked[:size])
    if query.method.needs_baseline:
        wanted = differing
    else:
        wanted = [c for c in candidates if _word_class(query, c) in variant.split("+")]
    # Too many are cut, and too few padded, at random.
    shuffled = random.Random(f"{query.method.seed} {line.source}").sample(candidates, len(candidates))
    return sorted(shuffled, key=lambda candidate: candidate not in wanted)[:size]


def _commonest_like(query: Query, candidates: list[Candidate], like: list[Candidate]) -> list[Candidate]:
    """The commonest entries, with as many of each part of speech as `like` has."""
    commonest = sorted(candidates, key=lambda c: (c[1].entry.model_made, -_frequency(query, *c)))
    counts = Counter(_word_class(query, candidate) for candidate in like)
    return [
        c for name, count in counts.items() for c in [c for c in commonest if _word_class(query, c) == name][:count]
    ]


def _word_class(query: Query, candidate: Candidate) -> str:
    return part_of_speech(candidate[1].entry, query.pack.manifest.pivot_code)


def _size(query: Query, line: Line, available: int, differing: int) -> int:
    method = query.method
    if method.count is not None:
        return method.count
    if method.ratio is not None:
        return math.ceil(available * method.ratio)
    if line.entry_count is not None:
        return line.entry_count
    if line.differing is not None:
        return differing
    return available if method.budget else math.ceil(available * _DEFAULT_RATIO)


def _frequency(query: Query, report: WordReport, found: Found) -> float:
    """How common the entry is on the pivot side: by wordfreq, or by the pack's sentences where wordfreq has none."""
    pack, code = query.pack, query.pack.manifest.pivot_code
    meanings = (
        [report.key] if query.side is Side.PIVOT else entry_keys(found.entry, Side.PIVOT, pack.spellings[Side.PIVOT])
    )
    words = meanings[0].split() if meanings else []
    if has_frequencies(code):
        return min((word_frequency(word, code) for word in words), default=0)
    return min((len(pack.corpus.containing(word, Side.PIVOT)) for word in words), default=0)
