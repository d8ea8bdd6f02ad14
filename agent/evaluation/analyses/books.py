"""The size of a pack, and its book's perplexity, which Back to School takes as a sign of the book's quality."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glossator.evaluation.table import Table, figure
from glossator.indexes.atomic import replacing
from glossator.indexes.errors import ModelError
from glossator.indexes.manifest import INDEX_FOLDER, digest
from glossator.indexes.pack import Pack
from glossator.indexes.progress import Progress, silent
from glossator.prompts.selection.passages import whole_book
from glossator.prompts.tokens import count_tokens

GPT_2 = "openai-community/gpt2"
_WINDOW = 1024


@dataclass(frozen=True, slots=True)
class Book:
    tokens: int
    perplexity: float | None


def measure_book(pack: Pack, model: str | None, progress: Progress = silent) -> Book:
    """The book as a prompt holds it. Its perplexity takes minutes, so it is kept among the indexes."""
    text = "".join(book.target for book in whole_book(pack))
    if not (text and model):
        return Book(count_tokens(text), None)
    kept = pack.folder / INDEX_FOLDER / f"perplexity-{digest(model, text)}.txt"
    if not kept.exists():
        with replacing(kept) as scratch:
            scratch.write_text(repr(perplexity(text, model, progress)), encoding="utf-8")
    return Book(count_tokens(text), float(kept.read_text(encoding="utf-8")))


def perplexity(text: str, model_name: str = GPT_2, progress: Progress = silent) -> float:
    """By a window that slides half its length at a time. Every token but the first is predicted exactly once."""
    import torch

    from glossator.neural.hub import load_config, load_model, load_tokenizer, model_folder

    folder = model_folder(model_name)
    config = load_config(folder)
    if config.is_encoder_decoder:
        raise ModelError(f"{model_name} is a sequence-to-sequence model. Perplexity needs a causal one, like {GPT_2}.")
    model, window = load_model(folder), min(_WINDOW, config.max_position_embeddings)
    ids = torch.tensor(load_tokenizer(folder)(text, verbose=False)["input_ids"], device=model.device)
    loss, done = 0.0, 1
    with torch.inference_mode():
        for end in progress([*range(window, len(ids), window // 2), len(ids)], "Reading the book"):
            logits = model(ids[None, max(0, end - window) : end]).logits[0, done - end - 1 : -1]
            loss += torch.nn.functional.cross_entropy(logits.float(), ids[done:end], reduction="sum").item()
            done = end
    return math.exp(loss / max(done - 1, 1))


def pack_sizes(packs: Sequence[Pack], model: str | None, progress: Progress = silent) -> Iterator[Table]:
    rows = []
    for pack in packs:
        book = measure_book(pack, model, progress)
        counts = (f"{count:,}" for count in (len(pack.dictionary), len(pack.corpus), book.tokens))
        rows.append([pack.language, *counts, *[figure(book.perplexity)] * bool(model)])
    headings = ["language", "entries", "sentences", "book's tokens", *["perplexity"] * bool(model)]
    yield Table("Packs", headings, rows, [f"Perplexity is by {model}."] * bool(model))
