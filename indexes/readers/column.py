"""The values under one column, tier, marker or writing system, and which language they look like."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from glossator.indexes.languages import word_frequency
from glossator.indexes.readers.labels import COMMON_PIVOTS, parse_label
from glossator.indexes.readers.source_file import clean
from glossator.indexes.records import Side
from glossator.indexes.spelling import Spelling, fold

# Text scores about 0.85 in its own language and under 0.5 in another.
FLUENT = 0.65
_SAMPLE_VALUES = 300
_SAMPLE_CHARACTERS = 300
_ENOUGH_LETTERS = 60
_SPELLINGS = {side: Spelling(side) for side in Side}


def likeness(words: Mapping[str, int], code: str) -> float:
    """From 0 to 1, how much counted words look like a language. Long words weigh more: short ones occur in any."""
    total = familiar = 0.0
    for word, count in words.items():
        zipf = math.log10(word_frequency(word, code) * 1e9 + 1)
        total += count * len(word)
        familiar += count * len(word) * min(1.0, max(0.0, (zipf - 2) / 2))
    return familiar / total if total else 0.0


def plain_words(text: str) -> Counter[str]:
    """The words that could be in a frequency list: no numbers, and no gloss abbreviations such as ERG."""
    words = [word for word in _SPELLINGS[Side.PIVOT].words(text) if not any(map(str.isdigit, word))]
    return Counter(map(fold, [word for word in words if not word.isupper()] or words))


class Column:
    """`name` is what settings call it. `label` says what it holds, where the name alone does not."""

    def __init__(self, name: str, values: Iterable[str], label: str | None = None) -> None:
        self.name = name
        self.values = [value for value in values if value and not value.isspace()]
        self.label = parse_label(name if label is None else label)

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
        if sum(map(len, self._words)) < _ENOUGH_LETTERS:
            return False
        own = self.likeness(code)
        # English words are in every language's frequency list, so English can pass for any of them.
        rivals, lead = (("en",), 0.12) if own >= FLUENT else (COMMON_PIVOTS, 0.25)
        return any(self.likeness(rival) >= max(FLUENT, own + lead) for rival in rivals)

    def __str__(self) -> str:
        return f"{self.name} ({' | '.join(value[:30] for value in self.sample[:2])})"


def gather(pairs: Iterable[tuple[str, str]]) -> list[Column]:
    """Columns from names and values, in order of first appearance, without the empty ones."""
    values = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    return [column for name in values if (column := Column(name, values[name])).values]


def columns_of(records: Iterable[Mapping[str, str]]) -> list[Column]:
    return gather(pair for record in records for pair in record.items())


def of_kind(columns: Sequence[Column], *kinds: str) -> list[Column]:
    return [column for column in columns if column.label.kind in kinds]
