"""Read a pack's sources into one set of records."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from glossator.indexes.records import Contents, Sentence
from glossator.indexes.settings import Settings
from glossator.indexes.sources import Hints, Source
from glossator.indexes.spelling import Spelling

_HINTING_SENTENCES = 5000


def sentences_first(sources: Iterable[Source]) -> list[Source]:
    """The order of reading: the sentences' words tell which of a dictionary's writing systems to take."""
    return sorted(sources, key=lambda source: source.role != "sentences")


def hints_from(settings: Settings, read_so_far: Sequence[Contents]) -> Hints:
    spelling = Spelling(word_characters=settings.word_characters)
    sample = (sentence for contents in read_so_far for sentence in contents.sentences[:_HINTING_SENTENCES])
    words = frozenset(key for sentence in sample for key in spelling.keys(sentence.text))
    return Hints(settings.language, settings.pivot, words)


def merged(parts: Sequence[Contents]) -> Contents:
    """All the records, with a sentence that stands in several places kept once, and with its gloss."""
    sentences: dict[tuple[str, str], Sentence] = {}
    for sentence in (sentence for part in parts for sentence in part.sentences):
        first = sentences.setdefault(key := (sentence.text, sentence.translation), sentence)
        if sentence.gloss and not first.gloss:
            sentences[key] = replace(first, morphemes=sentence.morphemes, gloss=sentence.gloss)
    return Contents(
        [entry for part in parts for entry in part.entries],
        list(sentences.values()),
        [passage for part in parts for passage in part.passages],
        {label: meaning for part in parts for label, meaning in part.abbreviations.items()},
    )
