"""Get replies to a request: from the store if they are there, else from the model."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from glossator.asking.chat_model import ChatModel
from glossator.asking.checks import unless_cut
from glossator.asking.cost import Price, Spending, listed_price
from glossator.asking.reply import Reply
from glossator.asking.store import ReplyStore, request_key
from glossator.indexes.errors import GlossatorError, RunStoppedError
from glossator.prompts.request import Message
from glossator.prompts.tokens import count_messages, count_tokens
from glossator.translation import Usage

_ATTEMPTS = 2
_MOST_ERRORS_IN_A_ROW = 8
_MOST_CONCURRENCY = 256


@dataclass(frozen=True)
class Unsent:
    """A request that was held back, for a dry run or a batch file. `estimate` is what it is expected to use."""

    id: str
    messages: Sequence[Message]
    parameters: Mapping[str, Any]
    estimate: Usage


class Asker:
    """One model with its stored replies and its limits. Threads share it."""

    def __init__(
        self,
        model: ChatModel,
        store: ReplyStore,
        concurrency: int = 8,
        price: Price | None = None,
        max_cost: float | None = None,
        context_window: int | None = None,
    ) -> None:
        if not 1 <= concurrency <= _MOST_CONCURRENCY:
            raise GlossatorError(f"The concurrency is {concurrency}. Give a number from 1 to {_MOST_CONCURRENCY}.")
        self.model, self.concurrency = model, concurrency
        self._store, self._price, self._context_window = store, price, context_window
        self.spending = Spending() if max_cost is None else Spending(self.price, max_cost)
        self.is_holding = False
        self.unsent: dict[str, Unsent] = {}
        self.imported: Mapping[str, Reply] = {}
        self.claimed = False
        self._errors_in_a_row = 0
        self._lock = threading.Lock()

    @property
    def price(self) -> Price | None:
        return self._price or (Price(0, 0) if self.model.provider == "local" else listed_price(self.model.name))

    @cached_property
    def context_window(self) -> int | None:
        return self._context_window or self.model.context_window

    def hold(self, imported: Mapping[str, Reply] | None = None) -> None:
        """Send nothing from now on. Requests are answered from the store and from `imported`, or go to `unsent`."""
        self.is_holding = True
        self.imported = imported or {}

    def replies(self, messages: Sequence[Message], expected: int) -> Iterator[Reply]:
        """The stored replies, then up to two new ones. The caller stops at the first that it can use.

        `expected` is the likely length of a good reply, in tokens.
        """
        key = request_key(self.model.identity, messages)
        stored = self._store.replies(key)
        attempt = max(stored, default=-1) + 1
        while reply := self.imported.get(f"{key}-{attempt}"):
            stored[attempt] = unless_cut(reply, count_messages(messages))
            self._store.save(key, attempt, stored[attempt])
            attempt += 1
        self.claimed |= any(f"{key}-{earlier}" in self.imported for earlier in stored)
        yield from (self._with_usage(reply, messages) for reply in stored.values())
        if self.is_holding:
            estimate = Usage(count_messages(messages), expected)
            self.unsent[key] = Unsent(
                f"{key}-{attempt}", messages, self.model.parameters(expected, attempt > 0), estimate
            )
            return
        for retry in range(attempt, attempt + _ATTEMPTS):
            reply = self._send(messages, self.model.parameters(expected, retry > 0), expected, key, retry)
            yield reply
            # The client library has already retried an error, and a request that is too large stays so.
            if reply.ending in ("error", "too large"):
                return

    def _send(
        self, messages: Sequence[Message], parameters: dict[str, Any], expected: int, key: str, attempt: int
    ) -> Reply:
        self._prepared()
        worst = Usage(count_messages(messages), parameters.get("max_tokens", 3 * expected))
        with self.spending.reserving(worst):
            reply = unless_cut(self.model.send(messages, parameters), worst.input_tokens)
            if reply.ending != "error":
                self._store.save(key, attempt, reply)
            reply = self._with_usage(reply, messages)
            self.spending.add(reply.usage)
        self._note(reply)
        return reply

    def _prepared(self) -> None:
        with self._lock:
            if not self.spending.requests:
                _ = self.model.langchain
                self._store.check_writable()

    def _note(self, reply: Reply) -> None:
        with self._lock:
            self._errors_in_a_row = self._errors_in_a_row + 1 if reply.ending == "error" else 0
            if self._errors_in_a_row >= _MOST_ERRORS_IN_A_ROW:
                raise RunStoppedError(
                    f"{self.model.label}: request after request fails ({reply.text}). "
                    "Check the server and the connection, then run the same command to carry on."
                )

    @staticmethod
    def _with_usage(reply: Reply, messages: Sequence[Message]) -> Reply:
        """Where a server reports no usage, our own count stands in."""
        if reply.usage.total_tokens or reply.ending in ("error", "too large"):
            return reply
        return replace(reply, usage=Usage(count_messages(messages), count_tokens(reply.text)))
