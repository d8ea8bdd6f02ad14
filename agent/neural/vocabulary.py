"""Teaching a tokenizer a new language's code and letters."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

import regex
from tokenizers import Tokenizer

from glossator.indexes.errors import ModelError
from glossator.neural.codec import Codec, tidy

_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}\p{Sk}\u200c\u200d]")
# A log probability below that of any piece that the tokenizer learnt, so that known words are cut as before.
_RARE = -20.0


def extend_vocabulary(codec: Codec, model: Any, texts: Iterable[str]) -> None:
    """Give the tokenizer and the model whatever they lack to read and write these texts."""
    tokenizer = codec.tokenizer
    characters = sorted({character for text in texts for character in tidy(text)} - {" "})
    if tokenizer.is_fast:
        _stop_respelling(tokenizer.backend_tokenizer, characters)
    missing = [
        each for each in characters if tokenizer.unk_token_id in tokenizer.encode(each, add_special_tokens=False)
    ]
    codes = [codec.direction.source_code, codec.direction.target_code]
    new_codes = [code for code in codes if code and tokenizer.convert_tokens_to_ids(code) == tokenizer.unk_token_id]
    if not missing and not new_codes:
        return
    if not tokenizer.is_fast:
        raise ModelError(
            f"{tokenizer.name_or_path}: its tokenizer lacks {' '.join(new_codes + missing[:10])} and cannot be "
            "extended. Choose an NLLB or T5 model as --base."
        )
    _add_characters(tokenizer, missing)
    tokenizer.add_special_tokens({"extra_special_tokens": new_codes}, replace_extra_special_tokens=False)
    size = max(tokenizer.get_vocab().values()) + 1
    if size > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(size)


def _stop_respelling(backend: Tokenizer, characters: list[str]) -> None:
    """These tokenizers normalise `ʷ` to `w` and the tone mark `³` to `3`, which a model could then never write."""
    letters = filter(_LETTER.match, characters)
    if backend.normalizer and any(backend.normalizer.normalize_str(letter) != letter for letter in letters):
        backend.normalizer = None


def _add_characters(tokenizer: Any, characters: list[str]) -> None:
    """Make them pieces of the subword model. `add_tokens` would break the word after each of them."""
    description = json.loads(tokenizer.backend_tokenizer.to_str())
    subwords = description["model"]
    # Tokens that were added after the subword model keep their numbers by joining it.
    known = tokenizer.get_vocab()
    pieces = [*sorted(known, key=known.get), *characters]
    if subwords["type"] == "Unigram":
        subwords["vocab"] += [[piece, _RARE] for piece in pieces[len(subwords["vocab"]) :]]
    else:
        subwords["vocab"] = known | {piece: number for number, piece in enumerate(characters, max(known.values()) + 1)}
    tokenizer.backend_tokenizer.model = Tokenizer.from_str(json.dumps(description)).model
