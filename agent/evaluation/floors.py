"""What can be scored with no translating at all. A method has earned only what it gets above these."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from glossator.indexes.pack import Pack
from glossator.indexes.records import Side


def floors(pack: Pack, side: Side, sources: Sequence[str]) -> dict[str, list[str]]:
    copied = {"copy the source": list(sources)}
    return copied | {"nearest example": _nearest_translations(pack, side, sources)} if len(pack.corpus) else copied


def _nearest_translations(pack: Pack, side: Side, sources: Sequence[str]) -> list[str]:
    """As a translation memory finds them: by the fewest edits."""
    fold = pack.spellings[side].fold
    examples = [fold(sentence.on(side)) for sentence in pack.corpus]
    matches = (process.extractOne(fold(source), examples, scorer=fuzz.ratio) for source in sources)
    return [pack.corpus[match[2]].on(side.other) if match and match[1] else "" for match in matches]
