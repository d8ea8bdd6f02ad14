"""What goes into a request to a model, and what comes out of composing one."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from glossator.indexes.records import Origin

Kind = Literal["term", "analysis", "entry", "induced", "sentence", "passage", "book"]
_EXCERPT = 200


@dataclass(frozen=True, slots=True)
class Line:
    """One sentence to translate, or to correct if it has a draft. `context` is the text before it.

    The last two fields serve SLoW's comparisons: the folded words that a baseline translation got wrong, and how
    many entries this line gets, so that every selection is of equal size.
    """

    number: int
    source: str
    draft: str = ""
    context: str = ""
    differing: frozenset[str] | None = None
    entry_count: int | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """One thing shown to the model, turned to the direction of translation.

    `word` is the source word that it was found for. `note` is a part of speech, a gloss line, or a caution such
    as "guess". A passage has its heading in `source` and its text in `target`.
    """

    kind: Kind
    source: str
    target: str
    origin: Origin | None = None
    word: str = ""
    note: str = ""

    def __str__(self) -> str:
        text = self.target if len(self.target) <= _EXCERPT else f"{self.target[:_EXCERPT]}…"
        note, origin = (f" ({self.note})" if self.note else ""), (f"  [{self.origin}]" if self.origin else "")
        return " ".join(f"{self.source}{note} → {text}".split()) + origin

    def as_json(self) -> dict[str, str]:
        """The whole book is named, not repeated for every line."""
        target = "" if self.kind == "book" else self.target
        shown = {"kind": self.kind, "source": self.source, "target": target, "word": self.word, "note": self.note}
        return shown | {"origin": str(self.origin or "")}


def label(place: int) -> str:
    """The id of a line in a pooled request. It is not a bare number, which a source line may itself start with."""
    return f"[s{place + 1}]"


class Message(TypedDict):
    role: str
    content: str


@dataclass(frozen=True, slots=True)
class Request:
    """Messages ready to send. `evidence[n]` is the part of the evidence that bears on `lines[n]`."""

    lines: tuple[Line, ...]
    messages: tuple[Message, ...]
    evidence: tuple[tuple[Evidence, ...], ...]
    tokens: int
