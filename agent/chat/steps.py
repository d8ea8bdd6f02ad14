"""Each call that the agent makes to its model: bounded, paid for, streamed, and free of keys when it fails."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, AnyMessage

from glossator.asking.asker import Asker
from glossator.asking.faults import one_line
from glossator.asking.reply import Reply
from glossator.asking.wrapping import without_reasoning
from glossator.indexes.errors import GlossatorError, ModelError
from glossator.prompts.request import Message
from glossator.prompts.tokens import count_messages, count_tokens
from glossator.translation import Usage

MOST_STEPS_WITH_TOOLS = 5
_EXPECTED_TOKENS = 150
# A server with no parser for a model's tool calls passes them on as text.
_UNPARSED_CALL = re.compile(r'<\|?tool_call|\[TOOL_CALLS\]|^\W*(?:json)?\W*name"\s*:\s*"(?:search_|analyse_)')

Handler = Callable[[ModelRequest], ModelResponse]


class NoMoreToolsError(Exception):
    """The model cannot call tools, or has had its share of steps or tokens."""


class Listener(BaseCallbackHandler):
    """Passes on a reply as it is written, without its reasoning. `interruption` is what `say` raised, if it did."""

    raise_error = True

    def __init__(self, say: Callable[[str], None] | None) -> None:
        self.say = say
        self.written = self._shown = ""
        self.interruption: Exception | None = None

    def restart(self) -> None:
        if self._shown and self.say:
            self.say("\n")
        self.written = self._shown = ""

    def on_llm_new_token(self, token: Any, *, chunk: Any = None, **_: Any) -> None:
        self.written += chunk.text if chunk else str(token)
        visible = without_reasoning(self.written).lstrip()
        if self.say and len(visible) > len(self._shown) and visible.startswith(self._shown):
            piece, self._shown = visible[len(self._shown) :], visible
            try:
                self.say(piece)
            except Exception as error:  # LangChain would log it as a warning.
                self.interruption = error
                raise _InterruptedError from None


class _InterruptedError(BaseException):
    """Stops a stream from inside a callback."""


class Steps(AgentMiddleware):
    """`reply` is the latest, and `usage` is the sum over all steps."""

    def __init__(self, asker: Asker, budget: int, say: Callable[[str], None] | None) -> None:
        self.asker, self.listener = asker, Listener(say)
        self.reply, self.usage, self.schema_tokens = Reply(""), Usage(), 0
        self._budget, self._taken = budget, 0
        self._settings = asker.model.parameters(_EXPECTED_TOKENS, is_retry=False) | ({"stream": True} if say else {})

    def wrap_model_call(self, request: ModelRequest, handler: Handler) -> ModelResponse:
        tokens = count_messages(map(_as_sent, request.messages)) + self.schema_tokens
        if request.tools and (self._taken >= MOST_STEPS_WITH_TOOLS or tokens > self._budget):
            raise NoMoreToolsError
        self._taken += 1
        with self.asker.spending.reserving(Usage(tokens, self._settings.get("max_tokens", 3 * _EXPECTED_TOKENS))):
            try:
                response = self._call(request, handler)
            except (KeyboardInterrupt, _InterruptedError) as stop:
                self._charge(Usage(tokens, count_tokens(self.listener.written)))
                raise self.listener.interruption or stop from None
            message = response.result[-1]
            assert isinstance(message, AIMessage)
            reply = self.asker.model.reply_of(message)
            self._charge(reply.usage if reply.usage.total_tokens else Usage(tokens, count_tokens(reply.text)))
        self.reply = replace(reply, text=without_reasoning(reply.text).strip())
        if request.tools and not message.tool_calls and (not self.reply.text or _UNPARSED_CALL.search(reply.text)):
            raise NoMoreToolsError
        return response

    def _call(self, request: ModelRequest, handler: Handler) -> ModelResponse:
        """Leave out a setting that the server refuses, and ask again."""
        model = self.asker.model
        self.listener.restart()
        try:
            return handler(request.override(model_settings=model.call_options(self._settings)))
        except GlossatorError:
            raise
        except Exception as error:  # Every provider has error classes of its own.
            cause = one_line(model.message_of(error))
            if request.tools and (isinstance(error, NotImplementedError) or re.search(r"(?i)tool|function", cause)):
                raise NoMoreToolsError from None
            fault = model.fault_of(error)
            if (refused := "stream" if re.search(r"(?i)\bstream", cause) else fault) in self._settings:
                del self._settings[refused]
                return self._call(request, handler)
            if request.tools and fault == "request":
                raise NoMoreToolsError from None
            remedy = (
                "Lower --budget." if fault == "too large" else "Check the server and the connection, and ask again."
            )
            raise ModelError(f"{model.label}: {cause.rstrip('.')}. {remedy}") from None

    def _charge(self, usage: Usage) -> None:
        self.usage += usage
        self.asker.spending.add(usage)


def _as_sent(message: AnyMessage) -> Message:
    calls = message.tool_calls if isinstance(message, AIMessage) else []
    return Message(role=message.type, content=message.text + "".join(map(str, calls)))
