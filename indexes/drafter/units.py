"""The pieces of words that are aligned and translated."""

from typing import NamedTuple

from glossator.indexes.drafter.rows import text_key

STEM_LENGTH = 5


class Unit(NamedTuple):
    """`exact` is shared only by occurrences of one word; `general` by its relatives too."""

    exact: int
    general: int


def units_of(key: str) -> tuple[Unit, ...]:
    return (Unit(text_key(f"{key} 0"), text_key(key[:STEM_LENGTH])),)
