"""A line as words and marks, and back again.

A mark is any other visible character. It keeps the spaces that stood beside it, so `3.5`, `{name}` and `(so)` are
put together as they were typed.
"""

from collections.abc import Iterable

import regex

from glossator.indexes.spelling import Spelling

_MARK = regex.compile(r"(?<=(\s?))((?=\S)\X)(?=(\s?))")
_CLOSING = regex.compile(r"[,.;:!?…”\p{Pe}]")
_OPENING = regex.compile(r"[¿¡“\p{Ps}]")
# Marks carry this at both ends, which tells them from words whatever a pack counts as a letter.
_EDGE = "\n"


def tokenise(text: str, spelling: Spelling) -> list[str]:
    tokens = []
    position = 0
    for start, end in spelling.spans(text):
        if (gap := text[position:start]) and gap != " ":
            tokens += _marks(gap)
        tokens.append(text[start:end])
        position = end
    return tokens + _marks(text[position:] + " ")


def _marks(gap: str) -> list[str]:
    return [mark(character, bool(before), bool(after)) for before, character, after in _MARK.findall(gap)]


def mark(character: str, space_before: bool, space_after: bool) -> str:
    """The token for a mark. Where a corpus was tokenised, `a , b`, its marks are given their usual spacing."""
    if space_before and space_after:
        space_before, space_after = not _CLOSING.match(character), not _OPENING.match(character)
    return f"{_EDGE}{' ' * space_before}{character}{' ' * space_after}{_EDGE}"


def is_mark(token: str) -> bool:
    return token.startswith(_EDGE)


def is_copied(token: str) -> bool:
    """Numbers, and marks other than commas and hyphens, pass into a draft as they are and never into a phrase."""
    return token.strip() not in (",", "-") if is_mark(token) else token.isdecimal()


def detokenise(tokens: Iterable[str], word_space: str = " ") -> str:
    parts = []
    wants_space = False
    for token in tokens:
        if is_mark(token):
            parts.append(" " * (wants_space and token[1] == " ") + token.strip())
            wants_space = token[-2] == " "
        else:
            parts.append(word_space * wants_space + token)
            wants_space = True
    return "".join(parts)
