"""Evidence recall: how much of the reference a prompt holds. It needs no model, and is only a proxy for quality."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex

from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.indexes.spelling import fold
from glossator.prompts.request import Request

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}']+")


def evidence_recall(pack: Pack, side: Side, prompts: Iterable[Request | str], references: Sequence[str]) -> float:
    """The share of the references' distinct words that occur in their prompts, each weighted by its rarity.

    `side` is the source side. Give one text for each reference, or requests whose lines are numbered from 1.
    """
    size, counts = len(pack.corpus), _sentences_with(pack, side.other)
    wanted = [_words(reference) for reference in references]

    def weight(words: set[str]) -> float:
        return math.fsum(math.log((size + 1) / (counts[word] + 1)) for word in words) if size else len(words)

    found = 0.0
    for place, prompt in enumerate(prompts):
        if isinstance(prompt, str):
            found += weight(wanted[place] & _words(prompt))
        else:
            shown = _words("\n".join(message["content"] for message in prompt.messages))
            found += sum(weight(wanted[line.number - 1] & shown) for line in prompt.lines)
    return found / (sum(map(weight, wanted)) or 1)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(fold(text)))


@lru_cache(2)
def _sentences_with(pack: Pack, side: Side) -> Counter[str]:
    return Counter(word for sentence in pack.corpus for word in _words(sentence.on(side)))
