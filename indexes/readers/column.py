"""The values under one column, tier, marker or writing system, and which language they look like."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from glossator.indexes.languages import has_frequencies, word_frequency
from glossator.indexes.readers.labels import COMMON_PIVOTS, Label, parse_label
from glossator.indexes.readers.source_file import clean
from glossator.indexes.records import Side
from glossator.indexes.spelling import Spelling, fold

# Text scores about 0.85 in its own language and under 0.5 in another.
FLUENT = 0.65
_SAMPLE_VALUES = 300
_SAMPLE_CHARACTERS = 300
_ENOUGH_LETTERS = 60
_TELLING_ZIPFS = 3
_ID = re.compile(r"(?i)(?<![a-z])id(?![a-z])")
_PARTS = re.compile(r"[\u4e00-\u9fff]|[^'’\u4e00-\u9fff]+")
_SPELLINGS = {side: Spelling(side) for side in Side}


def _zipf(word: str, code: str) -> float:
    """The log of a word's uses in a billion. The lists have `l'eau` as two words, and no unspaced runs of Chinese."""
    frequency = word_frequency(word, code)
    if not frequency and (re.match(r"(?:[cdjlmnst]|qu)['’]", word) or not word.isascii()):
        frequency = min((word_frequency(part, code) for part in _PARTS.findall(word)), default=0.0)
    return math.log10(frequency * 1e9 + 1)


def likeness(words: Mapping[str, int], code: str) -> float:
    """From 0 to 1, how much counted words look like a language. Long words weigh more: short ones occur in any."""
    total = familiar = 0.0
    for word, count in words.items():
        # Nearly any two or three letters are in every list, as an abbreviation.
        chance = 2 + max(0, 4 - len(word)) * 0.75 if word.isascii() else 2
        total += count * len(word)
        familiar += count * len(word) * min(1.0, max(0.0, (_zipf(word, code) - chance) / 2))
    return familiar / total if total else 0.0


def plain_words(text: str) -> Counter[str]:
    """The words that could be in a frequency list: no numbers, and no gloss abbreviations such as ERG."""
    words = [word for word in _SPELLINGS[Side.PIVOT].words(text) if not any(map(str.isdigit, word))]
    return Counter(map(fold, [word for word in words if not word.isupper()] or words))


def ends_a_sentence(text: str) -> bool:
    return text.rstrip('"”’»').endswith(tuple(".?!。"))


class Column:
    """`name` is what settings call it. `label` says what it holds, where the name alone does not."""

    def __init__(self, name: str, values: Iterable[str], label: str | Label | None = None) -> None:
        self.name = name
        self.values = [value for value in values if value and not value.isspace()]
        self._label = name if label is None else label

    @cached_property
    def label(self) -> Label:
        """Only the contents tell whether `id` means an identifier or Indonesian."""
        if isinstance(self._label, Label):
            return self._label
        is_indonesian = _ID.search(self._label) and not self.has_digits and self.likeness("id") >= FLUENT
        return parse_label(_ID.sub("ind", self._label) if is_indonesian else self._label)

    @cached_property
    def sample(self) -> list[str]:
        step = math.ceil(len(self.values) / _SAMPLE_VALUES) or 1
        return [clean(value[:_SAMPLE_CHARACTERS]) for value in self.values[::step]]

    @cached_property
    def _words(self) -> Counter[str]:
        return plain_words("\n".join(self.sample))

    @cached_property
    def mean_words(self) -> float:
        return len(_SPELLINGS[Side.LANGUAGE].words("\n".join(self.sample))) / max(1, len(self.sample))

    @property
    def has_digits(self) -> bool:
        """Whether most of the values have one."""
        return 2 * sum(any(map(str.isdigit, value)) for value in self.sample) > len(self.sample)

    @property
    def is_numbering(self) -> bool:
        """Whether these are numbers, dates or identifiers. Tone digits make up less of a word than that."""
        characters = "".join(self.sample)
        return sum(map(str.isalpha, characters)) < max(1, sum(map(str.isdigit, characters)))

    def likeness(self, code: str) -> float:
        return likeness(self._words, code) if code else 0.0

    def share_in(self, known: frozenset[str]) -> float:
        """The share of its letters that stand in known words."""
        keys = _SPELLINGS[Side.LANGUAGE].keys("\n".join(self.sample)) if known else []
        return sum(len(key) for key in keys if key in known) / max(1, sum(map(len, keys)))

    def is_clearly_not(self, code: str) -> bool:
        """Whether there is enough text to tell that it is in another widely written language."""
        is_short = sum(map(len, self._words)) < _ENOUGH_LETTERS
        if is_short and not has_frequencies(code):
            return False
        own = self.likeness(code)
        # English words are in every language's frequency list, so English can pass for any of them.
        rivals, lead = (("en",), 0.12) if own >= FLUENT else (COMMON_PIVOTS, 0.25)
        if is_short:
            return any(self.likeness(rival) >= FLUENT and self._is_commoner_in(rival, code) for rival in rivals)
        return any(self.likeness(rival) >= max(FLUENT, own + lead) for rival in rivals)

    def _is_commoner_in(self, rival: str, code: str) -> bool:
        """A few words tell only if each is ten times as common in the rival, on average."""
        lead = sum(_zipf(word, rival) - _zipf(word, code) for word in self._words)
        return lead >= max(_TELLING_ZIPFS, len(self._words))

    def __str__(self) -> str:
        return f"{self.name} ({' | '.join(value[:30] for value in self.sample[:2])})"


def gather(pairs: Iterable[tuple[str, str]], label: Callable[[str], str | Label] = str) -> list[Column]:
    """Columns from names and values, in order of first appearance, without the empty ones."""
    values = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    return [column for name in values if (column := Column(name, values[name], label(name))).values]


def columns_of(records: Iterable[Mapping[str, str]], label: Callable[[str], str | Label] = str) -> list[Column]:
    return gather((pair for record in records for pair in record.items()), label)


def of_kind(columns: Sequence[Column], *kinds: str) -> list[Column]:
    return [column for column in columns if column.label.kind in kinds]
