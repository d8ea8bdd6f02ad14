"""Keyword search over a book's text and headings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glossator.indexes.records import Passage
from glossator.indexes.spelling import Spelling

# Cutting words short joins `negation` with `negative` in any language of description, with no stemmer for each.
_STEM_LETTERS = 6


def write_keywords(folder: Path, passages: Sequence[Passage], spelling: Spelling) -> None:
    import bm25s

    index = bm25s.BM25()
    index.index([_stems(f"{p.origin.section} {p.text}", spelling) or ["-"] for p in passages], show_progress=False)
    index.save(folder, show_progress=False)


class Keywords:
    def __init__(self, folder: Path, spelling: Spelling) -> None:
        import bm25s

        self._index = bm25s.BM25.load(folder, show_progress=False)
        self._spelling = spelling

    def scores(self, question: str) -> NDArray[np.float32]:
        """Each passage's BM25 score."""
        stems = _stems(question, self._spelling) or ["--"]
        scores: NDArray[np.float32] = self._index.get_scores(stems)
        return scores


def _stems(text: str, spelling: Spelling) -> list[str]:
    return [key[:_STEM_LETTERS] for key in spelling.keys(text)]
