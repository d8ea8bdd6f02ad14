"""The pack's translated sentences, indexed on both sides."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from os.path import commonprefix
from pathlib import Path

import numpy as np

from glossator.indexes.languages import lemma
from glossator.indexes.matching import Matcher, Measure, write_matcher
from glossator.indexes.morphology import morphemes_of
from glossator.indexes.postings import Numbers, Postings, mapped, write_postings
from glossator.indexes.records import Sentence, Side
from glossator.indexes.rows import sentence_from, sentence_row
from glossator.indexes.spelling import Spellings, letters_only, loosened
from glossator.indexes.table import Table, write_table

# A cap on the sentences read for each word keeps a prompt's cost level as the pack grows.
MOST_READ = 2000
_NEIGHBOURS, _SHORTEST_STEM, _LEAST_SHARE = 4, 4, 0.5
_NONE = np.empty(0, np.int32)


def part_term(form: str) -> str:
    """The term for what inflected words have in common: a morpheme of the language, or a lemma of the pivot."""
    return f"+{form}"


def _fingerprint(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(letters_only(text).encode(), digest_size=8).digest(), signed=True)


def write_corpus(folder: Path, sentences: Sequence[Sentence], spellings: Spellings, pivot_code: str) -> None:
    write_table(folder / "sentences.sqlite", enumerate(map(sentence_row, sentences)))
    np.save(folder / "sizes.npy", np.array([len(f"{s.text}{s.translation}".encode()) for s in sentences], np.int32))

    def terms(sentence: Sentence, side: Side) -> list[str]:
        keys = spellings[side].keys(sentence.on(side))
        if side is Side.PIVOT:
            return [*keys, *(part_term(lemma(key, pivot_code)) for key in keys)]
        return [*keys, *(part_term(morpheme.form) for morpheme in morphemes_of(sentence, spellings[side]))]

    for side, spelling in spellings.items():
        write_matcher(folder / f"{side}-pieces", (spelling.fold(s.on(side)).split() for s in sentences))
        vocabulary = write_postings(folder / f"{side}-terms", (terms(s, side) for s in sentences))
        write_table(folder / f"{side}-terms.sqlite", ((term, number) for number, term in enumerate(vocabulary)))
        spelt = defaultdict(list)
        for word in (term for term in vocabulary if not term.startswith(part_term(""))):
            spelt[loosened(word)].append(word)
        write_table(folder / f"{side}-loose.sqlite", spelt.items())
        alike = defaultdict(list)
        for number, sentence in enumerate(sentences):
            alike[_fingerprint(sentence.on(side))].append(number)
        write_table(folder / f"{side}-texts.sqlite", alike.items())


class Corpus:
    """Sentences are numbered in the order of their files. `sizes` gives the bytes of each with its translation."""

    def __init__(self, folder: Path, spellings: Spellings) -> None:
        self._spellings = spellings
        self._rows = Table(folder / "sentences.sqlite")
        self._terms = {side: Table(folder / f"{side}-terms.sqlite") for side in Side}
        self._texts = {side: Table(folder / f"{side}-texts.sqlite") for side in Side}
        self._loose = {side: Table(folder / f"{side}-loose.sqlite") for side in Side}
        self._postings = {side: Postings(folder / f"{side}-terms") for side in Side}
        self.matchers = {side: Matcher(folder / f"{side}-pieces", partial(self._folded, side)) for side in Side}
        self.sizes = mapped(folder / "sizes.npy")

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, number: int) -> Sentence:
        return sentence_from(self._rows.get(number))

    def __iter__(self) -> Iterator[Sentence]:
        return (sentence_from(row) for _, row in self._rows.items())

    def first(self, count: int) -> list[Sentence]:
        return [self[number] for number in range(min(count, len(self)))]

    def closest(self, word: str, side: Side, k: int, measure: Measure = "substring") -> list[Sentence]:
        """The k sentences with the longest match for a word; of equal ones, the first in the files."""
        matches = self.matchers[side].closest(self._spellings[side].fold(word), k, measure)
        return [self[match.document] for match in matches]

    def same_as(self, text: str, side: Side) -> list[Sentence]:
        """The sentences that differ from this one only in case, spacing or punctuation."""
        numbers = self._texts[side].get(_fingerprint(text)) if letters_only(text) else None
        return [self[number] for number in numbers or ()]

    def containing(self, term: str, side: Side) -> Numbers:
        """The numbers of the sentences with a folded word or a `part_term`."""
        number = self._terms[side].get(term)
        return _NONE if number is None else self._postings[side][number]

    def containing_both(self, terms: tuple[str, str], side: Side) -> Numbers:
        """The sentences with both terms. For two very common ones, only the earliest, so the cost stays level."""
        fewer, more = sorted((self.containing(term, side) for term in terms), key=len)
        fewer = fewer[:MOST_READ]
        both: Numbers = fewer[more.take(more.searchsorted(fewer), mode="clip") == fewer]
        return both

    def relatives(self, key: str, side: Side) -> list[tuple[str, float]]:
        """The other words that are spelt much like this one or begin as it does, each with the share in common."""
        loose, found = loosened(key), []
        for near, words in self._loose[side].around(loose, _NEIGHBOURS):
            shared = len(commonprefix([loose, near]))
            share = shared / max(len(loose), len(near), 1)
            if share == 1 or (shared >= _SHORTEST_STEM and share >= _LEAST_SHARE):
                found += [(word, share) for word in words if word != key]
        return sorted(found, key=lambda relative: -relative[1])

    def rarity(self, term: str, side: Side) -> float:
        """log((N + 1) / (df + 1)) over the pack's N sentences."""
        return math.log((len(self) + 1) / (len(self.containing(term, side)) + 1))

    def _folded(self, side: Side) -> list[str]:
        return [self._spellings[side].fold(sentence.on(side)) for sentence in self]
