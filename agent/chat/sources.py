"""The numbered evidence that a model may cite, within the tokens that there is room for."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING

from glossator.chat.wording import Wording
from glossator.explaining import distinct
from glossator.prompts.request import Evidence
from glossator.prompts.tokens import count_tokens

if TYPE_CHECKING:
    from glossator.translator import Translator

_DEFAULT_BUDGET = 4000
_CONTEXT_SHARE = 0.7


def prompt_budget(translator: Translator) -> int:
    """The most tokens in one request about a question or a revision."""
    window = translator.asker.context_window if translator.asker else None
    budget = translator.method.budget or _DEFAULT_BUDGET
    return min(budget, int(window * _CONTEXT_SHARE)) if window else budget


class Sources:
    """Tools run side by side, so threads share it."""

    def __init__(self, wording: Wording, room: int) -> None:
        self.room = room
        self._wording = wording
        self._lines: dict[Evidence, str] = {}
        self._lock = threading.Lock()

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(self._lines)

    def add(self, found: Iterable[Evidence]) -> str:
        """Number what is new and fits, and give it as a model reads it."""
        shown, missed = [], False
        with self._lock:
            for evidence in distinct(found):
                numbered = self._wording.fill("source", number=len(self._lines) + 1, text=self._wording.item(evidence))
                line = self._lines.get(evidence, numbered)
                if (size := count_tokens(line)) > self.room:
                    missed = True
                    continue
                self.room -= size
                self._lines[evidence] = line
                shown.append(line)
        return "".join(shown) or self._wording.fill("no_room" if missed else "nothing")

    def block(self, part: str = "sources") -> str:
        """All of them, under their heading."""
        return self._wording.fill(part, text="".join(self._lines.values())) if self._lines else ""
