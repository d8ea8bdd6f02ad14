"""Cutting a book into chunks. Paragraphs are never joined, so that an edit to one moves no other chunk."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from glossator.indexes.records import Passage
from glossator.indexes.spelling import letters_only

# A long section, or a book without headings, is ranked in parts of about a page or two.
_LONGEST_PART = 40
_SHORTEST_LIST = 12
_SHARE_IN_ORDER = 0.85


@dataclass(frozen=True, slots=True)
class Chunk:
    """`part` numbers the stretch of a section that it is in. Only prose is embedded: not examples or word lists."""

    passage: Passage
    part: int
    is_prose: bool


def cut_book(passages: Sequence[Passage], pieces: Callable[[Sequence[str]], list[list[str]]]) -> list[Chunk]:
    """The chunks in book order. `pieces` cuts texts to size; an example stays whole."""
    passages = [passage for passage in passages if passage.text.strip()]
    texts = [passage.text for passage in passages if not passage.is_example]
    cut = dict(zip(texts, pieces(texts), strict=True))
    chunks: list[Chunk] = []
    for _, group in groupby(passages, lambda passage: (passage.origin.file, passage.origin.section)):
        section = list(group)
        is_list = _is_word_list(section)
        sized = [piece for whole in section for piece in ([whole] if whole.is_example else _split(whole, cut))]
        first, parts = chunks[-1].part + 1 if chunks else 0, -(-len(sized) // _LONGEST_PART)
        chunks += [
            Chunk(piece, first + number * parts // len(sized), not (piece.is_example or is_list))
            for number, piece in enumerate(sized)
        ]
    return chunks


def _split(paragraph: Passage, cut: dict[str, list[str]]) -> Iterator[Passage]:
    pieces = cut[paragraph.text]
    for piece in filter(None, pieces):
        forms = tuple(form for form in paragraph.forms if len(pieces) == 1 or form in piece)
        yield replace(paragraph, text=piece, forms=forms)


def _is_word_list(section: Sequence[Passage]) -> bool:
    """A glossary, index or bibliography gives itself away by being in alphabetical order."""
    lines = [line for passage in section if not passage.is_example for line in passage.text.splitlines()]
    starts = [start for start, _ in groupby(letters_only(line[:12])[:3] for line in lines) if start.isalpha()]
    in_order = sum(first < second for first, second in pairwise(starts))
    return len(starts) >= _SHORTEST_LIST and in_order >= _SHARE_IN_ORDER * len(starts)
