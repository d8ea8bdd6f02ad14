"""A chat model as the pipeline needs it: named without being loaded, and asked without surprises."""

from __future__ import annotations

import os
import re
import uuid
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from glossator.asking.faults import Fault, classify, error_reply, one_line
from glossator.asking.reply import Reply, ending_for
from glossator.indexes.errors import GlossatorError, ModelError, RunStoppedError
from glossator.privacy import untraced
from glossator.prompts.request import Message
from glossator.translation import Usage

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage

_URL_VARIABLES = {"openai": ("OPENAI_BASE_URL", "OPENAI_API_BASE"), "azure_openai": ("AZURE_OPENAI_ENDPOINT",)}
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_REASONING_NAME = re.compile(r"o\d|gpt-[5-9]")
_REASONING_TOKENS = 8000
_RETRY_GROWTH = 4
_STOPS: dict[Fault, tuple[type[ModelError], str]] = {
    "key": (ModelError, "Check the API key and what it may use."),
    "model": (ModelError, "Check the model's name and the server's address, which usually ends in /v1."),
    "quota": (RunStoppedError, "Add credit, then run the same command: stored replies are not paid for again."),
}


class ChatModel:
    """`provider` is empty for a LangChain object of the caller's, which is used exactly as it was configured."""

    def __init__(self, provider: str, name: str, base_url: str = "", loaded: BaseChatModel | None = None) -> None:
        self.provider, self.name = provider, name
        in_environment = (os.environ.get(variable, "") for variable in _URL_VARIABLES.get(provider, ()))
        self.base_url = base_url or next(filter(None, in_environment), "")
        if self.base_url and not re.match(r"https?://[^/\s]", self.base_url):
            raise GlossatorError("The base URL is not an address. Write it like http://localhost:11434/v1.")
        self._loaded = loaded
        self._refused: set[str] = set()
        self._reasons = bool(_REASONING_NAME.match(name))

    @classmethod
    def of(cls, model: BaseChatModel) -> ChatModel:
        names = (getattr(model, field, None) for field in ("model_name", "model", "model_id", "deployment_name"))
        return cls("", next((name for name in names if isinstance(name, str)), ""), loaded=model)

    @cached_property
    def langchain(self) -> BaseChatModel:
        if self._loaded is not None:
            return self._loaded
        from glossator.asking.providers import open_provider

        return open_provider(self.provider, self.name, self.base_url)

    @cached_property
    def identity(self) -> list[object]:
        """All about the model that shapes a reply. It is only ever stored as part of a hash."""
        if self.provider or self._loaded is None:
            return [self.provider, self.name, self.base_url.rstrip("/")]
        # Two objects with no name cannot be told apart, so neither gets the other's replies.
        address = str(getattr(self._loaded, "openai_api_base", None) or getattr(self._loaded, "base_url", ""))
        settings = self._loaded._identifying_params
        return [type(self._loaded).__name__, self.name or uuid.uuid4().hex, address, settings]

    @property
    def label(self) -> str:
        return f"{self.provider}:{self.name}" if self.provider else self.name or type(self._loaded).__name__

    @property
    def destination(self) -> str:
        """Where text is sent, or empty if it stays on this machine."""
        host = urlsplit(self.base_url or str(getattr(self._loaded, "openai_api_base", None) or "")).hostname
        if host:
            return "" if _LOOPBACK.fullmatch(host) else host
        return "" if self.provider == "local" else self.provider or "the model's provider"

    @property
    def context_window(self) -> int | None:
        """The most tokens in a prompt, where the model is already at hand or in the price list."""
        if self._loaded is not None:
            return (getattr(self._loaded, "profile", None) or {}).get("max_input_tokens")
        from glossator.asking.cost import listed_context

        return listed_context(self.name)

    def parameters(self, expected: int, is_retry: bool) -> dict[str, Any]:
        """A limit that ends a loop early. A retry has more room, and samples, as the same reply is no use."""
        room = (3 * expected + 200 + _REASONING_TOKENS * self._reasons) * (_RETRY_GROWTH if is_retry else 1)
        wanted: dict[str, Any] = {"max_tokens": room} | ({} if is_retry or self._reasons else {"temperature": 0})
        takes = {"openai": wanted, "azure_openai": wanted, "local": ["max_tokens"]}.get(self.provider, [])
        return {name: wanted[name] for name in takes if name not in self._refused}

    def call_options(self, parameters: dict[str, Any]) -> dict[str, Any]:
        """LangChain renames `max_tokens` to OpenAI's newer name, which servers such as Ollama silently ignore."""
        if not (self.provider == "openai" and self.base_url and "max_tokens" in parameters):
            return parameters
        others = dict(parameters)
        return {"extra_body": {"max_tokens": others.pop("max_tokens")}, **others}

    def send(self, messages: Sequence[Message], parameters: dict[str, Any]) -> Reply:
        model, turns = self.langchain, [(message["role"], message["content"]) for message in messages]
        try:
            with untraced():
                message = model.invoke(turns, **self.call_options(parameters))
        except GlossatorError:
            raise
        except Exception as error:  # Every provider has error classes of its own.
            fault = self.fault_of(error)
            if fault in parameters:
                self._refused.add(fault)
                return self.send(messages, {name: value for name, value in parameters.items() if name != fault})
            return error_reply(fault, self.message_of(error))
        return self.reply_of(message)

    def fault_of(self, error: Exception) -> Fault:
        """What an error from this model means. One that no waiting can cure is raised."""
        fault = classify(getattr(error, "status_code", None), str(error))
        if fault in _STOPS:
            kind, remedy = _STOPS[fault]
            raise kind(f"{self.label}: {one_line(self.message_of(error)).rstrip('.')}. {remedy}") from None
        return fault

    def message_of(self, error: Exception) -> str:
        body = getattr(error, "body", None)
        text = str((body.get("message") if isinstance(body, dict) else "") or error or type(error).__name__)
        for value in vars(self.langchain).values():
            if secret := getattr(value, "get_secret_value", str)():
                text = text.replace(secret, "[key]") if len(secret) > len("none") else text
        return text

    def reply_of(self, message: AIMessage) -> Reply:
        metadata = message.response_metadata
        reason = next(filter(None, map(metadata.get, ("finish_reason", "stop_reason", "done_reason", "status"))), "")
        ending = ending_for(reason, message.additional_kwargs.get("refusal"))
        counts: dict[str, Any] = dict(message.usage_metadata or {})
        text = str(message.text)
        thought = counts.get("output_token_details", {}).get("reasoning") or "<think>" in text
        self._reasons |= bool(thought or (ending == "length" and not text))
        return Reply(text, ending, Usage(counts.get("input_tokens", 0), counts.get("output_tokens", 0)))
