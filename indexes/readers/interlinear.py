"""Morpheme and gloss lines in one shape: a space between words, `-` or `=` between morphemes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

Morph = tuple[str, str]
"""A morpheme, with any mark of where it attaches, and its gloss."""

_BOUNDARIES = "-="
_UNKNOWN = "?"
_OPENING = "([“«¿¡"
_CLOSING = ".,;:?!…)]”»"
_MARKS = {
    "prefix": "{}-",
    "prefixing interfix": "{}-",
    "suffix": "-{}",
    "suffixing interfix": "-{}",
    "infix": "-{}-",
    "infixing interfix": "-{}-",
    "proclitic": "{}=",
    "enclitic": "={}",
}


def mark_affix(form: str, morph_type: str) -> str:
    """The form with the hyphen or equals sign of its FieldWorks morph type."""
    marks = _MARKS.get(morph_type)
    return marks.format(form.strip(_BOUNDARIES + " ")) if marks and form else form


def _join_word(morphs: Sequence[Morph]) -> Morph:
    if len(morphs) == 1:
        form, gloss = morphs[0]
        return "_".join(form.split()), _one_word(gloss) or (_UNKNOWN if any(map(str.isalnum, form)) else form)
    word = glosses = boundary = ""
    for form, gloss in morphs:
        if bare := "_".join(form.strip(_BOUNDARIES + " ").split()):
            mark = ("=" if "=" in (boundary, form[0]) else "-") if word else ""
            word += mark + bare
            glosses += mark + (_one_word(gloss.strip(_BOUNDARIES + " ")) or _UNKNOWN)
        boundary = form[-1]
    return (word, glosses) if word else _join_word(morphs[:1])


def _one_word(gloss: str) -> str:
    return ".".join(re.sub(r"([;,/])\s+", r"\1", gloss).split())


def join_words(words: Iterable[Iterable[Morph]]) -> tuple[str, str]:
    """The two lines, from words whose morphemes are known. With no gloss at all, the gloss line is empty."""
    kept = [morphs for word in words if (morphs := [(form.strip(), gloss) for form, gloss in word if form.strip()])]
    joined = [_join_word(morphs) for morphs in kept]
    is_glossed = any(gloss.strip() for morphs in kept for _, gloss in morphs)
    return " ".join(form for form, _ in joined), " ".join(gloss for _, gloss in joined) if is_glossed else ""


def join_morphs(morphs: Iterable[Morph], lone_hyphens_join: bool = False) -> tuple[str, str]:
    """The two lines, from a run of morphemes whose marks show which belong together."""
    words: list[list[Morph]] = []
    is_open = False
    for form, gloss in morphs:
        if not (form := form.strip()):
            continue
        joins = lone_hyphens_join or bool(form.strip(_BOUNDARIES))
        if not words or not (is_open or (joins and form[0] in _BOUNDARIES)):
            words.append([])
        words[-1].append((form, gloss))
        is_open = joins and form[-1] in _BOUNDARIES
    return join_words(words)


def align_lines(text: str, morphemes: str, gloss: str) -> tuple[str, str]:
    """The two lines, from lines as typed or as Toolbox pads them. If they cannot be paired, only the gloss is kept."""
    if not morphemes.strip() or not gloss.strip():
        return _close_up(morphemes), _close_up(gloss)
    forms, glosses = morphemes.split(), gloss.split()
    if len(forms) != len(glosses):
        closed = _close_up(morphemes), _close_up(gloss)
        if len(closed[0].split()) == len(closed[1].split()):
            return closed
        glosses = _by_position(morphemes, gloss)
    if len(forms) != len(glosses):
        return "", _close_up(gloss)
    return join_morphs(zip(forms, glosses, strict=True), lone_hyphens_join=len(forms) > len(text.split()))


def align_blocks(text: str, morphemes: Sequence[str], glosses: Sequence[str]) -> tuple[str, str]:
    """The two lines of a sentence that wraps. Columns line up only within a block, so each is aligned first."""
    if len(morphemes) == len(glosses) > 1:
        blocks = [align_lines("", *block) for block in zip(morphemes, glosses, strict=True)]
        morphemes, glosses = zip(*blocks, strict=True)
        if any(gloss and not forms for forms, gloss in blocks):
            morphemes = []
    return align_lines(text, " ".join(morphemes), " ".join(glosses))


def _close_up(line: str) -> str:
    return join_morphs((form, "") for form in line.split())[0]


def _by_position(morphemes: str, gloss: str) -> list[str]:
    """Each morpheme's gloss by the columns that they stand in; empty if the lines are not set in columns."""
    if "\t" in morphemes:
        return gloss.split("\t")
    # Toolbox pads to a number of bytes, and other programs to a number of characters.
    for encoding in ("utf-8", "ascii"):
        starts, gloss_starts = (
            [match.start() for match in re.finditer(rb"\S+", line.encode(encoding, "replace"))]
            for line in (morphemes, gloss)
        )
        shared = len(set(starts) & set(gloss_starts))
        if shared >= 0.8 * min(len(starts), len(gloss_starts)) and len(gloss_starts) == len(gloss.split()):
            cells: list[list[str]] = [[] for _ in starts]
            for start, word in zip(gloss_starts, gloss.split(), strict=True):
                cells[max(0, bisect_right(starts, start) - 1)].append(word)
            return [" ".join(cell) for cell in cells]
    return []


def run_together(tokens: Iterable[str]) -> str:
    """A sentence from its words and its punctuation marks, each mark set against the word that it belongs to."""
    sentence, space, is_quoted = "", "", False
    for token in filter(None, map(str.strip, tokens)):
        is_mark = not any(map(str.isalnum, token))
        opens = is_mark and (token[-1] in _OPENING or (token == '"' and not is_quoted))
        closes = is_mark and (token[0] in _CLOSING or (token[0] == '"' and is_quoted))
        sentence += token if closes else space + token
        space = "" if opens else " "
        is_quoted ^= token.count('"') % 2 == 1
    return sentence
