"""The way of a sentence: look up, select and compose; ask; check. Every method is a setting of this."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from glossator.doubts import review
from glossator.drafting import draft_evidence, drafts
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.evidence import sentence_evidence
from glossator.prompts.methods import Method
from glossator.prompts.request import Line, Request
from glossator.translation import NO_REPLY, Answer, Status, Translation

if TYPE_CHECKING:
    from glossator.asking.answering import Answerer
    from glossator.asking.asker import Asker
    from glossator.neural import Seq2SeqTranslator
    from glossator.prompts.composer import Composer

LONGEST_LINE = 10_000
_DRAFTED_TOGETHER = 32


@dataclass(frozen=True)
class Job:
    """Neighbouring lines. Those that are blank or approved are `settled`, by place; the rest are `open`."""

    settled: dict[int, Translation]
    open: Sequence[Line]
    request: Request | None = None
    answers: Sequence[Answer] = ()


@dataclass(frozen=True)
class Pipeline:
    """One direction, one method and one model. With no `asker`, the draft is the result."""

    pack: Pack
    side: Side
    method: Method
    asker: Asker | None
    neural: Seq2SeqTranslator | None
    correcting: bool = False

    def run(self, lines: Sequence[Line]) -> Iterator[Translation]:
        """One result for each line, in order, each as soon as those before it are done."""
        answered: Iterator[Job]
        if self.asker is None:
            answered = map(self.ask, self.jobs(lines, _DRAFTED_TOGETHER, compose=False))
        else:
            from glossator.asking.ordered import in_order

            answered = in_order(self.ask, self.jobs(lines, self.composer.group), self.asker.concurrency)
        return (translation for job in answered for translation in self.check(job))

    def jobs(self, lines: Sequence[Line], size: int, compose: bool = True) -> Iterator[Job]:
        """Refuse what cannot be done before anything is spent, then look up, select and compose as jobs are taken."""
        for line in lines:
            _check_line(line)
        if compose and self.method.budget:
            if self._needs_drafts:
                lines = [line for group in _groups(lines, _DRAFTED_TOGETHER) for line in self._drafted(group)]
            self.composer.check(lines)
        return (self._job(group, compose) for group in _groups(lines, size))

    def ask(self, job: Job) -> Job:
        if job.request:
            return replace(job, answers=self._answerer.answer(job.request))
        evidence = (draft_evidence(self.pack, self.side, line.source) for line in job.open)
        return replace(job, answers=[Answer(line.draft, "", e) for line, e in zip(job.open, evidence, strict=True)])

    def check(self, job: Job) -> list[Translation]:
        results = [self._result(line, answer) for line, answer in zip(job.open, job.answers, strict=True)]
        for place, translation in job.settled.items():
            results.insert(place, translation)
        return results

    @cached_property
    def composer(self) -> Composer:
        from glossator.prompts.composer import Composer

        return Composer(self.pack, self.side, self.method, self.asker.context_window if self.asker else None)

    @cached_property
    def _answerer(self) -> Answerer:
        from glossator.asking.answering import Answerer
        from glossator.asking.cleaning import Cleaner

        assert self.asker is not None
        names = self.pack.name(self.side), self.pack.name(self.side.other)
        return Answerer(self.asker, self.composer, Cleaner(*names, apostrophe_is_letter=self.side is Side.PIVOT))

    @property
    def _needs_drafts(self) -> bool:
        return self.correcting or self.method.needs_draft

    def _job(self, lines: Sequence[Line], compose: bool) -> Job:
        settled = {place: result for place, line in enumerate(lines) if (result := self._settled(line))}
        still_open = [line for place, line in enumerate(lines) if place not in settled]
        if self._needs_drafts or not compose:
            still_open = self._drafted(still_open)
        return Job(settled, still_open, self.composer.compose(still_open) if compose and still_open else None)

    def _settled(self, line: Line) -> Translation | None:
        if not line.source.strip():
            return Translation(line.number, line.source, "", "blank", confidence=1)
        if lesson := self.pack.memory.recall(self.side).approved(line.source):
            evidence = (sentence_evidence(lesson.as_sentence(), self.side),)
            return Translation(line.number, line.source, lesson.on(self.side.other), "approved", evidence, confidence=1)
        if self.method.needs_baseline and line.differing is None:
            return self._result(line, Answer(cause=NO_REPLY))
        return None

    def _drafted(self, lines: Sequence[Line]) -> list[Line]:
        lacking = [line.source for line in lines if not line.draft.strip()]
        made = iter(drafts(self.pack, self.side, lacking, self.neural) if lacking else ())
        return [line if line.draft.strip() else replace(line, draft=next(made)) for line in lines]

    def _result(self, line: Line, answer: Answer) -> Translation:
        status: Status = "draft" if self.asker is None else "corrected" if self.correcting else "translated"
        text = answer.text
        if answer.cause:
            status, text = ("uncorrected", line.draft) if self.correcting else ("failed", "")
        result = Translation(line.number, line.source, text, status, answer.evidence, answer.usage, answer.cause)
        if not text:
            return result
        doubts, confidence = review(self.pack, self.side, line.source, text)
        return replace(result, doubts=doubts, confidence=confidence)


def _check_line(line: Line) -> None:
    if (length := max(len(line.source), len(line.draft))) > LONGEST_LINE:
        raise GlossatorError(
            f"Line {line.number}: {length:,} characters, over the limit of {LONGEST_LINE:,}. "
            "Split it, or use --paragraphs to translate it sentence by sentence."
        )
    try:
        (line.source + line.draft).encode()
    except UnicodeEncodeError:
        raise GlossatorError(
            f"Line {line.number}: not valid Unicode. Save the text in a file, and give that."
        ) from None


def _groups(lines: Sequence[Line], size: int) -> Iterator[list[Line]]:
    """Runs of `size` lines with text. Approving one does not move the others' groups, whose replies are stored."""
    group: list[Line] = []
    filled = 0
    for line in lines:
        group.append(line)
        filled += bool(line.source.strip())
        if filled == size:
            yield group
            group, filled = [], 0
    if group:
        yield group
