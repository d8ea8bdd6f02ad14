"""Fields that start with a backslash marker, as Toolbox, FieldWorks and SIGMORPHON write them."""

import re
from typing import NamedTuple

_FIELD = re.compile(r"^[ \t\ufeff]*\\(\S+)[ \t]?", re.MULTILINE)


class Field(NamedTuple):
    """`value` runs to the next marker, over any continuation lines, and keeps its padding."""

    marker: str
    value: str
    line: int


def parse_fields(text: str) -> list[Field]:
    preamble, *parts = _FIELD.split(text)
    fields = []
    line = preamble.count("\n") + 1
    for marker, value in zip(parts[::2], parts[1::2], strict=True):
        fields.append(Field(marker, value.rstrip(), line))
        line += value.count("\n")
    return fields
