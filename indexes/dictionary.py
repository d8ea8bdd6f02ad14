"""The pack's entries, found by headword from the language and by meaning from the pivot."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from glossator.indexes.languages import lemma, word_frequency
from glossator.indexes.matching import Matcher, Measure, write_matcher
from glossator.indexes.records import Entry, Side
from glossator.indexes.rows import entry_from, entry_row
from glossator.indexes.spelling import Spelling, Spellings, loosened
from glossator.indexes.table import Table, write_table

LONGEST_PHRASE = 5
_MOST_MENTIONS = 40
_LONGEST_MENTIONING_MEANING = 6
_COMMON_WORD = 2e-3
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MEANING_BREAK = re.compile(r"[;,/]")


def meanings(entry: Entry) -> list[str]:
    """The separate pivot words and phrases that an entry's senses list, without their asides."""
    parts = (part for sense in entry.senses for part in _MEANING_BREAK.split(_ASIDE.sub("", sense.gloss)))
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))


def entry_keys(entry: Entry, side: Side, spelling: Spelling) -> list[str]:
    """The folded words and phrases under which an entry is found from one side. An affix loses its hyphen."""
    forms = [entry.headword, *entry.variants] if side is Side.LANGUAGE else meanings(entry)
    return list(dict.fromkeys(filter(None, (" ".join(spelling.keys(form.replace("_", " "))) for form in forms))))


def loose_key(key: str) -> str:
    """The key under which a headword is found in spite of its accents."""
    return f"~{loosened(key)}"


def _meaning_keys(entry: Entry, spelling: Spelling, code: str) -> Iterator[tuple[str, int]]:
    """Each key for an entry from the pivot, with how loosely it fits: 0 for a whole meaning."""
    for meaning in entry_keys(entry, Side.PIVOT, spelling):
        words = meaning.split()
        # Leaving out the commonest words finds "to eat" under "eat" in any pivot language.
        content = [lemma(word, code) for word in words if word_frequency(word, code) < _COMMON_WORD]
        yield meaning, 0
        yield " ".join(lemma(word, code) for word in words), 0
        if len(words) <= _LONGEST_MENTIONING_MEANING:
            yield from ((word, 0 if len(content) == 1 and len(words) == 2 else len(words)) for word in content)


def _zipf(entry: Entry, spelling: Spelling, code: str) -> float:
    """How common the entry's first meaning is by wordfreq, judged by its rarest word: about 1 to 7, or 0."""
    words = spelling.keys(next(iter(meanings(entry)), ""))
    frequency = min((word_frequency(word, code) for word in words), default=0)
    return round(math.log10(frequency) + 9, 2) if frequency else 0


def write_dictionary(folder: Path, entries: Sequence[Entry], spellings: Spellings, pivot_code: str) -> None:
    # Ties go to the earlier entry, so a person's come before a model's, and an exact headword before longer ones.
    entries = sorted(entries, key=lambda entry: (entry.model_made, len(entry.headword)))
    pivot = spellings[Side.PIVOT]
    rows = ([entry_row(entry), _zipf(entry, pivot, pivot_code)] for entry in entries)
    write_table(folder / "entries.sqlite", enumerate(rows))
    by_headword: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    by_meaning: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for number, entry in enumerate(entries):
        for key in entry_keys(entry, Side.LANGUAGE, spellings[Side.LANGUAGE]):
            by_headword[key].append((number, 0))
            by_headword[loose_key(key)].append((number, 0))
        for key, looseness in _meaning_keys(entry, pivot, pivot_code):
            by_meaning[key][number] = min(looseness, by_meaning[key].get(number, looseness))
    write_table(folder / f"{Side.LANGUAGE}.sqlite", by_headword.items())
    closest = ((key, sorted(fits.items(), key=lambda fit: fit[1])[:_MOST_MENTIONS]) for key, fits in by_meaning.items())
    write_table(folder / f"{Side.PIVOT}.sqlite", closest)
    for side, spelling in spellings.items():
        forms = _match_forms(entries, side, spelling)
        write_matcher(folder / f"{side}-pieces", (form.split() for form, _ in forms))
        write_table(folder / f"{side}-forms.sqlite", enumerate(forms))


def _match_forms(entries: Sequence[Entry], side: Side, spelling: Spelling) -> list[tuple[str, int]]:
    """What a word is compared with, and its entry's number, in the order that settles ties."""
    if side is Side.LANGUAGE:
        return [(spelling.fold(entry.headword), number) for number, entry in enumerate(entries)]
    forms = [(spelling.fold("; ".join(s.gloss for s in entry.senses)), n) for n, entry in enumerate(entries)]
    return sorted(forms, key=lambda form: (entries[form[1]].model_made, len(form[0])))


class Dictionary:
    def __init__(self, folder: Path, spellings: Spellings) -> None:
        self._spellings = spellings
        self._rows = Table(folder / "entries.sqlite")
        self._keys = {side: Table(folder / f"{side}.sqlite") for side in Side}
        self._forms = {side: Table(folder / f"{side}-forms.sqlite") for side in Side}
        self._matchers = {side: Matcher(folder / f"{side}-pieces", partial(self._folded, side)) for side in Side}

    def __len__(self) -> int:
        return len(self._rows)

    def under(self, key: str, side: Side) -> list[tuple[Entry, float, int]]:
        """The entries under a folded word or phrase, each with its meaning's Zipf frequency and its looseness.

        Looseness is 0 where the key is a headword, a variant or a whole meaning. Where the key is one word of a
        longer meaning, it is that meaning's length.
        """
        rows = ((self._rows.get(number), looseness) for number, looseness in self._keys[side].get(key) or ())
        return [(entry_from(row), zipf, looseness) for (row, zipf), looseness in rows]

    def has(self, key: str, side: Side) -> bool:
        return key in self._keys[side]

    def closest(self, word: str, side: Side, k: int, measure: Measure = "substring") -> list[Entry]:
        """The k entries whose headword, or glosses, have the longest match; of equal ones, the shortest."""
        matches = self._matchers[side].closest(self._spellings[side].fold(word), k, measure)
        return [entry_from(self._rows.get(self._forms[side].get(match.document)[1])[0]) for match in matches]

    def _folded(self, side: Side) -> list[str]:
        return [form for _, (form, _) in self._forms[side].items()]
