"""A dictionary as pairs of plain phrases: "eat" and "consume" from "to eat; to consume (of food)"."""

from collections.abc import Iterable, Iterator

import regex

from glossator.indexes.records import Entry

Pair = tuple[str, str, float]
"""A phrase of the language, its translation, and how many uses in a sentence it is worth."""

_ENTRY_WEIGHT = 0.5
_ASIDE = regex.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ALTERNATIVE = regex.compile(r"[;,/:]|\.\s")
_JOINER = regex.compile(r"[._\s]+")
_LABEL = regex.compile(r"\d*\p{Lu}{2,}[\p{Lu}\d]*|\d\p{L}+")
_PUNCTUATION = " ?!¿¡…'\"‘’“”"
_CITATION_WORDS = regex.compile(r"^(?:to be|to|be|an?|the) (?=\S)")


def plain_glosses(gloss: str) -> list[str]:
    """The translations that a gloss offers, without asides, grammatical labels or the "to" of an infinitive."""
    found = []
    for alternative in _ALTERNATIVE.split(_ASIDE.sub(" ", gloss)):
        words = [word for word in _JOINER.split(alternative) if word and not _LABEL.fullmatch(word)]
        found.append(_CITATION_WORDS.sub("", " ".join(words).strip(_PUNCTUATION)))
    return list(dict.fromkeys(filter(None, found)))


def entry_pairs(entries: Iterable[Entry]) -> Iterator[Pair]:
    """Each form with each of its translations, weighted so that headwords and first senses come first."""
    for entry in entries:
        glosses = [plain for sense in entry.senses for plain in plain_glosses(sense.gloss)]
        for place, form in enumerate((entry.headword, *entry.variants)):
            if form.strip("-=") == form:
                for rank, gloss in enumerate(dict.fromkeys(glosses)):
                    yield form, gloss, _ENTRY_WEIGHT / ((1 + rank / 2) * (2 if place else 1))
