"""Run and score the systems of one direction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from glossator.evaluation.floors import floors
from glossator.evaluation.grid import method_options
from glossator.evaluation.metrics import Scorer
from glossator.evaluation.recall import evidence_recall
from glossator.evaluation.results import Row
from glossator.evaluation.selections import ORACLE, ROUND_TRIP, Selections
from glossator.indexes.errors import GlossatorError
from glossator.indexes.progress import Progress
from glossator.indexes.records import Side
from glossator.pipeline import Pipeline
from glossator.prompts.methods import Method, method_named
from glossator.prompts.request import Line, Request
from glossator.translation import NO_REPLY, Translation, Usage
from glossator.translator import Translator, numbered

_WORST = 5


@dataclass(frozen=True)
class Direction:
    """If `drafts` are given, every method corrects them."""

    translator: Translator
    side: Side
    sources: list[str]
    references: list[str]
    drafts: list[str] | None
    equal_size: bool
    progress: Progress

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.references)

    def baselines(self) -> Iterator[Row]:
        """The floors and the drafts, which cost nothing."""
        for name, texts in floors(self.translator.pack, self.side, self.sources).items():
            yield self.scored(Row(name, "floor"), texts)
        neural = self.translator.neural
        yield self._answered(Row(neural.name if neural else "offline drafter", "drafter"), self._drafted)
        if self.drafts is not None:
            yield self.scored(Row("untouched draft", "draft"), self.drafts)

    def row(self, method: Method) -> Row:
        """A method's prompts are measured with or without a chat model. It is scored only if one has answered all."""
        row = Row(method_options(method), "oracle" if method.variant == ORACLE else "method")
        pipeline = self._pipeline(method)
        baseline = self._selections.baseline(method)
        if any(result.cause == NO_REPLY for result in baseline):
            return replace(row, pending=len(self.sources))
        if method.variant in (ROUND_TRIP, ORACLE):
            row = replace(row, usage=sum((result.usage for result in baseline), Usage()))
        lines = [
            line if pipeline.correcting else replace(line, draft="") for line in self._selections.lines_for(method)
        ]
        group = pipeline.composer.group
        try:
            requests = [job.request for job in pipeline.jobs(lines, group) if job.request]
        except GlossatorError as error:
            # A budget or a context that is too small for one method need not stop the others.
            return replace(row, problem=str(error))
        row = self._measured(row, method, requests)
        return self._answered(row, self._run(pipeline, lines, row.name)) if pipeline.asker else row

    def scored(self, row: Row, texts: list[str], results: Sequence[Translation] = ()) -> Row:
        texts = self.scorer.encoded_alike(texts)
        each = self.scorer.sentence_scores(texts)
        places = (place for place, source in enumerate(self.sources) if source and self.references[place])
        worst = sorted(places, key=each.__getitem__)[:_WORST]
        evidence = {place + 1: list(map(str, results[place].evidence)) if results else [] for place in worst}
        return replace(row, scores=self.scorer.scores(texts), texts=texts, sentence_scores=each, worst=evidence)

    def _measured(self, row: Row, method: Method, requests: Sequence[Request]) -> Row:
        return replace(
            row,
            evidence_recall=evidence_recall(self.translator.pack, self.side, requests, self.references),
            prompt_tokens=(row.usage.input_tokens + sum(request.tokens for request in requests)) / len(self.sources),
            entries=self._selections.count(method, requests) if method.selection == "slow" else {},
        )

    def _answered(self, row: Row, results: Sequence[Translation]) -> Row:
        """A failed line is scored as a user would get it: empty, or as its draft."""
        if pending := sum(result.cause == NO_REPLY for result in results):
            return replace(row, pending=pending)
        usage = sum((result.usage for result in results), row.usage)
        price = self.translator.asker.price if self.translator.asker and usage.total_tokens else None
        failures = {result.line: result.cause for result in results if not result.ok}
        row = replace(row, usage=usage, cost=price.of(usage) if price else None, failures=failures)
        return self.scored(row, [result.text for result in results], results)

    @cached_property
    def _drafted(self) -> list[Translation]:
        return self._run(replace(self._pipeline(method_named()), asker=None), numbered(self.sources), "Drafting")

    @cached_property
    def _lines(self) -> list[Line]:
        return numbered(self.sources, self.drafts or [result.text for result in self._drafted])

    @cached_property
    def _selections(self) -> Selections:
        pipeline = replace(self._pipeline(method_named()), correcting=False)
        return Selections(pipeline, self._lines, self.references, self.equal_size)

    def _pipeline(self, method: Method) -> Pipeline:
        to, correcting = self.translator.pack.name(self.side.other), self.drafts is not None or method.needs_draft
        return replace(self.translator, method=method).pipeline(to, correcting)

    def _run(self, pipeline: Pipeline, lines: Sequence[Line], label: str) -> list[Translation]:
        return [result for _, result in zip(self.progress(lines, label), pipeline.run(lines), strict=True)]
