"""The lines above an example's translation: which is the gloss, which the morphemes, and what a speaker would write."""

import regex
from rapidfuzz import fuzz

from glossator.indexes.books.lines import TIE, plain, unmarked, without_subscripts
from glossator.indexes.books.translations import opens_quote, unquoted
from glossator.indexes.spelling import letters_only

_LABEL = regex.compile(r"(?<![\p{L}\p{M}])(?:\p{Lu}{2,}|[123]\.?(?:\p{Lu}|sg|pl|du))|(?<=[-=.:])\p{Lu}(?!\p{Ll})")
_INNER_BOUNDARY = regex.compile(r"(?<=\w)[-=](?=\w)")
_COMPOUND_GLOSS = regex.compile(r"\w[.:]\p{L}")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}∅]")
_NULL = regex.compile(r"[-=][∅Øø0](?![\p{L}\p{M}\p{N}])|(?<![\p{L}\p{M}\p{N}])[∅Ø](?:[-=]|(?!\p{L}))|∅")
_CONSTITUENT = regex.compile(r"(?<=\])[\p{Lu}\d]{1,4}\b|[\[\]{}⟦⟧†]")
_BOUNDARY = regex.compile(r" [-=](?=\S)|(?<=\S)[-=] |[-‐‑=~∼<>⟨⟩]|_+")
_OPTIONAL = regex.compile(r"\( ?[*=][^()]*\)|\*\(([^()]*)\)")
_JUDGEMENT = regex.compile(r"^[(\[/ ]*(?:[#%]|\?+(?! ?\)))|[*∗]")
_SLASHED = regex.compile(r"^/(.*)/$")
_LOOSE_PUNCTUATION = regex.compile(r" (?=[,.;](?: |$))")
_TAG = regex.compile(r"(?: (?:\p{Lu}{2,},?|\([^()]*\)|\[[^\[\]]*\]))+$|(?<=[.?!]”?) \p{L}{1,4}$")
_ALIKE = 62


def labels_in(text: str) -> int:
    """How many grammatical labels, such as NEG or 3sg, the line has."""
    return len(_LABEL.findall(unmarked(without_subscripts(text))))


def is_glossed_by(morphemes: str, gloss: str) -> bool:
    """Whether the second line shows by its own shape that it glosses the first."""
    words, glosses = _columns(morphemes, spoken=True), _columns(gloss, spoken=True)
    if not words or len(words) != len(glosses) or _cannot_gloss(morphemes, gloss):
        return False
    signs = max(labels_in(gloss) - labels_in(morphemes), 0) + sum(bool(_COMPOUND_GLOSS.search(g)) for g in glosses)
    boundaries = [len(_INNER_BOUNDARY.findall(word)) for word in words]
    if boundaries == [len(_INNER_BOUNDARY.findall(word)) for word in glosses]:
        signs += sum(boundaries)
    return signs > 0 and signs * 5 >= len(words)


def may_be_glossed_by(morphemes: str, gloss: str) -> bool:
    """The looser test, for lines that are known to stand in an example."""
    words, glosses = _columns(morphemes, spoken=True), _columns(gloss, spoken=True)
    if not words or plain(morphemes).endswith(":") or _cannot_gloss(morphemes, gloss):
        return False
    if labels_in(gloss) > labels_in(morphemes):
        return abs(len(words) - len(glosses)) <= 1 + len(words) // 4 + gloss.count("=")
    return len(words) == len(glosses) and not plain(gloss).endswith((".", "?", "!"))


def _cannot_gloss(morphemes: str, gloss: str) -> bool:
    is_repeat = not labels_in(gloss) and likeness(morphemes, gloss) > 85
    return is_repeat or plain(morphemes).isupper() or "‘" in gloss or opens_quote(gloss)


def roles(tiers: list[str]) -> tuple[int, int]:
    """Which of some aligned lines are the morphemes and the gloss. Others give the surface, or notes on syntax."""
    gloss = max(reversed(range(1, len(tiers))), key=lambda n: labels_in(tiers[n]) - plain(tiers[n]).isupper())
    spoken = [n for n in range(gloss) if not plain(tiers[n]).isupper()] or [0]
    return max(n for n in spoken if n == spoken[0] or likeness(tiers[n], tiers[spoken[0]]) > 50), gloss


def likeness(first: str, second: str) -> float:
    return fuzz.ratio(*(letters_only(plain(without_subscripts(text))) for text in (first, second)))


def surface_lines(candidates: list[str], morphemes: str) -> int:
    """How many of the last candidates spell out the morphemes. Those before are titles or prose."""
    scores = {n: likeness(" ".join(candidates[-n:]), morphemes) for n in range(1, len(candidates) + 1)}
    best = max(scores, key=scores.__getitem__, default=0)
    return best if best and scores[best] >= _ALIKE else 0


def spoken_text(surface: list[str], morphemes: list[str]) -> str:
    """The surface line, less any dialect or source tag at its end, or else the morphemes run together."""
    text = plain(" ".join(surface or morphemes))
    tag = _TAG.search(text) if surface and morphemes else None
    if tag and likeness(tag[0].split()[-1], plain(morphemes[-1]).rpartition(" ")[2]) < _ALIKE:
        surface = [plain(without_subscripts(" ".join(surface))).removesuffix(tag[0])]
    return unquoted(written(" ".join(surface or morphemes), segmented=not surface))


def is_starred(text: str) -> bool:
    """Whether the line is marked as ungrammatical or doubtful, beyond a bracketed option such as (*ka)."""
    return _JUDGEMENT.search(_OPTIONAL.sub("", plain(text))) is not None


def written(line: str, *, segmented: bool) -> str:
    """The line as a speaker would write it, without the analyst's marks."""
    text = _CONSTITUENT.sub("", _OPTIONAL.sub(r"\1", _SLASHED.sub(r"\1", plain(without_subscripts(line)))))
    if segmented:
        text = _BOUNDARY.sub("", _NULL.sub("", text))
    return _LOOSE_PUNCTUATION.sub("", plain(text))


def aligned(morphemes: str, gloss: str) -> list[tuple[str, str]]:
    """Each word with its gloss, or nothing where the two lines cannot be matched up."""
    morphemes = _OPTIONAL.sub(r"\1", morphemes)
    # One line may write a clitic apart where the other joins it.
    for spoken, tie, clitic in (False, TIE, "="), (True, TIE, "="), (True, " ", "="), (True, " ", " ="):
        words, glosses = (_columns(line.replace(TIE, tie).replace("=", clitic), spoken) for line in (morphemes, gloss))
        if len(words) == len(glosses):
            return [pair for word, meaning in zip(words, glosses, strict=True) for pair in _untied(word, meaning)]
    return []


def _columns(line: str, spoken: bool) -> list[str]:
    """The line's words; if `spoken`, without those that are only punctuation."""
    words = unmarked(without_subscripts(line)).split()
    return [word for word in words if _ALPHANUMERIC.search(word)] if spoken else words


def _untied(word: str, gloss: str) -> list[tuple[str, str]]:
    if not _ALPHANUMERIC.search(word):
        return []
    words = written(word, segmented=False).strip("/").split()
    glosses = plain(_CONSTITUENT.sub("", gloss) if "[" in word or "]" in word else gloss).split()
    if len(words) == len(glosses):
        return list(zip(words, glosses, strict=True))
    return [("_".join(words), ".".join(glosses) or "?")] if words else []
