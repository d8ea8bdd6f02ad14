"""All that a pack knows about the words of a text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from os.path import commonprefix
from typing import Literal

from glossator.indexes.corpus import Corpus, part_term
from glossator.indexes.dictionary import LONGEST_PHRASE, Dictionary, entry_keys, loose_key
from glossator.indexes.drafter.lexicon import Induced, InducedLexicon
from glossator.indexes.languages import has_frequencies, lemma, word_frequency
from glossator.indexes.lemmas import Lemmas
from glossator.indexes.memory import Memory
from glossator.indexes.morphology import Analyser, Analysis
from glossator.indexes.records import Entry, Side
from glossator.indexes.spelling import Spellings

How = Literal["term", "added", "exact", "lemma", "stem", "affix", "glossed", "mention", "look-alike"]

_CLOSENESS = {"glossed": 1, "look-alike": 2, "mention": 2, "affix": 3}
_FEW_SENTENCES = 3
_CACHED_WORDS = 20_000
_SHORTEST_LOOKALIKE = 4
_LOOKALIKE_SHARE = 0.6
_FAMILIAR_FREQUENCY = 1e-6


@dataclass(frozen=True, slots=True)
class Found:
    """An entry that bears on a word.

    It is `glossed` if it comes from interlinear lines, and a `mention` if the word is part of a longer meaning.
    `zipf` is how common its meaning is in the pivot language, by wordfreq.
    """

    entry: Entry
    how: How
    zipf: float = 0


@dataclass(frozen=True, slots=True)
class Relative:
    """A word of the sentences that may be another form or spelling of a rare one. `share` is how alike they are."""

    key: str
    share: float
    induced: tuple[Induced, ...]


@dataclass(frozen=True, slots=True)
class WordReport:
    """A word, or a phrase that has an entry. `parts` are its morphemes or its lemma, folded."""

    word: str
    key: str
    entries: tuple[Found, ...] = ()
    analyses: tuple[Analysis, ...] = ()
    induced: tuple[Induced, ...] = ()
    parts: tuple[str, ...] = ()
    sentence_count: int = 0
    relatives: tuple[Relative, ...] = ()

    @property
    def is_phrase(self) -> bool:
        return " " in self.key

    @property
    def has_evidence(self) -> bool:
        """Whether anything better than a look-alike says what the word means."""
        entries = (found.how not in ("affix", "look-alike") for found in self.entries)
        return bool(self.sentence_count or self.induced or any(entries) or _glosses_a_stem(self.analyses))


class Lookup:
    def __init__(
        self,
        dictionary: Dictionary,
        stems: Dictionary,
        corpus: Corpus,
        analyser: Analyser,
        induced: InducedLexicon,
        lemmas: Lemmas,
        memory: Memory,
        spellings: Spellings,
        pivot_code: str,
    ) -> None:
        self._dictionary, self._stems, self._corpus = dictionary, stems, corpus
        self._analyser, self._induced, self._memory = analyser, induced, memory
        self._lemmas, self._spellings, self._pivot_code = lemmas, spellings, pivot_code
        self._indexed = lru_cache(_CACHED_WORDS)(self._report)

    def words(self, text: str, side: Side) -> list[WordReport]:
        """A report on each word in order, then on each phrase that has an entry."""
        spelling = self._spellings[side]
        words, keys = spelling.words(text), spelling.keys(text)
        taught = self._memory.recall(side).words
        reports = [replace(self._indexed(key, side), word=word) for word, key in zip(words, keys, strict=True)]
        bare = [report.parts[0] if side is Side.PIVOT else report.key for report in reports]
        for start, end in _phrase_spans(len(keys)):
            for phrase in dict.fromkeys([" ".join(keys[start:end]), " ".join(bare[start:end])]):
                if phrase in taught or self._dictionary.has(phrase, side):
                    entries = tuple(self._under(phrase, side, "exact"))
                    reports.append(WordReport(" ".join(words[start:end]), phrase, entries))
                    break
        for place, report in enumerate(reports if taught else ()):
            # An added word may be new to the pack's table of lemmas.
            parts = report.parts if side is Side.LANGUAGE else [lemma(report.key, self._pivot_code)]
            if lesson := next((taught[key] for key in (report.key, *parts) if key in taught), None):
                found = Found(lesson.as_entry(), "term" if lesson.kind == "term" else "added")
                reports[place] = replace(report, entries=(found, *report.entries))
        return reports

    def side_of(self, text: str) -> Side:
        """The side that the text is more likely written in."""

        def familiarity(side: Side) -> float:
            recall = self._memory.recall(side)
            return sum(
                key in recall.words
                or bool(recall.sentences_with(key))
                or len(self._corpus.containing(key, side)) > len(self._corpus.containing(key, side.other))
                or self._dictionary.has(key, side)
                or self._looks_like(key, side) / 2
                for key in self._spellings[side].keys(text)
            )

        return max(Side, key=familiarity)

    def is_attested(self, key: str, side: Side) -> bool:
        """Whether a folded word stands anywhere in the pack's sentences, entries or lessons."""
        recall = self._memory.recall(side)
        return (
            len(self._corpus.containing(key, side)) > 0
            or self._dictionary.has(key, side)
            or self._stems.has(key, side)
            or bool(recall.sentences_with(key))
            or any(key in phrase.split() for phrase in recall.words)
        )

    def _looks_like(self, key: str, side: Side) -> bool:
        if not has_frequencies(self._pivot_code):
            return self._indexed(key, side).has_evidence
        return (word_frequency(key, self._pivot_code) > _FAMILIAR_FREQUENCY) == (side is Side.PIVOT)

    def _report(self, key: str, side: Side) -> WordReport:
        analyses = self._analyser.analyse(key) if side is Side.LANGUAGE else []
        found = [*self._under(key, side, "exact")]
        if side is Side.PIVOT:
            parts = [self._lemmas.of(key)]
            found += self._under(parts[0], side, "lemma")
            found += (Found(e, "glossed", zipf) for e, zipf, loose in self._stems.under(parts[0], side) if loose <= 2)
        else:
            parts = [morpheme.form for morpheme in analyses[0].morphemes] if analyses else []
            found += self._by_morpheme(analyses)
        if not _glosses_a_stem(analyses) and all(item.how == "affix" for item in found):
            stems = [part.form for best in analyses[:1] for part in best.morphemes if part.is_stem]
            respelt = [found for form in (key, *stems) for found in self._under(loose_key(form), side, "look-alike")]
            found += respelt or self._lookalikes(key, side)
        distinct: dict[Entry, Found] = {}
        for item in found:
            distinct.setdefault(item.entry, item)
        ranked = sorted(distinct.values(), key=lambda item: self._rank(item, side))
        induced = self._induced.translations(key, side)
        count = len(self._corpus.containing(key, side))
        near = self._corpus.relatives(key, side) if count < _FEW_SENTENCES and not key.isdigit() else []
        relatives = (Relative(word, share, tuple(self._induced.translations(word, side))) for word, share in near)
        return WordReport(key, key, tuple(ranked), tuple(analyses), tuple(induced), tuple(parts), count, (*relatives,))

    def _under(self, key: str, side: Side, how: How) -> Iterator[Found]:
        for entry, zipf, looseness in self._dictionary.under(key, side):
            if side is Side.PIVOT or not entry.is_affix:
                yield Found(entry, "mention" if looseness else how, zipf)

    def _by_morpheme(self, analyses: list[Analysis]) -> Iterator[Found]:
        for morpheme in (morpheme for analysis in analyses for morpheme in analysis.morphemes):
            entries = self._dictionary.under(morpheme.form, Side.LANGUAGE)
            # Bound stems are often listed with a hyphen, so for a stem those serve when there is no free form.
            fitting = [item for item in entries if item[0].is_affix != morpheme.is_stem]
            for entry, zipf, _ in fitting or (entries if morpheme.is_stem else []):
                yield Found(entry, "stem" if morpheme.is_stem else "affix", zipf)

    def _lookalikes(self, key: str, side: Side) -> Iterator[Found]:
        """The closest entries, unless what they share with the word is too little of either."""
        if len(key) < _SHORTEST_LOOKALIKE or not self._dictionary:
            return
        for entry in self._dictionary.closest(key, side, 2):
            for form in entry_keys(entry, side, self._spellings[side]):
                shared = len(form) if form in key and side is Side.LANGUAGE else len(commonprefix([form, key]))
                if shared >= max(_SHORTEST_LOOKALIKE, _LOOKALIKE_SHARE * len(form), len(key) / 2):
                    yield Found(entry, "look-alike")

    def _rank(self, found: Found, side: Side) -> tuple[bool, int, int]:
        """A person's entries first, then the closer kinds; from the pivot, the headwords that are used most."""
        uses = 0
        if side is Side.PIVOT:
            key = self._spellings[Side.LANGUAGE].fold(found.entry.headword).strip("-=")
            uses = max(len(self._corpus.containing(term, Side.LANGUAGE)) for term in (key, part_term(key)))
        return found.entry.model_made, _CLOSENESS.get(found.how, 0), -uses


def _glosses_a_stem(analyses: Sequence[Analysis]) -> bool:
    return any(part.gloss for analysis in analyses for part in analysis.morphemes if part.is_stem)


def _phrase_spans(count: int) -> Iterator[tuple[int, int]]:
    return ((start, end) for start in range(count) for end in range(start + 2, min(start + LONGEST_PHRASE, count) + 1))
