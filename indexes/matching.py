"""The documents most like a word, exactly as a scan of all of them would rank them.

A longer match comes first, and of equal matches the earlier document.
"""

import mmap
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from glossator.indexes.postings import Numbers, Postings, mapped, write_postings

Measure = Literal["substring", "subsequence"]
_CACHED_WORDS = 5000


class Match(NamedTuple):
    document: int
    length: int


def write_matcher(folder: Path, documents: Iterable[Iterable[str]]) -> None:
    """Index documents, each given as the pieces that a match cannot cross.

    A word has no spaces, so the pieces of a sentence are its space-separated parts. The suffix array then covers
    each distinct piece once, and grows with the vocabulary instead of the text.
    """
    from pydivsufsort import divsufsort

    pieces = [piece.encode() + b"\n" for piece in write_postings(folder, documents)] or [b"\n"]
    text = b"".join(pieces)
    suffixes = divsufsort(np.frombuffer(text, np.uint8).copy())
    owners = np.repeat(np.arange(len(pieces), dtype=np.int32), [len(piece) for piece in pieces])
    (folder / "pieces.txt").write_bytes(text)
    np.save(folder / "suffixes.npy", suffixes)
    np.save(folder / "owners.npy", owners[suffixes])


class Matcher:
    """Searches what `write_matcher` stored. `texts` gives the whole documents, which subsequences need."""

    def __init__(self, folder: Path, texts: Callable[[], Sequence[str]]) -> None:
        with (folder / "pieces.txt").open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._suffixes = mapped(folder / "suffixes.npy").data
        self._owners = mapped(folder / "owners.npy")
        self._postings = Postings(folder)
        self._load_texts = texts
        self.sharing = lru_cache(_CACHED_WORDS)(self._sharing)

    def closest(self, word: str, k: int, measure: Measure = "substring") -> list[Match]:
        """The k documents that share the most with a folded word. Those that share nothing are left out."""
        if measure == "subsequence":
            return self._closest_by_subsequence(word, k)
        found: dict[int, int] = {}
        for length, pieces in self._pieces_by_shared_length(word, 1):
            for document in self._earliest(pieces, k):
                if len(found) < k:
                    found.setdefault(document, length)
            if len(found) == k:
                break
        return [Match(*match) for match in found.items()]

    def _sharing(self, word: str, shortest: int, most: int) -> list[tuple[int, Numbers]]:
        """For each length from the longest down, the documents that share it, until `most` have been given."""
        levels = []
        for length, pieces in self._pieces_by_shared_length(word, shortest):
            documents = self._postings.joined(pieces[:most], most)
            levels.append((length, documents))
            if len(documents) == most:
                break
        return levels

    def _pieces_by_shared_length(self, word: str, shortest: int) -> Iterator[tuple[int, Numbers]]:
        """Each length from the longest down, with the pieces that share a substring so long with the word."""
        reaches: list[int] = []
        farthest = 0
        for length in range(len(word), shortest - 1, -1):
            reaches.append(self._reach(word[len(reaches) :]))
            farthest = max(farthest, reaches[-1])
            if farthest >= length:
                shared = {word[start : start + length] for start, reach in enumerate(reaches) if reach >= length}
                pieces = np.concatenate([self._containing(part.encode()) for part in shared])
                pieces.sort()
                yield length, pieces

    def _reach(self, ending: str) -> int:
        """How many of the first characters of `ending` occur together somewhere."""
        sought, text = ending.encode(), self._text
        size = len(sought)
        place = bisect_left(self._suffixes, sought, key=lambda start: text[start : start + size])
        neighbours = [text[start : start + size] for start in self._suffixes[max(place - 1, 0) : place + 1]]
        while not (neighbours[0].startswith(sought) or neighbours[-1].startswith(sought)):
            sought = sought[:-1]
        return len(sought.decode(errors="ignore"))

    def _containing(self, part: bytes) -> Numbers:
        text, size = self._text, len(part)

        def opening(start: int) -> bytes:
            return text[start : start + size]

        first = bisect_left(self._suffixes, part, key=opening)
        return self._owners[first : bisect_right(self._suffixes, part, first, key=opening)]

    def _earliest(self, pieces: Numbers, k: int) -> list[int]:
        """The first k documents with any of the pieces, which are numbered in order of their first document."""
        earliest: list[int] = []
        for piece in pieces.data:
            documents = self._postings[piece][:k].tolist()
            if len(earliest) == k and documents[0] >= earliest[-1]:
                break
            earliest = sorted({*earliest, *documents})[:k]
        return earliest

    @cached_property
    def _texts(self) -> Sequence[str]:
        return self._load_texts()

    def _closest_by_subsequence(self, word: str, k: int) -> list[Match]:
        from rapidfuzz import process
        from rapidfuzz.distance import LCSseq

        best = process.extract(word, self._texts, scorer=LCSseq.similarity, limit=k, score_cutoff=1)
        return [Match(document, int(length)) for _, length, document in best]
