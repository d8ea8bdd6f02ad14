"""A source file as the settings describe it, and what a reader may know about the pack that it joins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Role = Literal["dictionary", "sentences", "grammar"]


@dataclass(frozen=True)
class Source:
    """A file to read. Whatever is left empty is worked out from the file.

    `pivot_path` is the other half of a pair of aligned files. `fields` names the column, tier, marker or writing
    system for each part of a record, such as `{"headword": "lx", "gloss": "ge"}`.
    """

    path: Path
    role: Role | None = None
    pivot_path: Path | None = None
    format: str = ""
    encoding: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Hints:
    """The pack's languages by name, and the folded words of its sentences, for telling fields apart."""

    language: str = ""
    pivot: str = ""
    words: frozenset[str] = frozenset()
