"""Lists typed with no table in mind: `kuri = dog`, `kuri - dog`, `kuri: dog`, or in columns of spaces."""

import re

from glossator.indexes.readers.tables import Grid, regularity

_MARKS = (r"\s*\|\|\|\s*", r"\s+=\s+", r"\s+[-–—]\s+", r":\s+")
_SPACES = (r"\s{2,}", r" (?=\S+$)")
_SAMPLE_CHARACTERS = 20_000
_SHARE = 0.8


def find_separator(text: str, may_be_spaces: bool) -> re.Pattern[str] | None:
    """What cuts nearly every line in two, unless the lines are rows of a delimited table."""
    lines = [line.strip() for line in text[:_SAMPLE_CHARACTERS].split("\n") if line.strip()]
    if not lines or regularity(text, "\t") >= 0.5:
        return None
    delimiters = {mark for mark in ",;" if regularity(text, mark) >= _SHARE}
    for pattern in _MARKS + (_SPACES if may_be_spaces and not delimiters else ()):
        separator = re.compile(pattern)
        heads = [parts[0] for line in lines if len(parts := separator.split(line, 1)) == 2]
        # A single space tells nothing where it could as well stand within a headword.
        unfit = {" "} if pattern == _SPACES[-1] else delimiters | {"|"}
        if sum(unfit.isdisjoint(head) for head in heads) >= _SHARE * len(lines):
            return separator
    return None


def parse_list(text: str, separator: re.Pattern[str]) -> Grid:
    is_columns = separator.pattern == _SPACES[0]
    rows = [separator.split(line.strip(), 0 if is_columns else 1) for line in text.split("\n")]
    return Grid(rows, range(1, len(rows) + 1))
