"""Text to tokens and back for one direction, the same in training as in translation."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from glossator.neural.direction import Direction

# What NLLB and T5 were trained on, whatever their position embeddings allow.
_LONGEST_SEQUENCE = 512
_TRAINER_PADDING = -100


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def token_limit(config: Any) -> int:
    return min(getattr(config, "max_position_embeddings", _LONGEST_SEQUENCE), _LONGEST_SEQUENCE)


@dataclass(frozen=True, slots=True)
class Codec:
    """Codes are put in here, not by the tokenizer, which would keep them as state and may refuse a new one."""

    tokenizer: Any
    direction: Direction

    @property
    def first_target_token(self) -> int | None:
        code = self.direction.target_code
        return self.tokenizer.convert_tokens_to_ids(code) if code else None

    def source(self, text: str) -> list[int]:
        if code := self.direction.source_code:
            return self._coded(code, text)
        return self._tokens(text=self.direction.prefix + tidy(text))

    def target(self, text: str) -> list[int]:
        if code := self.direction.target_code:
            return self._coded(code, text)
        return self._tokens(text_target=tidy(text))

    def decode(self, tokens: Iterable[int]) -> str:
        dropped = {_TRAINER_PADDING, self.first_target_token}
        real = [int(token) for token in tokens if token not in dropped]
        return tidy(self.tokenizer.decode(real, skip_special_tokens=True, clean_up_tokenization_spaces=False))

    def _coded(self, code: str, text: str) -> list[int]:
        tokens = self._tokens(text=tidy(text), add_special_tokens=False)
        return [self.tokenizer.convert_tokens_to_ids(code), *tokens, self.tokenizer.eos_token_id]

    def _tokens(self, **request: str | bool) -> list[int]:
        return list(self.tokenizer(**request, split_special_tokens=True, verbose=False)["input_ids"])
