"""A line as words and marks, and back again.

A mark is any other visible character. It keeps the spaces that stood beside it, so `3.5`, `{name}` and `(so)` are
put together as they were typed.
"""

from collections.abc import Iterable
from functools import lru_cache

import regex

from glossator.indexes.spelling import Spelling, is_unspaced

_MARK = regex.compile(r"(?<=(\s?))((?=\S)\X)(?=(\s?))")
# Some corpora come tokenised, with spaces where no writer would put them: `he said , “ no ” .`
_STRAY_SPACE = regex.compile(r"\s+(?=[,.;:!?…”\p{Pe}]+\s)|(?<=\s[¿¡“\p{Ps}])\s+")
# Marks carry this at both ends, which tells them from words whatever a pack counts as a letter.
_EDGE = "\n"
_COMMA, HYPHEN = f"{_EDGE}, {_EDGE}", f"{_EDGE}-{_EDGE}"


def tokenise(text: str, spelling: Spelling) -> list[str]:
    text = f" {' '.join(text.split())} "
    tokens: list[str] = []
    position = 0
    for start, end in spelling.spans(text):
        if (gap := text[position:start]) != " ":
            tokens += _marks(gap)
        tokens.append(text[start:end])
        position = end
    return [*tokens, *_marks(text[position:])]


@lru_cache(1000)
def _marks(gap: str) -> tuple[str, ...]:
    found = _MARK.findall(_STRAY_SPACE.sub("", gap))
    return tuple(mark(before + character + after) for before, character, after in found)


def mark(spaced: str) -> str:
    """The token for a character with the spaces that it wants, such as `", "`."""
    return _EDGE + spaced + _EDGE


def is_mark(token: str) -> bool:
    return token.startswith(_EDGE)


def is_copied(token: str) -> bool:
    """Numbers, and marks other than plain commas and hyphens, pass into a draft as they are, never into a phrase."""
    return token not in (_COMMA, HYPHEN) if is_mark(token) else token.isdecimal()


def token_key(token: str, spelling: Spelling) -> str:
    """What a token is matched by. It is never empty, even where a pack's equivalences delete characters."""
    return token.strip() if is_mark(token) else spelling.fold(token) or token


def has_capital(token: str) -> bool:
    return token != token.lower() and not is_mark(token)


def detokenise(tokens: Iterable[str]) -> str:
    parts: list[str] = []
    allows_space = False
    for token in tokens:
        if is_mark(token):
            wants_space, allows_next = token[1] == " ", token[-2] == " "
        else:
            wants_space, allows_next = not (parts and is_unspaced(token[:1]) and is_unspaced(parts[-1][-1:])), True
        parts.append(" " * (allows_space and wants_space) + token.strip())
        allows_space = allows_next
    return "".join(parts)
