"""The evidence chosen for one request, and the tokens left for more."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from glossator.indexes.lookup import WordReport
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.methods import Method
from glossator.prompts.request import Evidence, Line
from glossator.prompts.template import Template
from glossator.prompts.tokens import count_tokens

# For ranking only: what is taken is always counted exactly.
BYTES_A_TOKEN = 3.3


@dataclass(frozen=True)
class Query:
    """What a selection chooses for. `reports[n]` is what the pack knows of the words of `lines[n]`."""

    pack: Pack
    side: Side
    method: Method
    lines: Sequence[Line]
    reports: Sequence[Sequence[WordReport]]

    @cached_property
    def words(self) -> list[tuple[WordReport, list[int]]]:
        """Each distinct word or phrase, with the places of the lines that have it."""
        distinct: dict[str, tuple[WordReport, list[int]]] = {}
        for place, reports in enumerate(self.reports):
            for report in reports:
                distinct.setdefault(report.key, (report, []))[1].append(place)
        return list(distinct.values())

    def weight(self, term: str) -> float:
        """How much a source word needs evidence: more, the fewer sentences have it."""
        return 0.5 + self.pack.corpus.rarity(term, self.side)


class Offer(NamedTuple):
    """Evidence with its usefulness per token, and the places of the lines that it bears on."""

    evidence: Evidence
    worth: float
    places: Sequence[int]

    @classmethod
    def of(cls, evidence: Evidence, usefulness: float, places: Sequence[int]) -> Self:
        size = len(f"{evidence.source}{evidence.target}{evidence.note}".encode())
        return cls(evidence, usefulness / (size / BYTES_A_TOKEN + 3), places)


class Basket:
    """`chosen` maps evidence, most wanted first, to the places of the lines that it bears on."""

    def __init__(self, template: Template, room: float) -> None:
        self.room = room
        self.chosen: dict[Evidence, set[int]] = {}
        self._template = template
        self._texts: dict[str, Evidence] = {}
        self._headings: set[str] = set()

    def add(self, evidence: Evidence, places: Iterable[int]) -> bool:
        """Take evidence if it fits. What would read the same as something already taken is not taken again."""
        if not self._template.shows(evidence.kind):
            return False
        text = self._template.item(evidence)
        if text not in self._texts:
            heading = self._template.heading(evidence.kind)
            new_text = text if heading in self._headings else heading + text
            cost = count_tokens(new_text) if self.room < math.inf else 0
            if cost > self.room:
                return False
            self.room -= cost
            self._headings.add(heading)
            self._texts[text] = evidence
        self.chosen.setdefault(self._texts[text], set()).update(places)
        return True
