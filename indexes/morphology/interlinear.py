"""Reading the morpheme and gloss lines of a sentence, word by word."""

from collections.abc import Iterator
from functools import lru_cache

import regex
from rapidfuzz.distance import Indel

from glossator.indexes.morphology.analysis import Morpheme
from glossator.indexes.records import Sentence
from glossator.indexes.spelling import Spelling

_BOUNDARY = regex.compile(r"[-=~‐‑]+")
_HAS_LETTER = regex.compile(r"[\p{L}\p{N}∅]")
_LEXICAL = regex.compile(r"(?<![\p{L}\p{N}])\p{Lu}?[\p{Ll}\p{Lo}]")
_LEAST_RESEMBLANCE = 0.3


def morphemes_of(sentence: Sentence, spelling: Spelling) -> list[Morpheme]:
    """The morphemes of a sentence's interlinear lines, in order; none if it has no such lines."""
    return [morpheme for _, morphemes in glossed_words(sentence, spelling) for morpheme in morphemes]


def glossed_words(sentence: Sentence, spelling: Spelling) -> Iterator[tuple[str, tuple[Morpheme, ...]]]:
    """Each word as the text spells it, with its morphemes."""
    if not (sentence.morphemes or sentence.gloss):
        return
    segmented = _columns(sentence.morphemes or sentence.text, sentence.gloss)
    written = _tokens(sentence.text)
    if len(written) != len(segmented):
        written = [word for word, _ in segmented]
    for token, (word, gloss) in zip(written, segmented, strict=True):
        if morphemes := _morphemes(word, gloss, spelling):
            surface, underlying = unbroken(_bare(token, spelling)), "".join(morpheme.form for morpheme in morphemes)
            # Lines with as many words as each other can still be out of step.
            in_step = Indel.normalized_similarity(surface, underlying) >= _LEAST_RESEMBLANCE
            yield surface if in_step else underlying, morphemes


def unbroken(word: str) -> str:
    """A word without the marks between its morphemes, which some texts write and others do not."""
    return _BOUNDARY.sub("", word)


def _tokens(line: str) -> list[str]:
    return [token for token in line.split() if _HAS_LETTER.search(token)]


def _columns(words: str, glosses: str) -> list[tuple[str, str]]:
    """Pair words with glosses, whether or not punctuation is glossed. If they do not pair, no gloss is trusted."""
    for above, below in ((words.split(), glosses.split()), (_tokens(words), _tokens(glosses))):
        if len(above) == len(below):
            return [(word, gloss) for word, gloss in zip(above, below, strict=True) if _HAS_LETTER.search(word)]
    return [(word, "") for word in _tokens(words)]


def _bare(token: str, spelling: Spelling) -> str:
    return "".join(spelling.keys(token))


@lru_cache(20_000)
def _morphemes(word: str, gloss: str, spelling: Spelling) -> tuple[Morpheme, ...]:
    forms = [_bare(form, spelling) for form in _BOUNDARY.split(word) if form]
    glosses = [part for part in _BOUNDARY.split(gloss) if part] or [""] * len(forms)
    if len(forms) != len(glosses):
        forms, glosses = ["".join(forms)], [".".join(glosses)]
    pairs = [
        (form, gloss.strip("[],;") if _HAS_LETTER.search(gloss) else "")
        for form, gloss in zip(forms, glosses, strict=True)
        if form
    ]
    # Affixes are glossed in capitals. With no other gloss, the stem is the longest unglossed morpheme, or else the
    # first, as in a pronoun with its case.
    fallback = sorted(pairs, key=lambda pair: 0 if pair[1] else -len(pair[0]))
    stems = [pair for pair in pairs if _LEXICAL.search(pair[1])] or fallback[:1]
    return tuple(Morpheme(form, gloss, (form, gloss) in stems) for form, gloss in pairs)
