"""For each term, the documents that have it."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]


def mapped(path: Path) -> Numbers:
    """A saved array, read from disk only as it is used. The plain view is several times faster to slice."""
    return np.asarray(np.load(path, mmap_mode="r"))


def write_postings(folder: Path, documents: Iterable[Iterable[str]]) -> list[str]:
    """Index the documents' terms, and return the terms, numbered in the order in which they first appear."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    terms, sizes = array("i"), array("i")
    for document in documents:
        distinct = dict.fromkeys(document)
        terms.extend(map(numbers.__getitem__, distinct))
        sizes.append(len(distinct))
    owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    folder.mkdir()
    np.save(folder / "documents.npy", owners[np.argsort(terms, kind="stable")])
    np.save(folder / "starts.npy", np.concatenate([[0], np.bincount(np.asarray(terms)).cumsum()]).astype(np.int32))
    return list(numbers)


class Postings:
    def __init__(self, folder: Path) -> None:
        self._documents = mapped(folder / "documents.npy")
        self._starts = mapped(folder / "starts.npy").data

    def __getitem__(self, term: int) -> Numbers:
        """The documents with the term of this number, in ascending order."""
        return self._documents[self._starts[term] : self._starts[term + 1]]

    def joined(self, terms: Numbers, most: int) -> Numbers:
        """The documents of one term after another's, up to `most` in all."""
        parts = []
        for term in terms.data:
            parts.append(self[term][:most])
            if not (most := most - len(parts[-1])):
                break
        return np.concatenate(parts)
