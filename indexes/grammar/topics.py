"""Embedding a book: its prose, and the topic of each part."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glossator.indexes.grammar import layout
from glossator.indexes.grammar.cache import CachedModel
from glossator.indexes.grammar.chunks import Part
from glossator.indexes.grammar.terms import PLAIN_WORDS
from glossator.indexes.grammar.vectors import write_vectors

_HEADING_WEIGHT = 0.4


def embed_book(folder: Path, parts: Sequence[Part], model: CachedModel) -> None:
    terms = model.query_vectors(list(PLAIN_WORDS.values()), "Embedding grammatical terms")
    write_vectors(folder / layout.TERM_VECTORS, range(len(terms)), terms)

    def embedded(texts: list[str], label: str) -> NDArray[np.float32]:
        return model.passage_vectors(texts, label).reshape(len(texts), terms.shape[1])

    explaining = {number: part for number, part in enumerate(parts) if part.prose}
    texts = {number: chunk.text for part in explaining.values() for number, chunk in part.prose.items()}
    prose = embedded(list(texts.values()), "Embedding passages")
    write_vectors(folder / layout.PROSE_VECTORS, texts, prose)
    topics = embedded([": ".join(part.headings[-2:]) for part in explaining.values()], "Embedding headings")
    if explaining:
        # What every passage shares, such as being about this language's grammar, tells no topic from another.
        starts = np.cumsum([0, *(len(part.prose) for part in explaining.values())])[:-1]
        topics = _unit(np.add.reduceat(_distinctive(prose), starts)) + _HEADING_WEIGHT * _distinctive(topics)
    write_vectors(folder / layout.TOPIC_VECTORS, explaining, topics)


def _distinctive(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return _unit(vectors - vectors.mean(axis=0))


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Rows scaled to length 1. One that is all rounding error stays next to nothing."""
    scaled: NDArray[np.float32] = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-3)
    return scaled
