"""What `--model` and `--drafter` name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glossator.indexes.errors import GlossatorError

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from glossator.asking.chat_model import ChatModel
    from glossator.neural import Seq2SeqTranslator

OFFLINE = "offline"
_ALIASES = {"azure": "azure_openai"}


def open_model(model: str | BaseChatModel, base_url: str = "") -> tuple[ChatModel | None, Seq2SeqTranslator | None]:
    """A chat model or a sequence-to-sequence model; neither for the offline drafter."""
    if model == OFFLINE:
        if base_url:
            raise GlossatorError("A base URL was given, but no model. Name one, as in --model openai:NAME.")
        return None, None
    from glossator.asking.chat_model import ChatModel

    if not isinstance(model, str):
        return ChatModel.of(model), None
    provider, _, name = model.partition(":")
    if not name:
        raise GlossatorError(f"The model {model!r} has no provider. Use offline, openai:NAME or local:NAME_OR_FOLDER.")
    if provider != "local":
        return ChatModel(_ALIASES.get(provider, provider), name, base_url), None
    from glossator.neural import Seq2SeqTranslator, load_local

    local = load_local(name)
    return (None, local) if isinstance(local, Seq2SeqTranslator) else (ChatModel(provider, name, loaded=local), None)


def open_drafter(drafter: str) -> Seq2SeqTranslator | None:
    chat, neural = open_model(drafter if drafter == OFFLINE or drafter.startswith("local:") else f"local:{drafter}")
    if chat is not None:
        raise GlossatorError(f"The drafter {drafter} is a chat model. Use offline or a sequence-to-sequence model.")
    return neural
