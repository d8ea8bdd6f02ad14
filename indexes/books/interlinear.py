"""The lines above an example's translation: which is the gloss, which the morphemes, and what a speaker would write."""

import regex
from rapidfuzz import fuzz

from glossator.indexes.books.lines import TIE, plain, unmarked, without_subscripts
from glossator.indexes.spelling import letters_only

_LABEL = regex.compile(r"(?<![\p{L}\p{M}])(?:\p{Lu}{2,}|[123]\.?(?:\p{Lu}|sg|pl|du))|(?<=[-=.:])\p{Lu}(?!\p{Ll})")
_INNER_BOUNDARY = regex.compile(r"(?<=\w)[-=](?=\w)")
_COMPOUND_GLOSS = regex.compile(r"\w[.:]\p{L}")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}∅]")
_NULL = regex.compile(r"[-=][∅Øø0](?![\p{L}\p{M}\p{N}])|(?<![\p{L}\p{M}\p{N}])[∅Ø](?:[-=]|(?!\p{L}))|∅")
_CONSTITUENT = regex.compile(r"(?<=\])[\p{Lu}\d]{1,4}\b|[\[\]{}⟦⟧]")
_BOUNDARY = regex.compile(r"[-‐‑=~<>⟨⟩]|_+")
_OPTIONAL = regex.compile(r"\(\*[^()]*\)|\*\(([^()]*)\)")
_JUDGEMENT = regex.compile(r"^[(\[/ ]*(?:[#%]|\?+(?! ?\)))|[*∗]")
_SLASHED = regex.compile(r"^/(.*)/$")
_LOOSE_PUNCTUATION = regex.compile(r" (?=[,.;](?: |$))")
_ALIKE = 62


def labels_in(text: str) -> int:
    """How many grammatical labels, such as NEG or 3sg, the line has."""
    return len(_LABEL.findall(unmarked(without_subscripts(text))))


def is_glossed_by(morphemes: str, gloss: str) -> bool:
    """Whether the second line shows by its own shape that it glosses the first."""
    words, glosses = _columns(morphemes, spoken=True), _columns(gloss, spoken=True)
    if not words or len(words) != len(glosses):
        return False
    signs = max(labels_in(gloss) - labels_in(morphemes), 0) + sum(bool(_COMPOUND_GLOSS.search(g)) for g in glosses)
    boundaries = [len(_INNER_BOUNDARY.findall(word)) for word in words]
    if boundaries == [len(_INNER_BOUNDARY.findall(word)) for word in glosses]:
        signs += sum(boundaries)
    return signs > 0 and signs * 5 >= len(words)


def may_be_glossed_by(morphemes: str, gloss: str) -> bool:
    """The looser test, for lines that are known to stand in an example."""
    words, glosses = _columns(morphemes, spoken=True), _columns(gloss, spoken=True)
    if not words or plain(morphemes).endswith(":") or likeness(morphemes, gloss) > 85:
        return False
    if labels_in(gloss) > labels_in(morphemes):
        return abs(len(words) - len(glosses)) <= 1 + len(words) // 4
    return len(words) == len(glosses) and not plain(gloss).endswith((".", "?", "!"))


def likeness(first: str, second: str) -> float:
    return fuzz.ratio(*(letters_only(plain(without_subscripts(text))) for text in (first, second)))


def surface_lines(candidates: list[str], morphemes: str) -> int:
    """How many of the last candidates spell out the morphemes. Those before are titles or prose."""
    scores = {n: likeness(" ".join(candidates[-n:]), morphemes) for n in range(1, len(candidates) + 1)}
    best = max(scores, key=scores.__getitem__, default=0)
    return best if best and scores[best] >= _ALIKE else 0


def is_starred(text: str) -> bool:
    """Whether the line is marked as ungrammatical or doubtful, beyond a bracketed option such as (*ka)."""
    return _JUDGEMENT.search(_OPTIONAL.sub("", plain(text))) is not None


def written(line: str, *, segmented: bool) -> str:
    """The line as a speaker would write it, without the analyst's marks."""
    text = _CONSTITUENT.sub("", _OPTIONAL.sub(r"\1", _SLASHED.sub(r"\1", plain(without_subscripts(line)))))
    if segmented:
        text = _BOUNDARY.sub("", _NULL.sub("", text).replace(" =", "=").replace(" -", "-"))
    return _LOOSE_PUNCTUATION.sub("", plain(text))


def aligned(morphemes: str, gloss: str) -> list[tuple[str, str]]:
    """Each word with its gloss, or nothing where the two lines cannot be matched up."""
    for spoken, tie in (False, TIE), (True, TIE), (True, " "):
        words, glosses = (_columns(line.replace(TIE, tie), spoken) for line in (morphemes, gloss))
        if len(words) == len(glosses):
            return [pair for word, meaning in zip(words, glosses, strict=True) for pair in _untied(word, meaning)]
    return []


def _columns(line: str, spoken: bool) -> list[str]:
    """The line's words; if `spoken`, without those that are only punctuation."""
    words = unmarked(without_subscripts(line)).split()
    return [word for word in words if _ALPHANUMERIC.search(word)] if spoken else words


def _untied(word: str, gloss: str) -> list[tuple[str, str]]:
    words = written(word, segmented=False).strip("/").split()
    glosses = (
        plain(gloss).replace("[", "").replace("]", "").split() if "[" in word or "]" in word else plain(gloss).split()
    )
    if not _ALPHANUMERIC.search(word):
        return []
    if len(words) == len(glosses):
        return list(zip(words, glosses, strict=True))
    return [("_".join(words), ".".join(glosses) or "?")] if words else []
