"""Which sentences a model trains on, and which it is scored on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Sentence, Side
from glossator.indexes.spelling import letters_only

_DEV_SHARE = 10
_LARGEST_DEV = 200


@dataclass(frozen=True, slots=True)
class Split:
    train: list[Sentence]
    dev: list[Sentence]


def split_sentences(
    sentences: Sequence[Sentence], dev: Sequence[Sentence] | None, test: Sequence[Sentence], seed: int
) -> Split:
    """Keep out of training whatever shares a side with a dev or test sentence. With no `dev`, hold some out."""
    usable = _without([sentence for sentence in sentences if all(_keys(sentence))], test)
    if dev is None:
        size = min(-(-len(usable) // _DEV_SHARE), _LARGEST_DEV)
        dev = random.Random(seed).sample(usable, size)
    train = _without(usable, dev)
    if not train or not dev:
        raise GlossatorError(
            f"Only {len(train)} sentences are left to train on and {len(dev)} to score on. "
            "Add translated sentences to the pack, or give --dev and --test files that hold other sentences."
        )
    return Split(train, list(dev))


def _keys(sentence: Sentence) -> list[str]:
    return [letters_only(sentence.on(side)) for side in Side]


def _without(sentences: Sequence[Sentence], held_out: Sequence[Sentence]) -> list[Sentence]:
    held = {key for sentence in held_out for key in _keys(sentence)}
    return [sentence for sentence in sentences if held.isdisjoint(_keys(sentence))]
