"""What libraries know about a widely written language: its code, its word frequencies and its lemmas.

They are slow to load, so each is imported only when asked.
"""

from collections.abc import Container
from contextlib import suppress
from functools import cache, lru_cache

from glossator.indexes.spelling import fold


@cache
def language_code(name: str) -> str:
    """The BCP 47 language code for a name in any language, or for a tag; empty if there is none."""
    import langcodes

    # "en" is English, though a language is named En; a capital marks a name.
    if name[:1].islower() and langcodes.tag_is_valid(name):
        return langcodes.Language.get(name).language or ""
    with suppress(LookupError):
        return langcodes.find(name).language or ""
    return ""


@cache
def _frequencies(code: str) -> dict[str, float]:
    import wordfreq

    # Asked for a language that it lacks, wordfreq answers from another one.
    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}


def has_frequencies(code: str) -> bool:
    return bool(_frequencies(code))


def word_frequency(word: str, code: str) -> float:
    """The word's share of running text by wordfreq, or 0 for an unknown word or language."""
    return _frequencies(code).get(fold(word), 0.0)


@lru_cache(100_000)
def lemma(key: str, code: str) -> str:
    """The dictionary form of a folded word; the word itself in a language with no lemmatiser."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return fold(simplemma.lemmatize(key, code)) if key and code in SUPPORTED_LANGUAGES else key


def inflections(lemmas: Container[str], code: str) -> set[str]:
    """Every folded form that the lemmatiser lists for the lemmas."""
    from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY, SUPPORTED_LANGUAGES

    listed = DEFAULT_DICTIONARY_FACTORY.get_dictionary(code) if code in SUPPORTED_LANGUAGES else {}
    return {fold(form) for form, found in listed.items() if found in lemmas}
