"""Turn lines into a request that never exceeds its budget."""

import math
from collections.abc import Sequence
from typing import get_args

from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.basket import Basket, Query
from glossator.prompts.methods import Method
from glossator.prompts.request import Evidence, Kind, Line, Request
from glossator.prompts.selection import select
from glossator.prompts.selection.passages import whole_book
from glossator.prompts.template import Template
from glossator.prompts.tokens import count_messages

_FEWEST_WORDS, _MOST_WORDS = 5, 100
# The rest of the context is left for the reply, and for a tokenizer that differs from ours.
_PROMPT_SHARE = 0.7


class Composer:
    """Composes one method's requests in one direction."""

    def __init__(self, pack: Pack, side: Side, method: Method, context_window: int | None = None) -> None:
        self._pack, self._side, self._method = pack, side, method
        self._context = context_window or math.inf
        names = {"source_language": pack.name(side), "target_language": pack.name(side.other)}
        self._template = Template(method.wording, method.template, names | {"language": pack.language})
        self._constant = whole_book(pack) if method.grammar == "book" else []

    @property
    def group(self) -> int:
        """The most lines in one request. A template with no place for ids takes one."""
        return self._method.group if self._template.can_pool else 1

    def check(self, lines: Sequence[Line]) -> None:
        """Refuse a budget that some line cannot fit in, before anything is spent."""
        if (budget := self._method.budget) is None or not lines:
            return
        needs = ((count_messages(self._template.messages([line], [])), line.number) for line in lines)
        need, number = max(needs, key=lambda pair: pair[0])
        need += self._bare(lines[:1]) - count_messages(self._template.messages(lines[:1], []))
        if need > budget:
            what = "with the whole book" if self._constant else "before any evidence"
            raise GlossatorError(
                f"Line {number}: the request takes {need} tokens {what}, over the budget of {budget}. "
                f"Use a budget of at least {need}."
            )

    def compose(self, lines: Sequence[Line], ceiling: float = math.inf) -> Request:
        """Look up, select and lay out. Under a `ceiling` that even the bare request exceeds, that is what comes."""
        reports = [self._pack.lookup.words(line.source, self._side) for line in lines]
        bare = self._bare(lines)
        budget = min(ceiling, self._budget(lines, bare))
        if budget < math.inf:
            budget = min(budget, _PROMPT_SHARE * self._context)
        basket = Basket(self._template, budget - bare)
        select(Query(self._pack, self._side, self._method, lines, reports), basket)
        chosen = basket.chosen
        while True:
            messages = self._template.messages(lines, [*self._constant, *_reading_order(chosen, lines)])
            tokens = count_messages(messages)
            # Tokens can merge across the joins, so only the final count is trusted.
            if tokens <= budget or not chosen:
                break
            chosen.popitem()
        if tokens > self._context and len(lines) == 1:
            raise GlossatorError(
                f"Line {lines[0].number}: the request takes {tokens} tokens, and the model reads {self._context}. "
                "Leave out the whole book with --grammar, set a --budget, or use a model with a larger context."
            )
        evidence = ((*self._constant, *(e for e in chosen if place in chosen[e])) for place in range(len(lines)))
        return Request(tuple(lines), messages, tuple(evidence), tokens)

    def shrunk(self, request: Request) -> Request | None:
        """The request with half its evidence. None if there is no more to drop, or if the method has no budget."""
        if self._method.budget is None and self._method.tokens_per_word is None:
            return None
        smaller = self.compose(request.lines, (request.tokens + self._bare(request.lines)) // 2)
        return smaller if smaller.tokens < request.tokens else None

    def _bare(self, lines: Sequence[Line]) -> int:
        return count_messages(self._template.messages(lines, self._constant))

    def _budget(self, lines: Sequence[Line], bare: int) -> float:
        if self._method.budget is not None:
            return self._method.budget * len(lines)
        if self._method.tokens_per_word is None:
            return math.inf
        counts = (len(self._pack.spellings[self._side].words(line.source)) for line in lines)
        return bare + self._method.tokens_per_word * sum(min(max(n, _FEWEST_WORDS), _MOST_WORDS) for n in counts)


def _reading_order(chosen: dict[Evidence, set[int]], lines: Sequence[Line]) -> list[Evidence]:
    """What is said of a word stands together, in the order of the text."""

    def position(evidence: Evidence) -> tuple[int, int, int]:
        first = min(chosen[evidence])
        return first, lines[first].source.find(evidence.word), get_args(Kind).index(evidence.kind)

    return sorted(chosen, key=position)
