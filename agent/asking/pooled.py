"""Match the lines of a pooled reply to the lines that were asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from glossator.asking.cleaning import without_wrapping
from glossator.indexes.spelling import letters_only

_ID = re.compile(r"\[s(\d+)\]", re.IGNORECASE)
_LABELLED = re.compile(r"[\s*_>|-]*(?:\d+[.)]\s+)?(?:\[s(\d+)\]|\(?s(\d+)\b[).]?)(?:\*\*)?:?\s*(.*)", re.IGNORECASE)


def split_pooled(reply: str, sources: Sequence[str], was_cut_off: bool) -> dict[int, str]:
    """Each line's reply, by place. A line that is missing, doubled or merged with another is left out."""
    found = _labelled(without_wrapping(reply))
    if was_cut_off:
        found = found[:-1]
    # Some models repeat each source before its translation.
    counts = Counter(place for place, _ in found)
    found = [(place, text) for place, text in found if not (counts[place] > 1 and _is_source(text, place, sources))]
    counts = Counter(place for place, _ in found)
    if any(not 0 <= place < len(sources) for place in counts) and len(counts.keys() & range(len(sources))) < len(
        sources
    ):
        return {}
    texts = {
        place: text
        for place, text in found
        if counts[place] == 1
        and 0 <= place < len(sources)
        and set(_ID.findall(text)) <= set(_ID.findall(sources[place]))
    }
    suspect = _repeated(texts, sources) | _merged(texts, sources)
    return {place: text for place, text in texts.items() if place not in suspect}


def _labelled(reply: str) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    for line in reply.split("\n"):
        if match := _LABELLED.fullmatch(line):
            found.append((int(match[1] or match[2]) - 1, match[3]))
        elif found:
            found[-1] = (found[-1][0], f"{found[-1][1]}\n{line}")
    return [(place, text.strip()) for place, text in found]


def _is_source(text: str, place: int, sources: Sequence[str]) -> bool:
    return 0 <= place < len(sources) and text.split() == sources[place].split()


def _repeated(texts: dict[int, str], sources: Sequence[str]) -> set[int]:
    """Neighbours that got the same reply for different sources."""
    pairs = (
        (place, place + 1)
        for place, text in texts.items()
        if texts.get(place + 1) == text and letters_only(sources[place]) != letters_only(sources[place + 1])
    )
    return {place for pair in pairs for place in pair}


def _merged(texts: dict[int, str], sources: Sequence[str]) -> set[int]:
    """Lines beside a gap whose reply is long enough to hold the missing line too."""
    gaps = {place for place in range(len(sources)) if not texts.get(place)}
    beside = {(place, gap) for gap in gaps for place in (gap - 1, gap + 1) if texts.get(place)}
    others = texts.keys() - gaps - {place for place, _ in beside}
    ratio = median(len(texts[place]) / len(sources[place]) for place in others) if others else 1
    return {place for place, gap in beside if len(texts[place]) > ratio * (len(sources[place]) + len(sources[gap]) / 3)}
