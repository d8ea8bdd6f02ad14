"""The four ways to search a pack. Each takes a query in either language."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from glossator.indexes.corpus import part_term
from glossator.indexes.lookup import WordReport
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.prompts.evidence import (
    analysis_evidence,
    entry_evidence,
    found_evidence,
    induced_evidence,
    passage_evidence,
    sentence_evidence,
)
from glossator.prompts.request import Evidence

_MOST_WORDS = 30
_ENTRIES_A_WORD, _SENTENCES, _PASSAGES = 6, 5, 3


def search_dictionary(pack: Pack, query: str) -> list[Evidence]:
    """A short query could be in either language, so it is looked up on each side that has it."""
    found = affix_entries(pack, query)
    likelier = pack.lookup.side_of(query)
    for side in (likelier, likelier.other):
        for report in _reports(pack, query, side):
            if side is likelier or pack.lookup.is_attested(report.key, side):
                found += [found_evidence(item, side, report.word) for item in report.entries[:_ENTRIES_A_WORD]]
                found += [induced_evidence(report.induced, report.word)] if report.induced else []
    return list(dict.fromkeys(found))


def affix_entries(pack: Pack, form: str) -> list[Evidence]:
    """The affixes with a form. A hyphen picks out those that attach on its side, if there are any."""
    fold = pack.spellings[Side.LANGUAGE].fold
    written = fold(form.strip())
    entries = [entry for entry, _, _ in pack.dictionary.under(written.strip("-="), Side.LANGUAGE) if entry.is_affix]
    same = [entry for entry in entries if fold(entry.headword) == written]
    return [entry_evidence(entry, Side.LANGUAGE, form) for entry in same or entries]


def search_sentences(pack: Pack, query: str) -> list[Evidence]:
    """Approved sentences first, then those with most of the query's rare words and parts; of equals, the shortest."""
    side, corpus = pack.lookup.side_of(query), pack.corpus
    approved: defaultdict[Sentence, float] = defaultdict(float)
    scores = np.zeros(len(corpus))
    for report in _reports(pack, query, side):
        for lesson in pack.memory.recall(side).sentences_with(report.key):
            approved[lesson.as_sentence()] += corpus.rarity(report.key, side)
        for term in {report.key, *map(part_term, report.parts or [report.key])}:
            scores[corpus.containing(term, side)] += corpus.rarity(term, side) + 0.01
    best = [corpus[int(number)] for number in np.lexsort((corpus.sizes, -scores))[:_SENTENCES] if scores[number]]
    sentences = [*sorted(approved, key=lambda sentence: -approved[sentence])[:2], *best][:_SENTENCES]
    return [sentence_evidence(sentence, Side.LANGUAGE, gloss_line=True) for sentence in sentences]


def analyse_word(pack: Pack, query: str) -> list[Evidence]:
    found = []
    for report in _reports(pack, query, Side.LANGUAGE):
        found += [analysis_evidence(analysis, report.word) for analysis in report.analyses]
        found += [found_evidence(item, Side.LANGUAGE, report.word) for item in report.entries[:_ENTRIES_A_WORD]]
    return [evidence for evidence in dict.fromkeys(found) if evidence.target]


def search_grammar(pack: Pack, query: str) -> list[Evidence]:
    return [passage_evidence(hit.passage) for hit in pack.grammar.search(query, _PASSAGES)] if query.strip() else []


def _reports(pack: Pack, query: str, side: Side) -> list[WordReport]:
    return pack.lookup.words(" ".join(query.split()[:_MOST_WORDS]), side)


SEARCHES: tuple[Callable[[Pack, str], list[Evidence]], ...] = (
    search_dictionary,
    search_sentences,
    analyse_word,
    search_grammar,
)
