"""What SLoW's comparisons need of an evaluation: baselines, references, equal sizes, and a count of their choices."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from glossator.comparisons import differing_in_round_trip, differing_in_translation
from glossator.pipeline import Pipeline
from glossator.prompts.evidence import found_evidence
from glossator.prompts.methods import Method, method_named
from glossator.prompts.parts_of_speech import part_of_speech
from glossator.prompts.request import Line, Request
from glossator.prompts.selection.slow import Candidate, differing_entries, full_dictionary
from glossator.translation import Translation

ROUND_TRIP, ORACLE = "differ-in-round-trip", "differ-in-translation"


def selects_entries(method: Method) -> bool:
    """Whether it is one of SLoW's selections, which have a size."""
    return method.selection == "slow" and method.name not in ("slow:vanilla", "slow:full")


class Selections:
    """With `equal_size`, each selection gets as many entries for a line as the round trip would choose."""

    def __init__(self, pipeline: Pipeline, lines: Sequence[Line], references: Sequence[str], equal_size: bool) -> None:
        self._pipeline = replace(pipeline, method=method_named("slow:vanilla"))
        self._lines, self._references, self._equal_size = lines, references, equal_size

    def baseline(self, method: Method) -> list[Translation]:
        """The translations with no dictionary, there and perhaps back, that a method's prompts are made from."""
        if method.variant == ROUND_TRIP or self._is_aligned(method):
            return [*self._there, *self._back]
        return self._there if method.variant == ORACLE else []

    def lines_for(self, method: Method) -> Sequence[Line]:
        lines = self._round_trip if method.variant == ROUND_TRIP else self._lines
        if method.variant == ORACLE:
            lines = differing_in_translation(self._pipeline, lines, self._references)
        if not self._is_aligned(method):
            return lines
        sizes = (self._size(line, method) for line in self._round_trip)
        return [replace(line, entry_count=size) for line, size in zip(lines, sizes, strict=True)]

    def count(self, method: Method, requests: Iterable[Request]) -> dict[str, tuple[int, int]]:
        """By part of speech, the entries that were shown and those that the full dictionary has for the lines."""
        shown: Counter[str] = Counter()
        available: Counter[str] = Counter()
        for request in requests:
            for line, evidence in zip(request.lines, request.evidence, strict=True):
                for report, found in self._candidates(line, method):
                    name = part_of_speech(found.entry, self._pipeline.pack.manifest.pivot_code)
                    available[name] += 1
                    shown[name] += found_evidence(found, self._pipeline.side, report.word) in evidence
        return {name: (shown[name], count) for name, count in available.most_common()}

    @cached_property
    def _there(self) -> list[Translation]:
        lines = [Line(line.number, line.source) for line in self._lines]
        return list(self._pipeline.run(lines)) if self._pipeline.asker else []

    @cached_property
    def _back(self) -> list[Translation]:
        back = replace(self._pipeline, side=self._pipeline.side.other)
        return list(back.run([Line(result.line, result.text) for result in self._there]))

    @cached_property
    def _round_trip(self) -> list[Line]:
        return differing_in_round_trip(self._pipeline, self._lines)

    def _is_aligned(self, method: Method) -> bool:
        return self._equal_size and selects_entries(method) and method.count is None and method.ratio is None

    def _size(self, line: Line, method: Method) -> int:
        pack, side = self._pipeline.pack, self._pipeline.side
        return len(differing_entries(self._candidates(line, method), line.differing or frozenset(), pack, side))

    def _candidates(self, line: Line, method: Method) -> list[Candidate]:
        return full_dictionary(self._pipeline.pack.lookup.words(line.source, self._pipeline.side), method.matches)
