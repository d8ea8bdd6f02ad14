"""Keyword search over the text and headings of a book's parts."""

from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path

import bm25s
import numpy as np
import regex
from bm25s import stopwords
from numpy.typing import NDArray

from glossator.indexes.grammar.chunks import Part
from glossator.indexes.spelling import Spelling

# Cutting words short joins `negation` with `negative` in any language of description, with no stemmer for each.
_STEM_LETTERS = 6
_QUOTED = regex.compile(r"(?<!\w)[‘'“\"«]([^‘’'“”\"«»]{1,40})[’'”\"»]")
_AFFIX = regex.compile(r"(?<!\w)[-=]\w+|\b\w+[-=](?!\w)")
_HEADING_REPEATS = 4
# A section is about what it repeats, so repetition counts for longer than BM25's usual 1.5 allows.
_SATURATION = 2.5
_STOPWORD_LISTS = [words for name, words in vars(stopwords).items() if name.startswith("STOPWORDS_")]
_STOPWORDS_FILE = "stopwords.txt"


def keywords_of(text: str, spelling: Spelling, ignored: Container[str] = ()) -> list[str]:
    """A text's words. Those in quotation marks are never ignored, and with affixes they count a second time."""
    quoted = spelling.keys(" ".join(_QUOTED.findall(text)))
    stems = [key[:_STEM_LETTERS] for key in spelling.keys(text) if key not in ignored or key in quoted]
    return [*stems, *(f'"{key}' for key in quoted), *_AFFIX.findall(spelling.fold(text))]


def write_keywords(folder: Path, parts: Sequence[Part], spelling: Spelling) -> None:
    documents = []
    for part in parts:
        headings = [*part.headings, *part.headings[-1:] * _HEADING_REPEATS]
        words = keywords_of("\n".join([*headings, *(chunk.text for chunk in part.prose.values())]), spelling)
        # The translation of an example is in quotation marks too, but is not being talked about.
        others = "\n".join(part.chunks[n].text for n in sorted(part.chunks.keys() - part.prose.keys()))
        documents.append([*words, *(key[:_STEM_LETTERS] for key in spelling.keys(others))] or [" "])
    index = bm25s.BM25(k1=_SATURATION)
    index.index(documents, show_progress=False)
    index.save(folder, show_progress=False)
    counts = Counter(word for document in documents for word in document)
    in_books_language = max(_STOPWORD_LISTS, key=lambda words: sum(counts[word] for word in words))
    (folder / _STOPWORDS_FILE).write_text("\n".join(in_books_language), encoding="utf-8")


class Keywords:
    def __init__(self, folder: Path, spelling: Spelling) -> None:
        self._index = bm25s.BM25.load(folder, show_progress=False)
        self._stopwords = frozenset((folder / _STOPWORDS_FILE).read_text(encoding="utf-8").split())
        self._spelling = spelling

    def of(self, text: str) -> list[str]:
        """The words of a text that are worth searching for."""
        return keywords_of(text, self._spelling, self._stopwords)

    def scores(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Each part's BM25 score."""
        scores: NDArray[np.float32] = self._index.get_scores_from_ids(self._index.get_tokens_ids(words))
        return scores

    def share_unknown(self, words: Sequence[str]) -> float:
        """How many of the words the book never uses."""
        return 1 - len(self._index.get_tokens_ids(words)) / len(words) if words else 1.0
