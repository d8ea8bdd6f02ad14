"""Searching a book with the embedding model: for text like the query, or for the answer to a question."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.embedding import embed_queries
from glossator.indexes.grammar.keywords import KeywordIndex, keywords, question_keywords
from glossator.indexes.grammar.terms import PLAIN_WORDS
from glossator.indexes.grammar.vectors import VectorIndex
from glossator.indexes.records import Passage
from glossator.indexes.spelling import Spelling
from glossator.indexes.table import Table

_TERMS = list(PLAIN_WORDS)
_KEYWORD_WEIGHT = 0.35
_LIKELY_TERMS = 3
_TERM_SHARPNESS = 12
_CLEAR_TERM = 0.3
_ON_TOPIC, _ON_TOPIC_WITHOUT_KEYWORDS = 0.4, 0.6
_SHARE_OF_BEST = 0.4
_KEYWORD_IN_CHUNK = 0.1


class Searcher:
    """Results are chunk numbers with scores, best first."""

    def __init__(self, folder: Path, chunk: Callable[[int], Passage], spelling: Spelling, model: str) -> None:
        self._chunk = chunk
        self._spelling = spelling
        self._model = model
        self._parts = Table(folder / layout.PARTS)
        self._prose = VectorIndex(folder / layout.PROSE_VECTORS)
        self._topics = VectorIndex(folder / layout.TOPIC_VECTORS)
        self._terms = VectorIndex(folder / layout.TERM_VECTORS)
        self._keywords = KeywordIndex(folder / layout.KEYWORDS)

    def nearest(self, text: str, k: int) -> dict[int, float]:
        return self._prose.nearest(embed_queries([text], self._model)[0], k)

    def answering(self, question: str, k: int) -> dict[int, float]:
        """The best chunk of each section that seems to answer, and then further chunks of those."""
        query, words = embed_queries([question], self._model)[0], question_keywords(question, self._spelling)
        cosines, by_term = self._prose.nearest(query), self._term_scores(query)
        if by_term.max() < _CLEAR_TERM and not self._is_on_topic(question, words, max(cosines.values(), default=0.0)):
            return {}
        sections: dict[tuple[str, str | int], list[tuple[int, float]]] = {}
        for part, score in self._ranked(query, self._keywords.scores(words), by_term).items():
            if len(sections) >= k:
                break
            chunks = sorted(self._parts.get(part), key=lambda n: -cosines.get(n, 0.0) - self._bonus(n, words))
            origin = self._chunk(chunks[0]).origin
            sections.setdefault((origin.file, origin.section or part), []).extend((n, score) for n in chunks)
        by_turns = sorted((pair for found in sections.values() for pair in enumerate(found)), key=lambda pair: pair[0])
        return {number: score / (turn + 1) for turn, (number, score) in by_turns[:k]}

    def _ranked(
        self, query: NDArray[np.float32], by_keyword: NDArray[np.float32], by_term: NDArray[np.float32]
    ) -> dict[int, float]:
        """The parts that come near the best, in all or by keywords alone, with scores from 0 to 1."""
        scores = _KEYWORD_WEIGHT * by_keyword + by_term
        for part, nearness in self._topics.nearest(query).items():
            scores[part] += max(nearness, 0.0)
        kept = (scores > _SHARE_OF_BEST * scores.max()) | (by_keyword > _SHARE_OF_BEST * by_keyword.max())
        return {part: 1 - math.exp(-scores[part]) for part in np.argsort(-scores, kind="stable").tolist() if kept[part]}

    def _is_on_topic(self, question: str, words: list[str], best_cosine: float) -> bool:
        """The more of a question's words the book lacks, the closer in meaning some passage must be."""
        if not self._keywords.is_books_language(self._spelling.keys(question)):
            return best_cosine >= _ON_TOPIC
        unknown = self._keywords.share_unknown(words)
        return not unknown or best_cosine >= _ON_TOPIC + unknown * (_ON_TOPIC_WITHOUT_KEYWORDS - _ON_TOPIC)

    def _term_scores(self, query: NDArray[np.float32]) -> NDArray[np.float32]:
        """Keyword scores for the terms that the question seems to put in plain words."""
        cosines = self._terms.nearest(query, _LIKELY_TERMS)
        odds = np.exp(_TERM_SHARPNESS * np.array(list(cosines.values())))
        scores = np.array([self._keywords.scores(keywords(_TERMS[number], self._spelling)) for number in cosines])
        weighted: NDArray[np.float32] = max(cosines.values()) * (odds / odds.sum()) @ scores
        return weighted

    def _bonus(self, number: int, words: list[str]) -> float:
        return _KEYWORD_IN_CHUNK * len({*keywords(self._chunk(number).text, self._spelling)}.intersection(words))
