"""FAISS indexes of numbered vectors."""

from collections.abc import Iterable
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray


def write_vectors(path: Path, numbers: Iterable[int], vectors: NDArray[np.float32]) -> None:
    index = faiss.IndexIDMap(faiss.IndexFlatIP(vectors.shape[1]))
    index.add_with_ids(vectors, np.fromiter(numbers, np.int64))
    # The bytes go through Python, because FAISS cannot open every Windows path.
    path.write_bytes(faiss.serialize_index(index).tobytes())


class VectorIndex:
    """Exact search by inner product in what `write_vectors` wrote."""

    def __init__(self, path: Path) -> None:
        self._index = faiss.deserialize_index(np.frombuffer(path.read_bytes(), np.uint8))

    def nearest(self, query: NDArray[np.float32], k: int | None = None) -> dict[int, float]:
        """The numbers of the nearest vectors, or of all, with their products with the query. Nearest first."""
        k = self._index.ntotal if k is None else min(k, self._index.ntotal)
        if k <= 0:
            return {}
        products, numbers = self._index.search(query[np.newaxis], k)
        return dict(zip(numbers[0].tolist(), products[0].tolist(), strict=True))
