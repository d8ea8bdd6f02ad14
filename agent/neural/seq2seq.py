"""Translation by an encoder-decoder model: NLLB, M2M-100, mBART-50, Marian, T5, or what `finetune` made of one."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import regex

from glossator.indexes.hugging_face import quiet
from glossator.indexes.spelling import letters_only
from glossator.neural.codec import Codec, tidy, token_limit
from glossator.neural.direction import find_direction
from glossator.neural.hub import load_model, load_tokenizer
from glossator.neural.record import sentence_hash, trained_for, trained_models

UNFINISHED = " […]"
_BATCH = 16
_BEAMS = 4
# A language that is spelt out letter by letter can take several times the tokens of its translation.
_GROWTH = 8
# Where to cut a long line, best first: after a sentence, after a clause, between words, between letters.
_BREAKS = [
    regex.compile(pattern)
    for pattern in (r"\p{STerm}[\p{Pf}\p{Pe}\"]* |[。！？]", r"\p{Terminal_Punctuation} ", " ", r"\X", ".")
]


class Seq2SeqTranslator:
    """Translates without a prompt. A direction's weights load when it is first used. Safe to share among threads."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._folder = folder
        self._trained = trained_models(folder)
        self._loaded: dict[Path, tuple[Any, Any]] = {}
        self._turn = threading.Lock()

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        """One translation for each text, given the languages' names.

        A text too long for the model is translated in parts. A part that the model never ends is marked `[…]`.
        """
        with self._turn, quiet():
            model, codec = self._ready(source, target)
            limit = token_limit(model.config)
            parted = [list(_parts(tidy(text), codec, limit // 2)) for text in texts]
            waiting = sorted({part for parts in parted for part in parts}, key=lambda part: (len(part), part))
            done: dict[str, str] = {}
            for start in range(0, len(waiting), _BATCH):
                batch = waiting[start : start + _BATCH]
                done.update(zip(batch, _generate(model, codec, batch), strict=True))
        return [" ".join(done[part] for part in parts) for parts in parted]

    def was_trained_on(self, text: str) -> bool:
        """Whether `finetune` trained on this sentence, on either side, ignoring case, spacing and punctuation."""
        key = sentence_hash(text)
        return bool(letters_only(text)) and any(key in record.seen for record in self._trained.values())

    def _ready(self, source: str, target: str) -> tuple[Any, Codec]:
        folder = trained_for(self.name, self._trained, source, target) if self._trained else self._folder
        if folder not in self._loaded:
            self._loaded[folder] = load_tokenizer(folder), load_model(folder)
        tokenizer, model = self._loaded[folder]
        record = self._trained.get(folder)
        direction = record.direction if record else find_direction(self.name, tokenizer, source, target)
        return model, Codec(tokenizer, direction)


def _parts(text: str, codec: Codec, limit: int) -> Iterator[str]:
    """The text, halved at its best breaks until each part is within the limit."""
    if len(text) > 1 and len(codec.source(text)) > limit:
        cut = _middle_break(text)
        yield from _parts(text[:cut].strip(), codec, limit)
        yield from _parts(text[cut:].strip(), codec, limit)
    elif text:
        yield text


def _middle_break(text: str) -> int:
    inner = ([match.end() for match in pattern.finditer(text) if match.end() < len(text)] for pattern in _BREAKS)
    return min(next(filter(None, inner)), key=lambda cut: abs(2 * cut - len(text)))


def _generate(model: Any, codec: Codec, texts: list[str]) -> list[str]:
    batch = codec.tokenizer.pad({"input_ids": [codec.source(text) for text in texts]}, return_tensors="pt")
    outputs = model.generate(
        **batch.to(model.device),
        forced_bos_token_id=codec.first_target_token,
        forced_eos_token_id=None,
        max_length=min(token_limit(model.config), _GROWTH * batch["input_ids"].shape[1]),
        num_beams=_BEAMS,
        do_sample=False,
    )
    # The first token only starts the decoder, and NLLB uses the end token for that.
    rows = outputs[:, 1:].tolist()
    return [codec.decode(row) + ("" if codec.tokenizer.eos_token_id in row else UNFINISHED) for row in rows]
