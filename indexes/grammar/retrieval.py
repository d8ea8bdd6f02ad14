"""The ways of finding passages in a built grammar index."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.clues import form_clues, gloss_clues
from glossator.indexes.records import Passage, Side
from glossator.indexes.rows import passage_from
from glossator.indexes.spelling import Spellings, letters_only
from glossator.indexes.table import Table

if TYPE_CHECKING:
    from glossator.indexes.grammar.searching import Searcher


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float


class Grammar:
    """Reads what `build_grammar` wrote. Only `nearest` and `search` load the embedding model."""

    def __init__(self, folder: Path, spellings: Spellings, model: str) -> None:
        self._folder = folder
        self._spellings = spellings
        self._model = model
        self._chunks = Table(folder / layout.CHUNKS)
        self._clues = Table(folder / layout.CLUES) if len(self) else None

    def __len__(self) -> int:
        return len(self._chunks)

    def passages(self) -> list[Passage]:
        """Every chunk, in book order and without overlap."""
        return [passage_from(row) for _, row in self._chunks.items()]

    def bearing_on(self, forms: Sequence[str], glosses: Sequence[str], k: int) -> list[Hit]:
        """One passage from each of the sections that dwell most on a sentence's words, morphemes and glosses.

        Scores run from 0 to 1 and mean the same for any sentence.
        """
        if self._clues is None:
            return []
        votes: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for clue in sorted(form_clues(forms, self._spellings[Side.LANGUAGE]) | gloss_clues(glosses)):
            for part, chunk, weight in self._clues.get(clue) or ():
                votes[part][chunk] += weight
        best = sorted(votes.values(), key=lambda part: -sum(part.values()))[:k]
        return self._hits({max(part, key=part.__getitem__): 1 - math.exp(-sum(part.values())) for part in best})

    def nearest(self, text: str, k: int) -> list[Hit]:
        """Plain embedding retrieval: the prose most like the text, scored by cosine."""
        return self._hits(self._searcher.nearest(text, k)) if len(self) else []

    def search(self, question: str, k: int) -> list[Hit]:
        """Passages that may answer a question, distinct sections first; none if the book has nothing on it."""
        return self._hits(self._searcher.answering(question, k)) if len(self) and letters_only(question) else []

    @cached_property
    def _searcher(self) -> Searcher:
        from glossator.indexes.grammar.searching import Searcher

        return Searcher(self._folder, self._chunk, self._spellings[Side.PIVOT], self._model)

    def _chunk(self, number: int) -> Passage:
        return passage_from(self._chunks.get(number))

    def _hits(self, scores: Mapping[int, float]) -> list[Hit]:
        return [Hit(self._chunk(number), score) for number, score in scores.items()]
