"""What each word's analyses, entries and induced translations are worth."""

from collections.abc import Iterator

from glossator.indexes.lookup import How, WordReport
from glossator.indexes.records import Side
from glossator.prompts.basket import Offer, Query
from glossator.prompts.evidence import analysis_evidence, found_evidence, induced_evidence
from glossator.prompts.request import Evidence

_FIT: dict[How, float] = {
    "exact": 1,
    "lemma": 0.9,
    "stem": 0.8,
    "glossed": 0.8,
    "mention": 0.3,
    "look-alike": 0.3,
    "affix": 0.15,
}
# Each further entry for a word is worth this share of the one before.
_NEXT_ENTRY = 0.4
_MOST_ENTRIES = 6
_COMMONEST_ZIPF = 8


def glossary_offers(query: Query) -> Iterator[Offer]:
    for report, places in query.words:
        weight = query.weight(report.key)
        for evidence, share in _explanations(query, report):
            yield Offer.of(evidence, weight * share, places)


def _explanations(query: Query, report: WordReport) -> Iterator[tuple[Evidence, float]]:
    has_headword = any(found.how == "exact" for found in report.entries)
    for rank, analysis in enumerate(report.analyses):
        has_gloss = any(morpheme.gloss for morpheme in analysis.morphemes)
        repeats_entry = has_headword and len(analysis.morphemes) == 1 and analysis.basis != "attested"
        if not repeats_entry and (has_gloss or len(analysis.morphemes) > 1):
            yield analysis_evidence(analysis, report.word), (1.2 if has_gloss else 0.1) / (1 + 3 * rank)
    if report.induced:
        yield induced_evidence(report.induced, report.word), 0.4 + report.induced[0].probability / 2
    seen: dict[str, int] = {}
    for found in report.entries:
        if found.how in _FIT:
            # From the language, a word's morphemes each need their own entry; only homonyms compete.
            rival = found.entry.headword if query.side is Side.LANGUAGE else ""
            rank = seen[rival] = seen.get(rival, -1) + 1
            rarity = 1.25 - found.zipf / _COMMONEST_ZIPF / 2
            share = _FIT[found.how] * _NEXT_ENTRY**rank * rarity * (0.5 if found.entry.model_made else 1)
            if rank < _MOST_ENTRIES:
                yield found_evidence(found, query.side, report.word), share
