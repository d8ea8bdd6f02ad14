"""FAISS indexes from vectors to chunk numbers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import faiss
import numpy as np
from numpy.typing import NDArray


class VectorIndex:
    """Exact search by cosine. Files go through Python, because FAISS cannot open every Windows path."""

    def __init__(self, index: Any) -> None:
        self._index = index

    @classmethod
    def of(cls, vectors: NDArray[np.float32], numbers: Sequence[int], dimensions: int) -> Self:
        index = faiss.IndexIDMap(faiss.IndexFlatIP(dimensions))
        index.add_with_ids(vectors.reshape(-1, dimensions), np.array(numbers, np.int64))
        return cls(index)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(faiss.deserialize_index(np.frombuffer(path.read_bytes(), np.uint8)))

    def write(self, path: Path) -> None:
        path.write_bytes(faiss.serialize_index(self._index).tobytes())

    def nearest(self, query: NDArray[np.float32], k: int) -> dict[int, float]:
        """The numbers of the nearest vectors with their cosines, nearest first."""
        k = min(k, self._index.ntotal)
        if k <= 0:
            return {}
        cosines, numbers = self._index.search(query[np.newaxis], k)
        return dict(zip(numbers[0].tolist(), cosines[0].tolist(), strict=True))
