"""The selection of Back to School and of post-correction: the closest entries and sentences for every word."""

from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.basket import Basket, Query
from glossator.prompts.evidence import entry_evidence, sentence_evidence
from glossator.prompts.methods import Method
from glossator.prompts.request import Evidence
from glossator.prompts.selection.passages import add_passages

# Hus and Anastasopoulos (2024), section 4: smaller dictionaries are left out of the prompt.
_SMALLEST_DICTIONARY = 100


def closest_entries(pack: Pack, side: Side, word: str, method: Method) -> list[Evidence]:
    return [entry_evidence(e, side, word) for e in pack.dictionary.closest(word, side, method.matches, method.match)]


def closest_sentences(pack: Pack, side: Side, word: str, method: Method) -> list[Evidence]:
    return [sentence_evidence(s, side, word) for s in pack.corpus.closest(word, side, method.matches, method.match)]


def select(query: Query, basket: Basket) -> None:
    parts = query.method.variant.split("+")
    searches = [closest_entries] * ("W" in parts and len(query.pack.dictionary) >= _SMALLEST_DICTIONARY)
    for search in searches + [closest_sentences] * ("S" in parts):
        for report, places in query.words:
            for evidence in () if report.is_phrase else search(query.pack, query.side, report.word, query.method):
                basket.add(evidence, places)
    add_passages(query, basket)
