"""A message and the reply to it."""

import re
from dataclasses import dataclass
from typing import Literal

from glossator.prompts.request import Evidence
from glossator.translation import Translation, Usage

TurnKind = Literal["translation", "edit", "approval", "answer", "lookup", "direction", "notice", "listing"]

_CITATION = re.compile(r" ?\[(\d{1,3}(?:\s*[,;]\s*\d{1,3})*)\]")


@dataclass(frozen=True)
class Turn:
    """`text` is the reply itself: the translation, or the answer. Printing adds the notes and the sources.

    `results` has one for each line that was translated into `to`. An answer cites `evidence[n - 1]` as [n].
    An approval `amends` the turn with that number. A listing is not saved, and has no number.
    """

    kind: TurnKind
    text: str
    to: str = ""
    results: tuple[Translation, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    notes: tuple[str, ...] = ()
    usage: Usage = Usage()
    amends: int = 0
    message: str = ""
    number: int = 0

    @property
    def cited(self) -> dict[int, Evidence]:
        """The evidence that an answer cites, by its number."""
        return {n: self.evidence[n - 1] for n in citations(self.text) if 1 <= n <= len(self.evidence)}

    @property
    def uncited_text(self) -> str:
        return _CITATION.sub("", self.text) if self.kind == "answer" else self.text

    def details(self) -> list[str]:
        """The lines that are printed under the text."""
        lines = [f"({self._standing(result)})" for result in self.results if self.kind != "approval"]
        if self.kind == "answer":
            numbers: dict[str, list[str]] = {}
            for number, evidence in (self.cited or dict(enumerate(self.evidence, 1))).items():
                is_quoted = evidence.source in self.text and evidence.target in self.text
                numbers.setdefault(source_of(evidence) if is_quoted else str(evidence), []).append(str(number))
            lines += [f"[{', '.join(same)}] {source}" for source, same in numbers.items()]
        else:
            lines += [f"{evidence.kind:<9}{evidence}" for evidence in self.evidence]
        return [f"  {line}" for line in [*lines, *self.notes]]

    def _standing(self, result: Translation) -> str:
        status = "your edit" if self.kind == "edit" else result.status
        return "; ".join(filter(None, [f"{self.to}, {status}", result.cause, *result.doubts.notes()]))

    def __str__(self) -> str:
        return "\n".join([self.text, *self.details()])


def citations(text: str) -> list[int]:
    return sorted({int(number) for group in _CITATION.findall(text) for number in re.findall(r"\d+", group)})


def source_of(evidence: Evidence) -> str:
    """Where evidence stands. What the pack worked out stands in no file."""
    worked_out = "the pack's word analyser" if evidence.kind == "analysis" else "word alignment of the pack's sentences"
    return str(evidence.origin or worked_out)
