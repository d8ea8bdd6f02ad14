"""Cutting a book into chunks. Paragraphs are never joined, so that an edit to one moves no other chunk."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from glossator.indexes.records import Passage
from glossator.indexes.spelling import letters_only

_LONGEST_PART = 40
_SHORTEST_LIST = 12
_SHARE_IN_ORDER = 0.85


@dataclass(frozen=True, slots=True)
class Part:
    """What searches rank: a section, or a few pages of a long one. Chunks are keyed by their number in the book."""

    chunks: dict[int, Passage]
    is_word_list: bool

    @property
    def headings(self) -> list[str]:
        return next(iter(self.chunks.values())).origin.section.split(" > ")

    @property
    def prose(self) -> dict[int, Passage]:
        """The chunks that explain something, which are the only ones embedded."""
        return {n: chunk for n, chunk in self.chunks.items() if not (chunk.is_example or self.is_word_list)}


def cut_book(passages: Sequence[Passage], pieces: Callable[[Sequence[str]], list[list[str]]]) -> list[Part]:
    """The parts in book order. `pieces` cuts texts to size; an example stays whole."""
    passages = [passage for passage in passages if passage.text.strip()]
    texts = [passage.text for passage in passages if not passage.is_example]
    cut = dict(zip(texts, pieces(texts), strict=True))
    parts, first = [], 0
    for _, group in groupby(passages, lambda passage: (passage.origin.file, passage.origin.section)):
        section = list(group)
        chunks = list(enumerate((chunk for passage in section for chunk in _split(passage, cut)), start=first))
        first += len(chunks)
        size = math.ceil(len(chunks) / math.ceil(len(chunks) / _LONGEST_PART))
        is_word_list = _is_word_list(section)
        parts += [Part(dict(chunks[start : start + size]), is_word_list) for start in range(0, len(chunks), size)]
    return parts


def _split(passage: Passage, cut: dict[str, list[str]]) -> Iterator[Passage]:
    pieces = [passage.text] if passage.is_example else cut[passage.text]
    for piece in filter(None, pieces):
        forms = tuple(form for form in passage.forms if len(pieces) == 1 or form in piece)
        yield replace(passage, text=piece, forms=forms)


def _is_word_list(section: Sequence[Passage]) -> bool:
    """A glossary, index or bibliography gives itself away by being in alphabetical order."""
    lines = [line for passage in section if not passage.is_example for line in passage.text.splitlines()]
    starts = [start for start, _ in groupby(letters_only(line[:12])[:3] for line in lines) if start.isalpha()]
    in_order = sum(first < second for first, second in pairwise(starts))
    return len(starts) >= _SHORTEST_LIST and in_order >= _SHARE_IN_ORDER * len(starts)
