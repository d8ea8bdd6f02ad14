"""Examples that cover what is still uncovered: greedy weighted coverage of a text's words, parts and pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from glossator.indexes.corpus import MOST_READ, part_term
from glossator.indexes.lookup import WordReport
from glossator.indexes.postings import Numbers
from glossator.indexes.records import Side
from glossator.indexes.spelling import letters_only
from glossator.prompts.basket import BYTES_A_TOKEN, Basket, Offer, Query
from glossator.prompts.evidence import sentence_evidence

_MOST_SIMILAR = 200
_CANDIDATES_A_LINE = 150
_SHORTEST_SHARED = 5
_LAYOUT_TOKENS = 12
_EXAMPLE_WORTH = 1.0
_RELATIVE = 0.9
_PART_WEIGHT = 0.5
_PAIR_WEIGHT = 0.3
_TARGET_WEIGHT = 0.3
# How much of a need one example meets; the rest is left for a second opinion.
_MET = 0.65


@dataclass(frozen=True)
class _Need:
    """Something that examples should show, and the sentences that show it, each group to some degree."""

    weight: float
    places: Sequence[int]
    shown_by: Sequence[tuple[float, Numbers]]


def example_offers(query: Query, basket: Basket) -> Iterator[Offer]:
    corpus = query.pack.corpus
    needs = [need for need in _needs(query) if any(len(numbers) for _, numbers in need.shown_by)]
    if not needs:
        return
    left = np.array([need.weight for need in needs], np.float32)
    candidates, degrees = _candidates(needs, corpus.sizes, _CANDIDATES_A_LINE * len(query.lines))
    sizes = corpus.sizes[candidates]
    costs = sizes / BYTES_A_TOKEN + _LAYOUT_TOKENS
    # Unlike `@`, einsum starts no threads, which would spin on the cores that requests need.
    gains = np.einsum("n,nc->c", left, degrees)
    possible = np.ones(len(candidates), bool)
    translations: set[str] = set()
    while True:
        possible &= costs <= basket.room + 2 * _LAYOUT_TOKENS
        worth = gains / costs * possible
        if worth[best := int(worth.argmax())] <= 0:
            return
        possible[best] = False
        evidence = sentence_evidence(corpus[int(candidates[best])], query.side, gloss_line=query.method.gloss_lines)
        if (translation := letters_only(evidence.target)) in translations:
            continue
        met = degrees[:, best].nonzero()[0]
        drop = left[met] * degrees[met, best] * _MET
        places = {place for need in met[drop >= drop.max() / 3].tolist() for place in needs[need].places}
        yield Offer(evidence, _EXAMPLE_WORTH * float(worth[best]), sorted(places))
        if evidence in basket.chosen:
            translations.add(translation)
            left[met] -= drop
            gains -= np.einsum("n,nc->c", drop, degrees[met])
        else:
            possible &= sizes < sizes[best]


def _candidates(needs: Sequence[_Need], sizes: Numbers, most: int) -> tuple[Numbers, NDArray[np.float32]]:
    """The most promising sentences, and the degree to which each meets each need."""
    groups = [(row, degree, n[:MOST_READ]) for row, need in enumerate(needs) for degree, n in need.shown_by]
    lengths = [len(numbers) for _, _, numbers in groups]
    rows = np.repeat([row for row, _, _ in groups], lengths)
    degree = np.repeat(np.array([degree for _, degree, _ in groups], np.float32), lengths)
    numbers, columns = np.unique(np.concatenate([numbers for _, _, numbers in groups]), return_inverse=True)
    promise = np.bincount(columns, degree * np.array([need.weight for need in needs])[rows])
    kept = np.argsort(-promise / (sizes[numbers] / BYTES_A_TOKEN + _LAYOUT_TOKENS), kind="stable")[:most]
    place = np.full(len(numbers), -1)
    place[kept] = np.arange(len(kept))
    wanted = place[columns] >= 0
    degrees = np.zeros((len(needs), len(kept)), np.float32)
    np.maximum.at(degrees, (rows[wanted], place[columns[wanted]]), degree[wanted])
    return numbers[kept], degrees


def _needs(query: Query) -> Iterator[_Need]:
    corpus, side = query.pack.corpus, query.side
    parts: dict[str, list[int]] = {}
    for report, places in query.words:
        if not report.is_phrase:
            yield _Need(query.weight(report.key), places, _showing(query, report))
            yield from _target_needs(query, report, places)
        for part in report.parts:
            parts.setdefault(part_term(part), []).extend(places)
    for term, places in parts.items():
        yield _Need(_PART_WEIGHT * query.weight(term), places, [(1, corpus.containing(term, side))])
    for place, reports in enumerate(query.reports):
        for pair in dict.fromkeys(pairwise(report.key for report in reports if not report.is_phrase)):
            if len(both := corpus.containing_both(pair, side)):
                yield _Need(_PAIR_WEIGHT * min(map(query.weight, pair)), [place], [(1, both)])


def _showing(query: Query, report: WordReport) -> list[tuple[float, Numbers]]:
    """The sentences with the word itself and, where those are few, with a word that shares much of it."""
    corpus = query.pack.corpus
    groups = [(1.0, corpus.containing(report.key, query.side))]
    groups += [(_RELATIVE * near.share, corpus.containing(near.key, query.side)) for near in report.relatives]
    if report.sentence_count < 3:
        shortest = max(_SHORTEST_SHARED, len(report.key) // 3)
        similar = corpus.matchers[query.side].sharing(report.key, shortest, _MOST_SIMILAR)
        groups += [(0.8 * length / len(report.key), numbers) for length, numbers in similar]
    return groups


def _target_needs(query: Query, report: WordReport, places: Sequence[int]) -> Iterator[_Need]:
    """Into the language, a model must see how the headword that it will use is inflected."""
    for found in report.entries[:1] if query.side is Side.PIVOT else ():
        key = query.pack.spellings[Side.LANGUAGE].fold(found.entry.headword).strip("-=")
        groups = [(1.0, query.pack.corpus.containing(term, Side.LANGUAGE)) for term in (key, part_term(key))]
        yield _Need(_TARGET_WEIGHT * query.weight(report.key), places, groups)
