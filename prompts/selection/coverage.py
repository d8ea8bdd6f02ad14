"""Our own selection: one budget, shared among words, examples and passages by usefulness per token."""

import heapq

from glossator.prompts.basket import BYTES_A_TOKEN, Basket, Offer, Query
from glossator.prompts.evidence import passage_evidence, sentence_evidence
from glossator.prompts.selection.examples import example_offers
from glossator.prompts.selection.glossary import glossary_offers
from glossator.prompts.selection.passages import add_passages, bearing_on

_PASSAGE_WORTH = 6.0
_WEAKEST_PASSAGE = 0.3
# Anything shorter is a caption or a scrap of a table, and wins on size alone.
_SHORTEST_PASSAGE = 40
# Prose seldom wins on usefulness per token, yet only it states a rule: the best one that is this small is taken.
_FIRST_PASSAGE_SHARE = 0.25
_MOST_MISFITS = 20


def select(query: Query, basket: Basket) -> None:
    for place, line in enumerate(query.lines):
        for sentence in query.pack.corpus.same_as(line.source, query.side)[:2]:
            basket.add(sentence_evidence(sentence, query.side), [place])
    passages = _passage_offers(query)
    largest = _FIRST_PASSAGE_SHARE * basket.room * BYTES_A_TOKEN
    if best := next((offer for offer in passages if len(offer.evidence.target) <= largest), None):
        basket.add(best.evidence, best.places)
    offers = sorted([*glossary_offers(query), *passages], key=lambda offer: -offer.worth)
    if query.method.grammar != "auto":
        add_passages(query, basket)
    misfits = 0
    for offer in heapq.merge(offers, example_offers(query, basket), key=lambda offer: -offer.worth):
        misfits += not basket.add(offer.evidence, offer.places)
        if misfits > _MOST_MISFITS:
            break


def _passage_offers(query: Query) -> list[Offer]:
    """The most relevant first, whatever their size."""
    found = []
    for place, reports in enumerate(query.reports if query.method.grammar == "auto" else ()):
        for rank, (passage, score) in enumerate(bearing_on(query.pack, query.side, reports, query.method.matches)):
            if score >= _WEAKEST_PASSAGE and len(passage.text) >= _SHORTEST_PASSAGE:
                found.append((_PASSAGE_WORTH * score / (rank + 1), passage_evidence(passage), place))
    found.sort(key=lambda item: -item[0])
    return [Offer.of(evidence, usefulness, [place]) for usefulness, evidence, place in found]
