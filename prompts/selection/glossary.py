"""What each word's analyses, entries and induced translations are worth, with nothing said twice."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from glossator.indexes.lookup import Found, How, WordReport
from glossator.indexes.records import Sense, Side
from glossator.indexes.spelling import Spelling, fold
from glossator.prompts.basket import Offer, Query
from glossator.prompts.evidence import analysis_evidence, borrowed_evidence, found_evidence, induced_evidence
from glossator.prompts.request import Evidence

# Evidence for a word, and the share of the word's weight that it is worth.
Reading = tuple[Evidence, float]

_FIT: dict[How, float] = {
    "exact": 1,
    "lemma": 0.9,
    "stem": 0.8,
    "glossed": 0.8,
    "mention": 0.3,
    "look-alike": 0.3,
    "affix": 0.1,
}
_GLOSSED_ANALYSIS = 1.5
_BARE_ANALYSIS = 0.1
_INDUCED = 4.0
_BORROWED = 0.4
# Each further reading of a word is worth this share of the one before.
_NEXT = 0.5
_MOST_RIVALS = 5
_MOST_MEANINGS = 6
_MOST_MEANINGS_FROM_PIVOT = 2
_LONGEST_LABEL = 3
_COMMONEST_ZIPF = 8
_MEANING_BREAK = re.compile(r"[;,](?![^()]*\))")


def glossary_offers(query: Query) -> Iterator[Offer]:
    target = query.pack.spellings[query.side.other]
    for report, places in query.words:
        weight = query.weight(report.key)
        said: set[str] = set()
        readings = [*_analyses(report), *_entries(report, query.side)]
        for evidence, share in sorted(_entries_for_bare_glosses(readings, target), key=lambda reading: -reading[1]):
            if not (words := set(target.keys(evidence.target))) <= said:
                yield Offer.of(evidence, weight * share, places)
                said |= words
        if induced := tuple(word for word in report.induced if target.fold(word.word) not in said):
            share = _INDUCED * induced[0].probability ** 0.5
            yield Offer.of(induced_evidence(induced, report.word), weight * share, places)
        for evidence in borrowed_evidence(report):
            if not said.issuperset(target.keys(evidence.target)):
                yield Offer.of(evidence, weight * (_BORROWED if report.has_evidence else _INDUCED), places)


def _analyses(report: WordReport) -> Iterator[Reading]:
    for rank, analysis in enumerate(analysis for analysis in report.analyses if analysis.basis != "headword"):
        has_gloss = any(morpheme.gloss for morpheme in analysis.morphemes)
        if has_gloss or len(analysis.morphemes) > 1:
            share = _GLOSSED_ANALYSIS if has_gloss else _BARE_ANALYSIS
            yield analysis_evidence(analysis, report.word), share * _NEXT**rank


def _entries(report: WordReport, side: Side) -> Iterator[Reading]:
    rivals: Counter[str] = Counter()
    # An interlinear gloss already says what each affix does here; their entries would list every other use.
    glossed = {part.form for best in report.analyses[:1] for part in best.morphemes if part.gloss and not part.is_stem}
    for found in report.entries:
        if found.how not in _FIT or (found.how == "affix" and fold(found.entry.headword).strip("-=") in glossed):
            continue
        # From the language, each morpheme needs its own entry, and only homonyms are rivals.
        rival = found.entry.headword if side is Side.LANGUAGE else ""
        rarity = 1.25 - found.zipf / _COMMONEST_ZIPF / 2
        if rivals[rival] < _MOST_RIVALS:
            share = _FIT[found.how] * _NEXT ** (rivals[rival] + found.entry.model_made) * rarity
            yield _shortened(found, report, side), share
        rivals[rival] += 1


def _entries_for_bare_glosses(readings: list[Reading], target: Spelling) -> Iterator[Reading]:
    """An entry that says all that an analysis does takes its place, as it has the other senses and an origin."""
    entries = [(evidence, set(target.keys(evidence.target))) for evidence, _ in readings if evidence.kind == "entry"]
    for evidence, share in readings:
        words = set(target.keys(evidence.target))
        fuller = (entry for entry, meanings in entries if evidence.kind == "analysis" and words <= meanings)
        yield next(fuller, evidence), share


def _shortened(found: Found, report: WordReport, side: Side) -> Evidence:
    """An entry with each meaning once; from the pivot, with those first that have the word in them."""
    parts = (part.strip() for sense in found.entry.senses for part in _MEANING_BREAK.split(sense.gloss))
    meanings = list({part.lower().removeprefix("to "): part for part in parts if part}.values())
    labels = (sense.part_of_speech for sense in found.entry.senses)
    label = next((label for label in labels if side is Side.PIVOT or len(label) <= _LONGEST_LABEL), "")
    if side is Side.PIVOT:
        meanings.sort(key=lambda meaning: not any(key in fold(meaning) for key in (report.key, *report.parts)))
    kept = ", ".join(meanings[: _MOST_MEANINGS if side is Side.LANGUAGE else _MOST_MEANINGS_FROM_PIVOT])
    return found_evidence(replace(found, entry=replace(found.entry, senses=(Sense(kept, label),))), side, report.word)
