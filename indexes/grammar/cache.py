"""What the embedding model has already worked out, kept between builds so that they need not load it."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from glossator.indexes.grammar import embedding
from glossator.indexes.progress import Progress, silent
from glossator.indexes.saved import SavedDatabase

_MIGRATIONS = [["CREATE TABLE results (key BLOB PRIMARY KEY, value BLOB NOT NULL)"]]
_BATCH = 128


class CachedModel:
    """Results are keyed by model and text, and saved batch by batch. Several builds may share the folder."""

    def __init__(self, model: str, folder: Path, progress: Progress = silent) -> None:
        self._model = model
        self._identity = _identity(model)
        self._database = SavedDatabase(folder / "vectors.sqlite", _MIGRATIONS)
        self._progress = progress

    def pieces(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text, cut to the length that the model reads."""

        def cut(batch: Sequence[str], model: str) -> list[bytes]:
            return [np.array(embedding.piece_ends(text, model), "<u4").tobytes() for text in batch]

        pieces = []
        for text, value in zip(texts, self._results("ends", texts, cut, "Measuring passages"), strict=True):
            ends = np.frombuffer(value, "<u4").tolist()
            pieces.append([text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)])
        return pieces

    def passage_vectors(self, texts: Sequence[str], label: str) -> NDArray[np.float32]:
        return self._vectors("passage", texts, embedding.embed_passages, label)

    def query_vectors(self, texts: Sequence[str], label: str) -> NDArray[np.float32]:
        return self._vectors("query", texts, embedding.embed_queries, label)

    def _vectors(
        self, kind: str, texts: Sequence[str], embed: Callable[[Sequence[str], str], NDArray[np.float32]], label: str
    ) -> NDArray[np.float32]:
        def packed(batch: Sequence[str], model: str) -> list[bytes]:
            return [vector.astype("<f2").tobytes() for vector in embed(batch, model)]

        return np.array(
            [np.frombuffer(value, "<f2") for value in self._results(kind, texts, packed, label)], np.float32
        )

    def _results(
        self, kind: str, texts: Sequence[str], work: Callable[[Sequence[str], str], Iterable[bytes]], label: str
    ) -> list[bytes]:
        keys = {text: hashlib.sha256(f"{self._identity}\0{kind}\0{text}".encode()).digest() for text in texts}
        results = {
            text: value
            for text, key in keys.items()
            for (value,) in self._database.read("SELECT value FROM results WHERE key = ?", [key])
        }
        missing = sorted((text for text in keys if text not in results), key=len, reverse=True)
        batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
        for batch in self._progress(batches, label) if batches else ():
            results.update(zip(batch, work(batch, self._model), strict=True))
            with self._database.writing() as connection:
                rows = [(keys[text], results[text]) for text in batch]
                connection.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
        return [results[text] for text in texts]


def _identity(model: str) -> str:
    """A folder's name is not enough, because the model in it can be trained again."""
    return " ".join([model, *(str(file.stat().st_mtime_ns) for file in sorted(Path(model).glob("*.safetensors")))])
