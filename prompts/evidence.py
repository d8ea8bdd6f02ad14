"""Records as evidence, turned to the direction of translation."""

from collections.abc import Iterator
from dataclasses import replace

from glossator.indexes.drafter.lexicon import Induced
from glossator.indexes.lookup import Found, WordReport
from glossator.indexes.morphology import Analysis
from glossator.indexes.records import Entry, Passage, Sentence, Side
from glossator.prompts.request import Evidence


def entry_evidence(entry: Entry, side: Side, word: str, caution: str = "") -> Evidence:
    glosses = list(dict.fromkeys(sense.gloss for sense in entry.senses))
    parts_of_speech = dict.fromkeys(sense.part_of_speech for sense in entry.senses)
    note = ", ".join(filter(None, [*parts_of_speech, caution, "model-made" * entry.model_made]))
    if side is Side.LANGUAGE:
        return Evidence("entry", entry.headword, "; ".join(glosses), entry.origin, word, note)
    return Evidence("entry", "; ".join(glosses), entry.headword, entry.origin, word, note)


def found_evidence(found: Found, side: Side, word: str) -> Evidence:
    evidence = entry_evidence(found.entry, side, word, "look-alike" if found.how == "look-alike" else "")
    return replace(evidence, kind="term") if found.how == "term" else evidence


def analysis_evidence(analysis: Analysis, word: str) -> Evidence:
    has_gloss = any(morpheme.gloss for morpheme in analysis.morphemes)
    shown = [analysis.segmented] * (len(analysis.morphemes) > 1) + [analysis.gloss] * has_gloss
    return Evidence("analysis", word, " ".join(shown), word=word, note="guess" if analysis.basis == "guess" else "")


def induced_evidence(induced: tuple[Induced, ...], word: str) -> Evidence:
    return Evidence("induced", word, ", ".join(translation.word for translation in induced), word=word)


def borrowed_evidence(report: WordReport) -> list[Evidence]:
    """For a word with no induced translation, that of its closest relative."""
    lenders = [relative for relative in report.relatives if relative.induced and not report.induced][:1]
    return [replace(induced_evidence(r.induced, report.word), note=f"look-alike {r.key}") for r in lenders]


def sentence_evidence(sentence: Sentence, side: Side, word: str = "", gloss_line: bool = False) -> Evidence:
    note = sentence.gloss if gloss_line else ""
    return Evidence("sentence", sentence.on(side), sentence.on(side.other), sentence.origin, word, note)


def passage_evidence(passage: Passage) -> Evidence:
    return Evidence("passage", passage.origin.section.rpartition(" > ")[2], passage.text, passage.origin)


def word_evidence(report: WordReport, side: Side) -> Iterator[Evidence]:
    """The best of each kind for one word: what an offline draft is explained by."""
    yield from (analysis_evidence(a, report.word) for a in report.analyses[:1] if len(a.morphemes) > 1)
    yield from (found_evidence(found, side, report.word) for found in report.entries[:1])
    if report.induced:
        yield induced_evidence(report.induced, report.word)
    yield from borrowed_evidence(report)
