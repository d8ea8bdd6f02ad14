"""Keep a test set out of everything that a method can see."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

from glossator.indexes.dictionary import meanings
from glossator.indexes.records import Contents, Entry, Passage, Sentence, Side
from glossator.indexes.spelling import fold, is_unspaced, letters_only

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
# Fewer letters than this can stand in a book by chance. A single word needs twice as many.
_DISTINCTIVE = 12
_DISTINCTIVE_UNSPACED = 6


@dataclass(frozen=True, slots=True)
class Leaks:
    """How many test sentences the pack gave away, and how many records of each kind did so."""

    found: int = 0
    sentences: int = 0
    entries: int = 0
    passages: int = 0


def without_leaks(contents: Contents, test: Sequence[Sentence]) -> tuple[Contents, Leaks]:
    """The records that give no test sentence away on either side, ignoring case, spacing and punctuation."""
    search = _Search(test)
    sentences = [sentence for sentence in contents.sentences if not search.is_in_sentence(sentence)]
    leaked = set(contents.sentences).difference(sentences)
    places = {sentence.origin for sentence in leaked}
    passages = [p for p in contents.passages if not (search.is_in_passage(p) or (p.is_example and p.origin in places))]
    entries = [entry for entry in contents.entries if not search.is_in_entry(entry)]
    if leaked and any(entry.model_made for entry in entries):
        # `gloss` can have learnt these words from nowhere but the sentences that are now gone.
        lost = _vocabulary(leaked) - _vocabulary(sentences)
        entries = [e for e in entries if not (e.model_made and lost.intersection(_words(e.headword)))]
    leaks = Leaks(
        len(search.found), len(leaked), len(contents.entries) - len(entries), len(contents.passages) - len(passages)
    )
    return Contents(entries, sentences, passages, contents.abbreviations), leaks


class _Search:
    """Looks for the test sentences, and notes in `found` the place of each that it meets."""

    def __init__(self, test: Sequence[Sentence]) -> None:
        self.found: set[int] = set()
        self._sides = [{letters_only(sentence.on(side)) for side in Side} for sentence in test]
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for place, keys in enumerate(self._sides):
            for key in keys - {""}:
                self._places[key].add(place)
        self._keys = sorted(self._places)
        self._distinctive = {letters_only(s.on(side)) for s in test for side in Side if _is_distinctive(s.on(side))}

    def is_in_sentence(self, sentence: Sentence) -> bool:
        return self._note(self._same_as([sentence.text, sentence.translation, sentence.morphemes]))

    def is_in_entry(self, entry: Entry) -> bool:
        """Only as a phrase: to give the meaning of a single word is what a dictionary is for."""
        forms = [entry.headword, *entry.variants, *(sense.gloss for sense in entry.senses), *meanings(entry)]
        return self._note(self._same_as(form for form in forms if " " in form or _is_distinctive(form)))

    def is_in_passage(self, passage: Passage) -> bool:
        """A short sentence counts only beside its translation, or as a whole line of an example."""
        quoted = set(self._quoted_in(passage.text))
        places = {
            n for key in quoted for n in self._places[key] if key in self._distinctive or self._sides[n] <= quoted
        }
        return self._note(places | self._same_as(passage.text.split("\n") if passage.is_example else ()))

    def _same_as(self, texts: Iterable[str]) -> set[int]:
        return {place for text in texts for place in self._places.get(letters_only(text), ())}

    def _quoted_in(self, text: str) -> Iterator[str]:
        """The keys that runs of whole words spell out."""
        words = _words(text)
        for start in range(len(words)):
            run = ""
            for end in range(start, len(words)):
                run += words[end]
                nearest = bisect_left(self._keys, run)
                if nearest == len(self._keys) or not self._keys[nearest].startswith(run):
                    break
                if self._keys[nearest] == run:
                    yield run

    def _note(self, places: set[int]) -> bool:
        self.found |= places
        return bool(places)


def _words(text: str) -> list[str]:
    """Where no spaces part the words, any letter may begin one."""
    return list(letters_only(text)) if is_unspaced(text) else _WORD.findall(fold(text))


def _vocabulary(sentences: Iterable[Sentence]) -> set[str]:
    return {word for sentence in sentences for word in _words(sentence.text)}


def _is_distinctive(text: str) -> bool:
    if is_unspaced(text):
        return len(letters_only(text)) >= _DISTINCTIVE_UNSPACED
    return len(letters_only(text)) >= _DISTINCTIVE * (1 if len(text.split()) > 1 else 2)
