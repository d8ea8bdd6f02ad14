"""Get a checked answer for every line of a request, splitting, shrinking and asking again as needed."""

from collections.abc import Sequence
from dataclasses import replace

from glossator.asking.asker import Asker
from glossator.asking.checks import ending_cause, text_cause
from glossator.asking.cleaning import Cleaner
from glossator.asking.pooled import split_pooled
from glossator.asking.reply import Reply
from glossator.prompts.composer import Composer
from glossator.prompts.request import Line, Request
from glossator.prompts.tokens import count_tokens
from glossator.translation import NO_REPLY, Answer, Usage


class Answerer:
    def __init__(self, asker: Asker, composer: Composer, cleaner: Cleaner) -> None:
        self._asker, self._composer, self._cleaner = asker, composer, cleaner

    def answer(self, request: Request) -> list[Answer]:
        return self._pooled(request) if len(request.lines) > 1 else [self._alone(request)]

    def _alone(self, request: Request) -> Answer:
        source, evidence = request.lines[0].source, request.evidence[0]
        cause, usage = NO_REPLY, Usage()
        for reply in self._asker.replies(request.messages, _expected(request)):
            usage += reply.usage
            if reply.ending == "too large" and (smaller := self._composer.shrunk(request)):
                return _charged(self._alone(smaller), usage)
            text = self._cleaner.translation(reply.text, source)
            if not (cause := ending_cause(reply) or text_cause(text, source, evidence)):
                return Answer(text, "", evidence, usage)
        return Answer("", cause, evidence, usage)

    def _pooled(self, request: Request) -> list[Answer]:
        lines, cause = request.lines, NO_REPLY
        for reply in self._asker.replies(request.messages, _expected(request)):
            if reply.ending == "error":
                cause = ending_cause(reply)
                continue
            answers = self._in_halves(lines) if reply.ending == "too large" else self._matched(request, reply)
            return list(map(_charged, answers, reply.usage.shares(len(lines))))
        return [Answer("", cause, evidence) for evidence in request.evidence]

    def _in_halves(self, lines: Sequence[Line]) -> list[Answer]:
        halves = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        return [answer for half in halves for answer in self.answer(self._composer.compose(half))]

    def _matched(self, request: Request, reply: Reply) -> list[Answer]:
        replies = split_pooled(reply.text, [line.source for line in request.lines], reply.ending != "stop")
        answers = []
        for place, line in enumerate(request.lines):
            text = self._cleaner.translation(replies.get(place, ""), line.source)
            if text_cause(text, line.source, request.evidence[place]):
                answers.append(self._alone(self._composer.compose([line])))
            else:
                answers.append(Answer(text, "", request.evidence[place]))
        return answers


def _expected(request: Request) -> int:
    """A little-known language takes up to twice the tokens of the pivot, and each line has an id."""
    return sum(count_tokens(line.source) * 3 // 2 + 4 for line in request.lines)


def _charged(answer: Answer, usage: Usage) -> Answer:
    return replace(answer, usage=answer.usage + usage)
