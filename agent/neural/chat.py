"""A causal language model in this process, as a LangChain chat model.

langchain-huggingface's wrapper reports neither usage nor why a reply ended, so a cut-off reply would pass as whole.
"""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from jinja2 import TemplateError
from langchain_core.exceptions import ContextOverflowError
from langchain_core.language_models.chat_models import BaseChatModel, generate_from_stream
from langchain_core.messages import (
    AIMessageChunk,
    BaseMessage,
    HumanMessage,
    convert_to_openai_messages,
    merge_message_runs,
)
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from pydantic import Field, PrivateAttr
from transformers import TextIteratorStreamer

from glossator.indexes.errors import ModelError
from glossator.indexes.hugging_face import quiet
from glossator.neural.hub import load_model, load_tokenizer

_LONGEST_REPLY = 2048
# A repetition penalty, which some models ship with, would punish copying a word from the dictionary.
_GREEDY = {"do_sample": False, "num_beams": 1, "repetition_penalty": 1.0}


class LocalChatModel(BaseChatModel):
    """Decodes greedily, one request at a time. A call may pass `max_tokens`."""

    model_name: str
    context_length: int
    network: Any = Field(exclude=True, repr=False)
    tokenizer: Any = Field(exclude=True, repr=False)
    _turn: threading.Lock = PrivateAttr(default_factory=threading.Lock)

    @classmethod
    def load(cls, name: str, folder: Path) -> LocalChatModel:
        tokenizer = load_tokenizer(folder)
        if not tokenizer.chat_template:
            raise ModelError(f"{name} has no chat template. Choose an instruction-tuned or a translation model.")
        network = load_model(folder)
        context = getattr(network.config.get_text_config(), "max_position_embeddings", tokenizer.model_max_length)
        return cls(
            model_name=name,
            context_length=context,
            profile={"max_input_tokens": context},
            network=network,
            tokenizer=tokenizer,
        )

    @property
    def _llm_type(self) -> str:
        return "glossator-local"

    @property
    def _identifying_params(self) -> dict[str, Any]:
        return {"model_name": self.model_name}

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return generate_from_stream(self._stream(messages, stop, **kwargs))

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        prompt = self._encode(messages)
        room = min(kwargs.get("max_tokens") or _LONGEST_REPLY, self.context_length - len(prompt))
        streamer = TextIteratorStreamer(self.tokenizer, skip_prompt=True, skip_special_tokens=True)
        abandoned = threading.Event()
        with ThreadPoolExecutor(1) as worker:
            writing = worker.submit(self._write, prompt, room, stop, streamer, abandoned)
            try:
                for text in filter(None, _up_to(stop, streamer)):
                    yield ChatGenerationChunk(message=AIMessageChunk(content=text))
            finally:
                abandoned.set()
        reply = writing.result()
        cut_off = len(reply) == room and reply[-1] not in self._end_tokens()
        yield self._closing_chunk(len(prompt), len(reply), "length" if cut_off else "stop")

    def _encode(self, messages: list[BaseMessage]) -> list[int]:
        with self._turn:
            messages = [message.model_copy(update={"content": self._as_text(message.text)}) for message in messages]
            try:
                text = self._render(messages)
            except TemplateError:
                # Some templates have no system role.
                turns = [HumanMessage(each.content) if each.type == "system" else each for each in messages]
                text = self._render(merge_message_runs(turns))
            prompt: list[int] = self.tokenizer.encode(text, add_special_tokens=False, verbose=False)
        if len(prompt) >= self.context_length:
            raise ContextOverflowError(
                f"The prompt's {len(prompt)} tokens leave no room in the context length of {self.model_name}, "
                f"{self.context_length} tokens. Lower --budget or --group."
            )
        return prompt

    def _as_text(self, content: str) -> str:
        """Break up control tokens with a zero-width space, so that a user's `<|im_end|>` ends nothing."""
        for token in self.tokenizer.added_tokens_decoder.values():
            if token.special:
                content = content.replace(token.content, f"{token.content[0]}\u200b{token.content[1:]}")
        return content

    def _render(self, messages: list[BaseMessage]) -> Any:
        return self.tokenizer.apply_chat_template(
            convert_to_openai_messages(messages), tokenize=False, add_generation_prompt=True, enable_thinking=False
        )

    def _end_tokens(self) -> list[int]:
        ends = self.network.generation_config.eos_token_id
        listed = ends if isinstance(ends, list) else [ends]
        return [token for token in [*listed, self.tokenizer.eos_token_id] if token is not None]

    def _write(
        self, prompt: list[int], room: int, stop: list[str] | None, streamer: Any, abandoned: threading.Event
    ) -> list[int]:
        try:
            tokens = torch.tensor([prompt], device=self.network.device)
            with self._turn, quiet():
                output = self.network.generate(
                    tokens,
                    attention_mask=torch.ones_like(tokens),
                    max_new_tokens=room,
                    eos_token_id=self._end_tokens(),
                    stop_strings=stop or None,
                    tokenizer=self.tokenizer,
                    stopping_criteria=[lambda *_, **__: abandoned.is_set()],
                    streamer=streamer,
                    **_GREEDY,
                )
        except BaseException:
            streamer.end()  # Or its reader would wait for ever.
            raise
        return list(output[0, len(prompt) :].tolist())

    def _closing_chunk(self, read: int, written: int, reason: str) -> ChatGenerationChunk:
        message = AIMessageChunk(
            content="",
            usage_metadata={"input_tokens": read, "output_tokens": written, "total_tokens": read + written},
            response_metadata={"finish_reason": reason, "model_name": self.model_name},
            chunk_position="last",
        )
        return ChatGenerationChunk(message=message)


def _up_to(stop: list[str] | None, pieces: Iterator[str]) -> Iterator[str]:
    """A stop string may span pieces, so a reply that has any is given whole."""
    if stop:
        yield re.split("|".join(map(re.escape, stop)), "".join(pieces))[0]
    else:
        yield from pieces
