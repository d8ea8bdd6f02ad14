"""Match the lines of a pooled reply to the lines that were asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log
from statistics import median

from glossator.asking.checks import is_placeholder
from glossator.asking.wrapping import without_wrapping
from glossator.indexes.spelling import letters_only

_ID = re.compile(r"\[s(\d+)\]", re.IGNORECASE)
_LABELLED = re.compile(
    r"(?i)[\s>-]*(?:\*\s+)?(?:\d+[.)]\s+)?(?P<row>\|\s*)?(?P<emphasis>[*_`]*)"
    r"(?:\[s(?P<bracketed>\d{1,6})\]|\(?s(?P<bare>\d{1,6})\b[).]?)(?P<rest>.*)"
)


def split_pooled(reply: str, sources: Sequence[str], was_cut_off: bool) -> dict[int, str]:
    """Each line's reply, by place. A line that is missing, doubled or merged with another is left out."""
    found = _labelled(without_wrapping(reply, "\n".join(sources)))
    if was_cut_off:
        found = found[:-1]
    # Some models repeat each source before its translation.
    counts = Counter(place for place, _ in found)
    found = [(place, text) for place, text in found if not (counts[place] > 1 and _is_source(text, place, sources))]
    counts = Counter(place for place, _ in found)
    # An id that was not asked for means that the model did its own numbering, as after splitting a line in two.
    if any(not 0 <= place < len(sources) for place in counts):
        return {}
    texts = {
        place: text
        for place, text in found
        if counts[place] == 1
        and not is_placeholder(text, sources[place])
        and set(_ID.findall(text)) <= set(_ID.findall(sources[place]))
    }
    for suspects in (_repeated, _merged) if was_cut_off else (_shifted, _repeated, _merged):
        dropped = suspects(texts, sources)
        texts = {place: text for place, text in texts.items() if place not in dropped}
    return texts


def _labelled(reply: str) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    for line in reply.split("\n"):
        if match := _LABELLED.fullmatch(line):
            found.append((int(match["bracketed"] or match["bare"]) - 1, _after_id(match)))
        elif found:
            found[-1] = (found[-1][0], f"{found[-1][1]}\n{line}")
    return [(place, text.strip()) for place, text in found]


def _after_id(labelled: re.Match[str]) -> str:
    """The text, without the end of the emphasis or the table row that began before the id."""
    text, emphasis = labelled["rest"].rstrip(), labelled["emphasis"]
    if labelled["row"]:
        return text.removesuffix("|").partition("|")[2]
    text = text.removeprefix(":")
    if emphasis:
        text = text[len(emphasis) :].removeprefix(":") if text.startswith(emphasis) else text.removesuffix(emphasis)
    return text


def _is_source(text: str, place: int, sources: Sequence[str]) -> bool:
    return 0 <= place < len(sources) and text.split() == sources[place].split()


def _shifted(texts: dict[int, str], sources: Sequence[str]) -> set[int]:
    """Lines that may each hold the next one's reply.

    A model that merges or skips a line and goes on counting leaves out only the last id. The lengths show where.
    """
    last = len(sources) - 1
    places = sorted(place for place, text in texts.items() if text)
    if not places or last in places:
        return set()
    lengths = [len(source) for source in sources]

    def misfit(expected: Sequence[int]) -> float:
        ratios = [log(len(texts[place]) / expected[place]) for place in places]
        usual = median(ratios)
        return sum(abs(ratio - usual) for ratio in ratios)

    as_labelled = misfit(lengths)
    for start in range(last):
        for count in range(1, last - max(places[-1], start) + 1):
            taken = lengths[start : start + count + 1]
            for length in (sum(taken), taken[-1]):
                if misfit([*lengths[:start], length, *lengths[start + count + 1 :]]) < as_labelled - 1e-9:
                    return set(range(start, last))
    return set()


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
