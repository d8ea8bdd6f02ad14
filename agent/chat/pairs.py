"""Two texts, one in each language, as people type them."""

import re

from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side

# A clitic is joined with = too, so a separator has space on both sides.
_SEPARATORS = (r"\s(?:=>?|->|→|\|)\s", r"\s*[\t\n]\s*")


def split_pair(text: str) -> tuple[str, str] | None:
    for separator in _SEPARATORS:
        parts = [part.strip() for part in re.split(separator, text)]
        if len(parts) == 2 and all(parts):
            return parts[0], parts[1]
        if len(parts) > 2:
            raise GlossatorError("This has more than two parts. Give one pair at a time, as SOURCE = TRANSLATION.")
    return None


def language_of_second(pack: Pack, first: str, second: str, fallback: str | None) -> str:
    """The language of the second text. Nothing is guessed: a pair saved backwards would mislead for good."""
    side = pack.lookup.side_of(second)
    if pack.lookup.side_of(first) is not side:
        return pack.name(side)
    if fallback:
        return pack.name(pack.source_side(fallback).other)
    raise GlossatorError(
        f"Cannot tell which of {first[:40]!r} and {second[:40]!r} is {pack.language}. "
        "Name the language of the second: /to NAME in a chat, or --to NAME."
    )


def is_clearly_on(pack: Pack, side: Side, text: str) -> bool:
    """Words that the pack has never met say nothing, so only attested ones count."""
    own, other = (sum(pack.lookup.is_attested(k, s) for k in pack.spellings[s].keys(text)) for s in (side, side.other))
    return own > 2 * other + 1
