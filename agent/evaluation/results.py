"""What an evaluation found, and its JSON form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import orjson

from glossator.evaluation.leaks import Leaks
from glossator.evaluation.metrics import MAIN_METRIC, Interval
from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.decoding import read_text
from glossator.indexes.records import Side
from glossator.translation import Usage

RowKind = Literal["floor", "drafter", "draft", "system", "method", "oracle"]
_VERSION = 1


@dataclass(frozen=True)
class Row:
    """One system in one direction. An oracle is a method that has seen the references.

    It has no `texts` and no `scores` if there was no chat model to run it, if lines are `pending` in a batch, or if
    a `problem` kept it from running. `failures` gives causes and `worst` gives evidence, both by line number.
    `entries` counts SLoW's selected and available entries by part of speech.
    """

    name: str
    kind: RowKind
    scores: dict[str, float] = field(default_factory=dict)
    interval: Interval | None = None
    evidence_recall: float | None = None
    prompt_tokens: float | None = None
    usage: Usage = Usage()
    cost: float | None = None
    pending: int = 0
    problem: str = ""
    failures: dict[int, str] = field(default_factory=dict)
    entries: dict[str, tuple[int, int]] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    sentence_scores: list[float] = field(default_factory=list)
    worst: dict[int, list[str]] = field(default_factory=dict)

    @property
    def score(self) -> float:
        return self.scores[MAIN_METRIC]

    @property
    def is_candidate(self) -> bool:
        """Whether it was scored, and could be used on new text."""
        return bool(self.scores) and self.kind not in ("floor", "oracle")


@dataclass(frozen=True)
class Conditions:
    """How a pack was tested. `tested` is the size of the whole test set, which is what `leaks` were sought for.

    `near_copies` counts the translated sentences of which the pack still has a near copy.
    """

    pack: str
    language: str
    pivot: str
    entries: int
    sentences: int
    model: str
    seed: int
    tested: int
    is_held_out: bool
    is_enciphered: bool
    keeps_leaks: bool
    leaks: Leaks
    near_copies: int = 0


@dataclass(frozen=True)
class Comparison:
    """Every system in one direction of one pack. Each p-value is against the row named `best`."""

    conditions: Conditions
    side: Side
    source: str
    target: str
    best: str
    advice: str
    signatures: dict[str, str]
    rows: list[Row]
    sources: list[str]
    references: list[str]

    @property
    def direction(self) -> str:
        return f"{self.source} → {self.target}"

    @property
    def is_complete(self) -> bool:
        return not any(row.pending or row.failures or row.problem for row in self.rows)


def results_json(comparisons: Sequence[Comparison]) -> str:
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_INDENT_2
    return orjson.dumps({"version": _VERSION, "comparisons": comparisons}, option=options).decode()


def read_results(path: Path) -> list[Comparison]:
    from pydantic import TypeAdapter

    try:
        saved = orjson.loads(read_text(path)[0])
        if saved["version"] > _VERSION:
            raise GlossatorError(f"{path}: written by a newer Glossator. Upgrade Glossator to read it.")
        return TypeAdapter(list[Comparison]).validate_python(saved["comparisons"])
    except (ValueError, LookupError, TypeError):
        raise GlossatorError(f"{path}: these are not results. Write them with `glossator evaluate --json`.") from None
