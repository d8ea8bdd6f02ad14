"""Clues tie a sentence to a grammar: its words and morphemes, their gloss labels, and what they mean."""

from collections.abc import Iterable

import regex

from glossator.indexes.spelling import Spelling, fold

_FORM_BOUNDARY = regex.compile(r"[-=~]")
# Grammars put meanings in quotation marks, and so do people who ask about them.
QUOTED = regex.compile(r"(?<!\w)[‘'`“\"«]([^‘’'“”\"«»]{1,40})[’'”\"»]")
_GLOSS_PART = regex.compile(r"\p{N}+|[\p{L}\p{M}]+")


def form_clues(forms: Iterable[str], spelling: Spelling) -> set[str]:
    """Each word, whole and in the morphemes that it shows. A clue's first character says what kind it is."""
    clues: set[str] = set()
    for word in spelling.keys(" ".join(forms)):
        morphemes = _FORM_BOUNDARY.split(word)
        clues.update(f"/{form}" for form in [*morphemes, "".join(morphemes)])
    return clues


def gloss_clues(glosses: Iterable[str]) -> set[str]:
    """Labels keep their capitals, so that `TOP` is not `top`: `1SG.go` gives `1`, `SG` and `go`."""
    parts = _GLOSS_PART.findall(" ".join(glosses))
    return {f"#{part}" if part.isupper() or part.isdigit() else f"'{fold(part)}" for part in parts}
