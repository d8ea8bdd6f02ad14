"""Our own selection: one budget, shared among words, examples and passages by usefulness per token."""

import heapq
from collections.abc import Iterator

from glossator.prompts.basket import Basket, Offer, Query
from glossator.prompts.evidence import passage_evidence, sentence_evidence
from glossator.prompts.selection.examples import example_offers
from glossator.prompts.selection.glossary import glossary_offers
from glossator.prompts.selection.passages import add_passages, bearing_on

_PASSAGE_WORTH = 6.0
_WEAKEST_PASSAGE = 0.2
_MOST_MISFITS = 12


def select(query: Query, basket: Basket) -> None:
    for place, line in enumerate(query.lines):
        for sentence in query.pack.corpus.same_as(line.source, query.side)[:2]:
            basket.add(sentence_evidence(sentence, query.side), [place])
    offers = [*glossary_offers(query), *_passage_offers(query)]
    offers.sort(key=lambda offer: -offer.worth)
    if query.method.grammar != "auto":
        add_passages(query, basket)
    misfits = 0
    for offer in heapq.merge(offers, example_offers(query, basket), key=lambda offer: -offer.worth):
        misfits += not basket.add(offer.evidence, offer.places)
        if misfits > _MOST_MISFITS:
            break


def _passage_offers(query: Query) -> Iterator[Offer]:
    for place, reports in enumerate(query.reports if query.method.grammar == "auto" else ()):
        for rank, (passage, score) in enumerate(bearing_on(query.pack, query.side, reports, query.method.matches)):
            if score >= _WEAKEST_PASSAGE:
                yield Offer.of(passage_evidence(passage), _PASSAGE_WORTH * score / (rank + 1), [place])
