"""A sentence-transformers model, loaded only when it is first needed."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import regex

from glossator.indexes.errors import GlossatorError
from glossator.indexes.hugging_face import brief_cause, quiet, stop_telemetry

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]


# Where a paragraph may be cut, best first: after a line or sentence, after a clause, after a word.
_BREAKS = [
    regex.compile(pattern, regex.REVERSE)
    for pattern in (r"\n|(?<!\.\p{L})[.!?][’”\"')]*\s(?!\p{Ll})|[。！？]", r"[;:,]\s|[；，]", r"\s")
]
# A piece read alone can take a few more tokens than it did inside its paragraph.
_SPARE_TOKENS = 3
_BATCH = 16
_ENCODING = {"normalize_embeddings": True, "show_progress_bar": False}
# One model serves every thread, and its tokenizer is not thread-safe.
_LOCK = threading.Lock()


def embed_passages(texts: Sequence[str], model: str) -> Vectors:
    """Unit vectors, one row for each text."""
    import numpy as np

    with _LOCK:
        loaded = _load(model)
        # A batch is padded to its longest text. The library sorts by characters, which wastes a third of the work.
        order = np.argsort([len(tokens) for tokens in loaded.tokenizer(list(texts), verbose=False)["input_ids"]])
        batches = [[texts[n] for n in order[start : start + _BATCH]] for start in range(0, len(order), _BATCH)]
        with _half_precision():
            vectors = [loaded.encode_document(batch, **_ENCODING) for batch in batches]
    return np.concatenate(vectors, dtype=np.float32)[np.argsort(order)]


def embed_queries(texts: Sequence[str], model: str) -> Vectors:
    """The same for what is searched for, which some models read with a prompt of their own."""
    with _LOCK:
        vectors: Vectors = _load(model).encode_query(list(texts), **_ENCODING)
    return vectors


def piece_ends(text: str, model: str) -> list[int]:
    """Where to cut a text so that the model reads every piece to its end."""
    with _LOCK:
        loaded = _load(model)
        tokens = loaded.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        room = loaded.max_seq_length - loaded.tokenizer.num_special_tokens_to_add() - _SPARE_TOKENS
    starts = [start for start, _ in tokens["offset_mapping"]]
    ends, first = [], 0
    while len(starts) - first > room:
        earliest, latest = starts[first + room // 3], starts[first + room]
        breaks = (pattern.search(text, earliest, latest) for pattern in _BREAKS)
        ends.append(next((found.end() for found in breaks if found), latest))
        first = next(n for n in range(first + 1, len(starts)) if tokens["offset_mapping"][n][1] > ends[-1])
    return [*ends, len(text)]


def _half_precision() -> AbstractContextManager[object]:
    """Much faster on processors that compute in bfloat16, for practically the same vectors; slower on the rest."""
    import torch

    capabilities: dict[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return torch.autocast("cpu", torch.bfloat16, enabled=capabilities.get("avx512_bf16", False))


@lru_cache(1)
def _load(model: str) -> Any:
    from sentence_transformers import SentenceTransformer

    stop_telemetry()
    # The disk is tried alone first, or the hub would be asked about a model that is already here.
    for offline in (True, False):
        try:
            with quiet():
                loaded = SentenceTransformer(model, local_files_only=offline, trust_remote_code=False)
        except Exception as error:  # The hub, the tokenizer and the weights each fail in their own way.
            reason = brief_cause(error)
        else:
            if getattr(loaded.tokenizer, "is_fast", False):
                return loaded
            reason = "it needs a Transformers tokenizer with a tokenizer.json"
            break
    raise GlossatorError(
        f"Cannot load the embedding model {model} ({reason}). Go online once to download it, or set embedding_model "
        "in glossator.toml to another model or to a folder that holds one."
    )
