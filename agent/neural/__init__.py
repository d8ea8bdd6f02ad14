"""Hugging Face models that run in this process. torch and transformers load only when a model does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glossator.neural.hub import load_config, model_folder
from glossator.neural.record import trained_models
from glossator.neural.seq2seq import Seq2SeqTranslator

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

__all__ = ["Seq2SeqTranslator", "load_local"]


def load_local(name_or_folder: str) -> BaseChatModel | Seq2SeqTranslator:
    """A translator for an encoder-decoder or for what `finetune` wrote, and a chat model for a causal model."""
    folder = model_folder(name_or_folder)
    if trained_models(folder) or load_config(folder).is_encoder_decoder:
        return Seq2SeqTranslator(name_or_folder, folder)
    from glossator.neural.chat import LocalChatModel

    return LocalChatModel.load(name_or_folder, folder)
