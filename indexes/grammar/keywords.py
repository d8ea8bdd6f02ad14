"""Keyword search over the text and headings of a book's parts."""

import logging
from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path

import bm25s
import numpy as np
import regex
from bm25s import stopwords
from numpy.typing import NDArray

from glossator.indexes.grammar.chunks import Part
from glossator.indexes.grammar.clues import QUOTED
from glossator.indexes.spelling import Spelling

# Cutting words short joins `negation` with `negative` in any language of description, with no stemmer for each.
_STEM_LETTERS = 6
_AFFIX = regex.compile(r"(?<!\w)[-=]\w+|\b\w+[-=](?!\w)")
_OWN_HEADING_REPEATS = 3
# A section is about what it repeats, so repetition counts for longer than BM25's usual 1.5 allows.
_SATURATION = 2.5
_STOPWORDS = [frozenset(words) for name, words in vars(stopwords).items() if name.startswith("STOPWORDS_")]
_STOPWORDS_FILE = "stopwords.txt"

# It sets its own logger to DEBUG, which would reach the console of any program that uses logging.
logging.getLogger("bm25s").setLevel(logging.WARNING)


def keywords(text: str, spelling: Spelling, ignored: Container[str] = ()) -> list[str]:
    """A text's words. Those in quotation marks are never ignored, and with affixes they count a second time."""
    quoted = spelling.keys(" ".join(QUOTED.findall(text)))
    stems = [key[:_STEM_LETTERS] for key in spelling.keys(text) if key not in ignored or key in quoted]
    return [*stems, *(f'"{key}' for key in quoted), *_AFFIX.findall(spelling.fold(text))]


def question_keywords(question: str, spelling: Spelling) -> list[str]:
    """Leave out the stopwords of whichever language the question is in, unless it has no other words."""
    keys = spelling.keys(question)
    return keywords(question, spelling, _stopwords_among(keys)) or keys


def write_keywords(folder: Path, parts: Sequence[Part], spelling: Spelling) -> None:
    documents = [_document(part, spelling) or [" "] for part in parts]
    index = bm25s.BM25(k1=_SATURATION)
    index.index(documents, show_progress=False)
    index.save(folder, show_progress=False)
    counts = Counter(word for document in documents for word in document)
    in_books_language = max(_STOPWORDS, key=lambda words: sum(counts[word] for word in words))
    (folder / _STOPWORDS_FILE).write_text("\n".join(sorted(in_books_language)), encoding="utf-8")


class KeywordIndex:
    def __init__(self, folder: Path) -> None:
        self._index = bm25s.BM25.load(folder, show_progress=False)
        self._stopwords = set((folder / _STOPWORDS_FILE).read_text(encoding="utf-8").split())

    def scores(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Each part's BM25 score, scaled so that the best is near 1 unless even that is a weak match."""
        known = self._index.get_tokens_ids([*words, *_in_heading(words)])
        scores: NDArray[np.float32] = self._index.get_scores_from_ids(known)
        return scores / np.float32(scores.max() + 1)

    def is_books_language(self, keys: Sequence[str]) -> bool:
        """Whether the words may be in the language that the book is written in, going by stopwords."""
        return _stopwords_among(keys) <= self._stopwords

    def share_unknown(self, words: Sequence[str]) -> float:
        """How many of the words the book never uses."""
        return 1 - len(self._index.get_tokens_ids(words)) / len(words) if words else 1.0


def _stopwords_among(keys: Sequence[str]) -> frozenset[str]:
    return max((words.intersection(keys) for words in _STOPWORDS), key=len)


def _document(part: Part, spelling: Spelling) -> list[str]:
    prose = part.prose
    headings = " ".join(part.headings[-2:-1] + part.headings[-1:] * _OWN_HEADING_REPEATS)
    # The translation of an example is in quotation marks too, but it is not being talked about.
    others = spelling.keys("\n".join(chunk.text for number, chunk in part.chunks.items() if number not in prose))
    return [
        *keywords("\n".join([*part.headings, *(chunk.text for chunk in prose.values())]), spelling),
        *_in_heading(keywords(headings, spelling)),
        *(key[:_STEM_LETTERS] for key in others),
    ]


def _in_heading(words: Sequence[str]) -> list[str]:
    """A word in a heading is a keyword of its own, rarer and so weightier than the same word in the text."""
    return [f"§{word}" for word in words]
