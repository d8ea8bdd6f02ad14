"""What requests cost, and a limit on a run's spending."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from glossator.indexes.errors import GlossatorError, RunStoppedError
from glossator.translation import Usage

_MILLION = 1_000_000


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens."""

    input: float
    output: float

    def of(self, usage: Usage) -> float:
        return (usage.input_tokens * self.input + usage.output_tokens * self.output) / _MILLION


def _listed(name: str, usage: Usage) -> Any:
    """From the list that genai-prices ships; it is never updated over the network."""
    import genai_prices

    try:
        counts = genai_prices.Usage(input_tokens=usage.input_tokens, output_tokens=usage.output_tokens)
        return genai_prices.calc_price(counts, name)
    except LookupError:
        return None


@cache
def listed_price(name: str) -> Price | None:
    listed = _listed(name, Usage(1000, 1000))
    return listed and Price(float(listed.input_price * 1000), float(listed.output_price * 1000))


@cache
def listed_context(name: str) -> int | None:
    listed = _listed(name, Usage())
    return listed.model.context_window if listed else None


class Spending:
    """What has been paid for so far. A request starts only if its worst case still fits under the limit."""

    def __init__(self, price: Price | None = None, limit: float | None = None) -> None:
        if limit is not None and price is None:
            raise GlossatorError("A cost limit needs the model's price, which is not known. Give --price IN,OUT.")
        self.usage = Usage()
        self.requests = 0
        self._price, self._limit = price, limit
        self._reserved: list[Usage] = []
        self._changed = threading.Condition()

    @contextmanager
    def reserving(self, worst: Usage) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: self._fits(worst) or not self._reserved)
            if not self._fits(worst):
                raise RunStoppedError(
                    f"Stopped before passing the cost limit of ${self._limit:g}. "
                    "Run the same command to carry on: stored replies are not paid for again."
                )
            self._reserved.append(worst)
        try:
            yield
        finally:
            with self._changed:
                self._reserved.remove(worst)
                self._changed.notify_all()

    def add(self, usage: Usage) -> None:
        with self._changed:
            self.usage += usage
            self.requests += 1

    def _fits(self, worst: Usage) -> bool:
        if self._limit is None or self._price is None:
            return True
        return self._price.of(sum(self._reserved, self.usage + worst)) <= self._limit
