"""The ways of finding passages in a built grammar index."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.clues import form_clues, gloss_clues
from glossator.indexes.grammar.embedding import embed_queries
from glossator.indexes.records import Origin, Passage, Side
from glossator.indexes.spelling import Spellings
from glossator.indexes.table import Table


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
        return [_passage(chunk) for _, chunk in self._chunks.items()]

    def bearing_on(self, forms: Sequence[str], glosses: Sequence[str], k: int) -> list[Hit]:
        if self._clues is None:
            return []
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for clue in sorted(form_clues(forms, self._spellings[Side.LANGUAGE]) | gloss_clues(glosses)):
            for part, number, weight in self._clues.get(clue) or ():
                votes[part][number] += weight
        best = sorted(votes.values(), key=lambda part: -part.total())[:k]
        return [self._hit(part.most_common(1)[0][0], 1 - math.exp(-part.total())) for part in best]

    def nearest(self, text: str, k: int) -> list[Hit]:
        from glossator.indexes.grammar.vectors import VectorIndex

        if not len(self):
            return []
        near = VectorIndex.read(self._folder / layout.PROSE_VECTORS).nearest(embed_queries([text], self._model)[0], k)
        return [self._hit(number, cosine) for number, cosine in near.items()]

    def search(self, question: str, k: int) -> list[Hit]:
        from glossator.indexes.grammar.keywords import Keywords

        if not len(self):
            return []
        keywords = Keywords(self._folder / layout.KEYWORDS, self._spellings[Side.PIVOT]).scores(question)
        hits = [h for h in self.nearest(question, 50) if h.score > 0.3]
        hits += [
            self._hit(int(n), 0.7 * float(keywords[n] / keywords.max()))
            for n in keywords.argsort()[-3:]
            if keywords[n] > 1
        ]
        return sorted(hits, key=lambda hit: -hit.score)[:k]

    def _hit(self, number: int, score: float) -> Hit:
        return Hit(_passage(self._chunks.get(number)), score)


def _passage(chunk: dict[str, Any]) -> Passage:
    stored = chunk["passage"]
    return Passage(stored["text"], Origin(**stored["origin"]), tuple(stored["forms"]), stored["is_example"])
