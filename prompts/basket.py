"""The evidence chosen for one request, and the tokens left for more."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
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
# The same words and examples are offered again and again in a long text.
_item_tokens = lru_cache(20_000)(count_tokens)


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
        self._taken: dict[Evidence, Evidence] = {}
        self._headings: set[str] = set()

    def add(self, evidence: Evidence, places: Iterable[int]) -> bool:
        """Take evidence if it fits. What was taken already, though for another word, only gains the places."""
        if not self._template.shows(evidence.kind):
            return False
        same = replace(evidence, word="") if self._template.word_of(evidence) else evidence
        if same not in self._taken:
            headings = [heading for heading in self._template.headings(evidence) if heading not in self._headings]
            cost = _item_tokens("".join([*headings, self._template.item(evidence)])) if self.room < math.inf else 0
            if cost > self.room:
                return False
            self.room -= cost
            self._headings.update(headings)
            self._taken[same] = evidence
        self.chosen.setdefault(self._taken[same], set()).update(places)
        return True
