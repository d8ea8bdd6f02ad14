"""Which column, tier, marker or writing system is which: the user's word, then labels and contents, else a question."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from glossator.indexes.errors import GlossatorError
from glossator.indexes.languages import language_code
from glossator.indexes.readers.column import FLUENT, Column, likeness, plain_words
from glossator.indexes.readers.labels import COMMON_PIVOTS
from glossator.indexes.readers.source_file import SourceFile, clean
from glossator.indexes.spelling import fold

_CLEAR_LEAD = 0.12
_SWAPPED_LEAD = 0.25
_TELLING_WORDS = 4
_LISTED_CHOICES = 15


class AmbiguousField(GlossatorError):
    """The file can be read once the user says which field is which."""


def fullest(columns: Sequence[Column]) -> Column | None:
    return max(columns, key=lambda column: len(column.values), default=None)


def _leaders(columns: Sequence[Column], score: Callable[[Column], float]) -> list[Column]:
    """The best column, with those too close to it to call."""
    if len(columns) < 2:
        return list(columns)
    scores = [score(column) for column in columns]
    return [column for column, own in zip(columns, scores, strict=True) if own > max(scores) - _CLEAR_LEAD]


def guess_pivot(columns: Sequence[Column]) -> str:
    """The code of the first common pivot that a column is labelled with or, failing that, written in."""
    labelled = (code for code in COMMON_PIVOTS if any(column.label.code == code for column in columns))
    written = (code for code in COMMON_PIVOTS if any(column.likeness(code) >= FLUENT for column in columns))
    return next(labelled, "") or next(written, "")


class Choices:
    """The choices among one set of columns. Each is noted in the reading's fields."""

    def __init__(self, file: SourceFile, columns: Sequence[Column]) -> None:
        self.file = file
        self.columns = columns
        self.pivot_code = language_code(file.hints.pivot) if file.hints.pivot else guess_pivot(columns)

    def given(self, field: str) -> Column | None:
        """The column that the settings name for a field."""
        name = self.file.source.fields.get(field)
        if not name:
            return None
        alike = [column for column in self.columns if fold(column.name) == fold(clean(name).lstrip("\\"))]
        if not alike:
            raise self.question(field, f"`{field}` is set to {name!r}, which is empty or not in the file")
        return next((column for column in alike if column.name == name), alike[0])

    def optional(self, field: str, guess: Column | None) -> str:
        """The name of the column for a field that may be missing. The settings can turn it off with ""."""
        if field in self.file.source.fields:
            guess = self.given(field)
        elif guess is None:
            return ""
        self.file.reading.fields[field] = guess.name if guess else ""
        return self.file.reading.fields[field]

    def required(self, field: str, candidates: Sequence[Column]) -> Column:
        """The column for a field: the one in the settings, or else the only candidate."""
        column = self.given(field) or (candidates[0] if len(candidates) == 1 else None)
        if column is None:
            side = self.file.hints.language if field in ("headword", "text") else self.file.hints.pivot
            raise self.question(field, f"cannot tell which is the {side + ' ' if side else ''}{field}")
        self.file.reading.fields[field] = column.name
        return column

    def question(self, field: str, problem: str) -> AmbiguousField:
        choices = "; ".join(map(str, self.columns[:_LISTED_CHOICES])) or "none"
        remedy = f"Set `fields` in glossator.toml or pass --field {field}=CHOICE."
        return AmbiguousField(f"{self.file.name}: {problem}. The choices are: {choices}. {remedy}")

    def names_pivot(self, column: Column) -> bool:
        return column.label.names(self.file.hints.pivot or self.pivot_code)

    def is_foreign(self, column: Column) -> bool:
        """Whether its label or its contents rule it out as the pivot."""
        if not self.pivot_code:
            return False
        if column.label.code and not self.names_pivot(column):
            labelled = column.likeness(column.label.code) if column.label.code in COMMON_PIVOTS else 0.0
            return column.likeness(self.pivot_code) <= max(FLUENT, labelled)
        return column.is_clearly_not(self.pivot_code)

    def leaning(self, column: Column) -> float:
        """Positive towards the pivot, negative towards the language."""
        return column.likeness(self.pivot_code) - column.share_in(self.file.hints.words) / 2

    def are_swapped(self, language: Column, pivot: Column) -> bool:
        """A single word may look like the pivot by chance."""
        has_several = len(language.values) * language.mean_words > 1
        return has_several and self.leaning(language) - self.leaning(pivot) >= _SWAPPED_LEAD

    def in_pivot(self, columns: Sequence[Column]) -> list[Column]:
        """The columns most likely to be in the pivot: several if there is no telling, none if none can be."""
        possible = [column for column in columns if not self.is_foreign(column)]
        if not (possible or self.file.hints.pivot):
            return list(columns)
        named = [column for column in possible if self.names_pivot(column)]
        if named and all(column.label == named[0].label for column in named):
            return sorted(named, key=lambda column: -len(column.values))[:1]
        return _leaders(named or possible, self.leaning)

    def surely_in_pivot(self, columns: Sequence[Column]) -> Column | None:
        """For a field that is better left out than taken from a third language."""
        likely = self.in_pivot(columns)
        return fullest([c for c in likely if self.names_pivot(c) or c.likeness(self.pivot_code) >= FLUENT])

    def righted(self, translation: str, others: Iterable[str]) -> str:
        """One record's translation, unless it has plainly changed places with one in another language."""
        others = [other for other in others if other != translation and len(other.split()) >= _TELLING_WORDS]
        if not (others and translation and self.file.reading.fields.get("translation") in self._fluent):
            return translation
        scores = {text: likeness(plain_words(text), self.pivot_code) for text in (translation, *others)}
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] - scores[translation] >= 2 * _SWAPPED_LEAD else translation

    @cached_property
    def _fluent(self) -> set[str]:
        return {column.name for column in self.columns if column.likeness(self.pivot_code) >= FLUENT}

    def in_language(self, columns: Sequence[Column]) -> list[Column]:
        """The columns most like the words of the pack's sentences."""
        return _leaders(columns, lambda column: column.share_in(self.file.hints.words))

    def writing_system(self, field: str, columns: Sequence[Column]) -> str:
        """Of several spellings of the language, the one that the sentences use; otherwise the fullest."""
        written = [column for column in columns if "audio" not in column.name]
        practical = [column for column in written if "ipa" not in column.name.lower()] or written
        words = self.file.hints.words
        best = max(written, key=lambda column: column.share_in(words) * len(column.values), default=None)
        if best is None or not best.share_in(words):
            best = fullest(practical)
        return self.required(field, [best] if best else []).name
