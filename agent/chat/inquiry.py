"""Have a model answer a question from the pack.

What research found is always in the first request, since some servers accept tools and never call them. A model
that calls tools can search further. If it cannot, or runs out of steps or tokens, it is asked once more without.
"""

from collections.abc import Sequence

import orjson
from langchain.agents import create_agent
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from glossator.asking.checks import ending_cause
from glossator.chat.occasion import Occasion
from glossator.chat.sources import Sources, prompt_budget
from glossator.chat.steps import NoMoreToolsError, Steps
from glossator.chat.tools import pack_tools
from glossator.chat.turn import Turn
from glossator.chat.wording import Wording
from glossator.indexes.errors import GlossatorError
from glossator.privacy import untraced
from glossator.prompts.request import Evidence, Message
from glossator.prompts.tokens import count_messages, count_tokens

_HISTORY_SHARE = 0.2
# Of the room for sources, this much is filled before the model searches for itself.
_FIRST_SHARE = 0.5
_FIRST_SOURCES = 12
_LEAST_ROOM_FOR_TOOLS = 300
_HEADING_TOKENS = 8


class Inquiry:
    def __init__(self, occasion: Occasion, question: str, found: Sequence[Evidence]) -> None:
        assert occasion.translator.asker is not None
        self._occasion, self._question, self._found = occasion, question, found[:_FIRST_SOURCES]
        self._wording = Wording(occasion.pack)
        self._budget = prompt_budget(occasion.translator)
        self._sources = Sources(self._wording, 0)
        self._steps = Steps(occasion.translator.asker, self._budget, self._say if occasion.say else None)
        self._history = _history(occasion.earlier, int(self._budget * _HISTORY_SHARE))

    def answer(self) -> Turn:
        """The text is empty if the model gave none."""
        room = self._room()
        tools = pack_tools(self._occasion.pack, self._sources.add)
        schemas = count_tokens(orjson.dumps([convert_to_openai_tool(tool) for tool in tools]).decode())
        if (spare := room - schemas - count_tokens(self._wording.fill("tools"))) >= _LEAST_ROOM_FOR_TOOLS:
            self._sources.room = int(spare * _FIRST_SHARE)
            self._sources.add(self._found)
            self._sources.room += int(spare * (1 - _FIRST_SHARE))
            try:
                return self._run(tools, schemas)
            except NoMoreToolsError:
                pass
        gathered, self._sources = self._sources.evidence, Sources(self._wording, room)
        self._sources.add([*gathered, *self._found])
        if self._found and not self._sources.evidence:
            return Turn("answer", "", notes=("The budget has no room for these sources, so no model was asked.",))
        return self._run([], 0) if self._sources.evidence else Turn("answer", "", usage=self._steps.usage)

    def _room(self) -> int:
        """The tokens left for sources. Earlier turns give way first."""
        while (room := self._budget - count_messages(self._messages(False)) - _HEADING_TOKENS) < 0:
            if not self._history:
                raise GlossatorError(
                    f"The question takes {self._budget - room} tokens before any source, over the budget of "
                    f"{self._budget}. Shorten it, or raise --budget."
                )
            del self._history[:2]
        return room

    def _run(self, tools: Sequence[BaseTool], schema_tokens: int) -> Turn:
        steps = self._steps
        steps.schema_tokens = schema_tokens
        with untraced():
            agent = create_agent(steps.asker.model.langchain, tools, middleware=[steps])
            messages = [dict(message) for message in self._messages(bool(tools))]
            agent.invoke({"messages": [*messages]}, {"callbacks": [steps.listener]})
        cause = ending_cause(steps.reply) or ("" if steps.reply.text else "the reply was empty")
        notes = (f"The model gave no whole answer: {cause}.",) if cause else ()
        return Turn("answer", steps.reply.text, evidence=self._sources.evidence, notes=notes, usage=steps.usage)

    def _messages(self, with_tools: bool) -> list[Message]:
        fill, latest = self._wording.fill, self._occasion.latest
        last = latest.results[-1:] if latest else ()
        discussed = "".join(fill("discussed", source=r.source, text=r.text, status=_standing(r.status)) for r in last)
        question = fill("question", sources=self._sources.block(), discussed=discussed, question=self._question)
        system = fill("system") + fill("tools") * with_tools
        return [Message(role="system", content=system), *self._history, Message(role="user", content=question)]

    def _say(self, piece: str) -> None:
        """What a model writes with no source before it is never shown."""
        if self._occasion.say and self._sources.evidence:
            self._occasion.say(piece)


def _standing(status: str) -> str:
    return "approved" if status == "approved" else "unchecked"


def _history(earlier: Sequence[Turn], room: int) -> list[Message]:
    """The latest turns that fit. Their citations are dropped, as the numbers now stand for other sources."""
    messages: list[Message] = []
    for turn in reversed(earlier):
        if turn.kind in ("translation", "edit", "answer"):
            pair = [Message(role="user", content=turn.message), Message(role="assistant", content=turn.uncited_text)]
            if (room := room - count_messages(pair)) < 0:
                break
            messages[:0] = pair
    return messages
