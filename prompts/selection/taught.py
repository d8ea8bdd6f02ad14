"""Evidence from what people have approved and added."""

from collections import defaultdict

from glossator.indexes.memory import Lesson
from glossator.prompts.basket import Basket, Query
from glossator.prompts.evidence import found_evidence, sentence_evidence

_SENTENCES_A_LINE = 2
_NEWEST_A_WORD = 50
_LEAST_SHARE = 0.15


def add_taught(query: Query, basket: Basket) -> None:
    for place, reports in enumerate(query.reports):
        for report in reports:
            for found in report.entries:
                if found.how in ("term", "added"):
                    basket.add(found_evidence(found, query.side, report.word), [place])
    recall = query.pack.memory.recall(query.side)
    for place, reports in enumerate(query.reports):
        weights = {report.key: query.weight(report.key) for report in reports}
        shared: defaultdict[Lesson, float] = defaultdict(float)
        for key, weight in weights.items():
            for lesson in recall.sentences_with(key)[:_NEWEST_A_WORD]:
                shared[lesson] += weight / sum(weights.values())
        for lesson in sorted(shared, key=lambda lesson: -shared[lesson])[:_SENTENCES_A_LINE]:
            if shared[lesson] >= _LEAST_SHARE:
                basket.add(sentence_evidence(lesson.as_sentence(), query.side), [place])
