"""A result, which explains itself."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

from glossator.prompts.request import Evidence

Status = Literal["translated", "corrected", "draft", "approved", "blank", "uncorrected", "failed"]
NO_REPLY = "there is no reply for it yet"


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: Usage) -> Usage:
        return Usage(self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens)

    def shares(self, count: int) -> list[Usage]:
        """Equal parts that add up to the whole."""
        return [Usage((self.input_tokens + n) // count, (self.output_tokens + n) // count) for n in range(count)]


@dataclass(frozen=True, slots=True)
class Answer:
    """What a model or a drafter made of one line, or the cause of there being nothing."""

    text: str = ""
    cause: str = ""
    evidence: tuple[Evidence, ...] = ()
    usage: Usage = Usage()


@dataclass(frozen=True, slots=True)
class Doubts:
    """What a reviewer should look at first."""

    unknown_words: tuple[str, ...] = ()
    unattested_words: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    ignored_terms: tuple[str, ...] = ()

    def notes(self) -> list[str]:
        labelled = {
            "required terms not used": self.ignored_terms,
            "names or numbers lost": self.lost,
            "no evidence for": self.unknown_words,
            "attested nowhere in the pack": self.unattested_words,
        }
        return [f"{label}: {', '.join(words)}" for label, words in labelled.items() if words]


@dataclass(frozen=True, slots=True)
class Translation:
    """One line's result.

    A failed line has no text, and an uncorrected one has its draft; `cause` says why. `confidence` runs from 0 to 1
    and ranks sentences for review: it is not a probability.
    """

    line: int
    source: str
    text: str
    status: Status
    evidence: tuple[Evidence, ...] = ()
    usage: Usage = Usage()
    cause: str = ""
    doubts: Doubts = Doubts()
    confidence: float = 0

    @property
    def ok(self) -> bool:
        return self.status not in ("failed", "uncorrected")

    def __str__(self) -> str:
        return self.text

    def as_json(self) -> dict[str, Any]:
        simple = {name: getattr(self, name) for name in ("line", "source", "text", "status", "cause", "confidence")}
        evidence = [evidence.as_json() for evidence in self.evidence]
        return simple | {"doubts": asdict(self.doubts), "usage": asdict(self.usage), "evidence": evidence}
