"""The usual baseline for retrieved examples: the sentences with the best BM25 scores, until the budget is full."""

import numpy as np

from glossator.prompts.basket import Basket, Query
from glossator.prompts.evidence import sentence_evidence

_K1, _B = 1.5, 0.75
_MOST_EXAMPLES = 200


def select(query: Query, basket: Basket) -> None:
    corpus = query.pack.corpus
    if not len(corpus):
        return
    # In a single sentence a word hardly repeats, so each counts once.
    saturation = (_K1 + 1) / (1 + _K1 * (1 - _B + _B * corpus.sizes / corpus.sizes.mean()))
    rankings = []
    for reports in query.reports:
        scores = np.zeros(len(corpus))
        for key in dict.fromkeys(report.key for report in reports):
            having = corpus.containing(key, query.side)
            scores[having] += np.log(1 + (len(corpus) - len(having) + 0.5) / (len(having) + 0.5)) * saturation[having]
        best = np.argsort(-scores, kind="stable")[:_MOST_EXAMPLES]
        rankings.append(best[scores[best] > 0].tolist())
    turns = sorted((rank, place, n) for place, ranking in enumerate(rankings) for rank, n in enumerate(ranking))
    for _, place, number in turns:
        basket.add(sentence_evidence(corpus[number], query.side), [place])
