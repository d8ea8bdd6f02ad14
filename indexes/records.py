"""What a pack is made of, whichever files it came from. Records keep the user's own characters."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path


class Side(StrEnum):
    """One of a pack's two languages. A direction of translation is named by its source side."""

    LANGUAGE = "language"
    PIVOT = "pivot"

    @property
    def other(self) -> Side:
        return Side.PIVOT if self is Side.LANGUAGE else Side.LANGUAGE


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a record stands. `section` is the path of headings down to it, joined by " > "."""

    file: str
    line: int | None = None
    section: str = ""
    page: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ", ".join(filter(None, [place, f"p. {self.page}" if self.page else "", self.section]))


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning in the pivot language. `gloss` is never empty: the definition stands in where there is none."""

    gloss: str
    part_of_speech: str = ""
    definition: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """A dictionary entry. An affix or clitic shows where it attaches: `-ng`, `tq-`, `=at`."""

    headword: str
    senses: tuple[Sense, ...]
    origin: Origin
    variants: tuple[str, ...] = ()
    model_made: bool = False

    @property
    def is_affix(self) -> bool:
        return self.headword.strip("-=") != self.headword


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence in the language with its translation into the pivot.

    `morphemes` and `gloss` are interlinear lines: spaces between words, `-` or `=` between morphemes, and dots
    within a gloss of several words.
    """

    text: str
    translation: str
    origin: Origin
    morphemes: str = ""
    gloss: str = ""

    def on(self, side: Side) -> str:
        return self.text if side is Side.LANGUAGE else self.translation


@dataclass(frozen=True, slots=True)
class Passage:
    """Part of one section of a grammar. `forms` are the words and affixes of the language that it cites.

    Readers give one passage per paragraph, table or example; the grammar index joins and splits them to size.
    """

    text: str
    origin: Origin
    forms: tuple[str, ...] = ()
    is_example: bool = False


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that was left out, and why."""

    origin: Origin
    reason: str


@dataclass(slots=True)
class Contents:
    """All the records of one file, or of a whole pack."""

    entries: list[Entry] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    abbreviations: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Reading:
    """A source's contents, with how they were read.

    `fields` says which column, tier, marker or writing system was taken for what, in the form that
    `Source.fields` accepts. `files` is every file that was opened, so that a change to any is noticed.
    """

    contents: Contents
    format: str
    encoding: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def skipped_summary(self, shown: int = 3) -> list[str]:
        """One line for each reason, with its count and its first few places."""
        places: dict[str, list[str]] = {}
        for record in self.skipped:
            places.setdefault(record.reason, []).append(str(replace(record.origin, section="")))
        return [
            f"{len(origins)} × {reason} ({', '.join(origins[:shown])}{', …' if len(origins) > shown else ''})"
            for reason, origins in places.items()
        ]
