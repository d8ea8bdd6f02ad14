"""What to distrust in a translation, judged from the pack alone."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from glossator.indexes.dictionary import entry_keys
from glossator.indexes.lookup import WordReport
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.indexes.spelling import letters_only
from glossator.translation import Doubts

_NUMBER = re.compile(r"(?<![^\W\d_])\d+(?:[.,\u00a0\u202f]\d+)*")
_SENTENCE_OPENING = re.compile(r"(?:^|[.!?:¿¡\"“«])\W*$")
_STEM = 4


def review(pack: Pack, side: Side, source: str, text: str) -> tuple[Doubts, float]:
    """The doubts about a translation, and the confidence left."""
    reports = pack.lookup.words(source, side)
    words = [report for report in reports if not report.is_phrase]
    target = pack.spellings[side.other]
    keys = target.keys(text)
    written = dict(zip(keys, target.words(text), strict=True))
    names = _names(pack, side, source, words)
    carried = {report.key for report in words} | {key for key in written if key.isdigit()}
    letters = letters_only(target.fold(text))
    echoed = {report.key for report in words if any(stem in letters for stem in _expected(pack, side, report))}
    copied = {r.key for r in words if (r.word in names or r.key.isdigit()) and letters_only(r.key)[:_STEM] in letters}
    lost_names = (name for name, key in names.items() if key not in echoed | copied)
    doubts = Doubts(
        tuple(
            dict.fromkeys(r.word for r in words if not (r.has_evidence or r.key.isdigit() or _in_phrase(r, reports)))
        ),
        tuple(w for key, w in written.items() if key not in carried and not pack.lookup.is_attested(key, side.other)),
        (*lost_names, *_lost_numbers(source, text)),
        _ignored_terms(pack, side, reports, text),
    )
    if not words:
        return doubts, 1.0
    # Long words carry more of the meaning. A name or number that came through is as sure as a word can be.
    sureness = [1 if r.key in copied else 0.8 * _support(r) + 0.2 * (r.key in echoed) for r in words]
    support = fmean(sureness, [len(report.key) for report in words])
    fluency = fmean([len(pack.corpus.containing_both(pair, side.other)) > 0 for pair in pairwise(keys)] or [support])
    novelty = len(doubts.unattested_words) / max(len(written), 1)
    slips = len(doubts.lost) + 2 * len(doubts.ignored_terms)
    return doubts, round((0.85 * support + 0.15 * fluency) * (1 - novelty / 2) * 0.85**slips, 3)


def _in_phrase(word: WordReport, reports: Sequence[WordReport]) -> bool:
    return any(report.is_phrase and word.word in report.word.split() for report in reports)


def _support(report: WordReport) -> float:
    """From 0 to 1: how well the pack pins a word's meaning down."""
    aligned = report.induced[0].probability if report.induced else 0
    listed = any(found.how in ("term", "added", "exact", "lemma") for found in report.entries)
    return 0.85 * aligned + 0.15 * max(listed, report.has_evidence / 2)


def _expected(pack: Pack, side: Side, report: WordReport) -> list[str]:
    """How the translations that the pack offers for a word begin."""
    spelling = pack.spellings[side.other]
    offered = [key for found in report.entries[:2] for key in entry_keys(found.entry, side.other, spelling)]
    offered += [spelling.fold(induced.word) for induced in report.induced]
    return [stem for key in offered if (stem := letters_only(max(key.split(), key=len))[:_STEM])]


def _names(pack: Pack, side: Side, source: str, words: Sequence[WordReport]) -> dict[str, str]:
    """The words with a capital inside a sentence, and their keys."""
    starts = (start for start, _ in pack.spellings[side].spans(source))
    return {
        report.word: report.key
        for report, start in zip(words, starts, strict=True)
        if report.word[:2].istitle() and report.word[1:2].islower()
        if not _SENTENCE_OPENING.search(source[max(start - 8, 0) : start])
    }


def _lost_numbers(source: str, text: str) -> list[str]:
    def digits(number: str) -> str:
        return "".join(str(unicodedata.digit(mark)) for mark in number if mark.isdigit())

    kept = {digits(number) for number in re.findall(r"\d+", text) + _NUMBER.findall(text)}
    return [number for number in dict.fromkeys(_NUMBER.findall(source)) if digits(number) not in kept]


def _ignored_terms(pack: Pack, side: Side, reports: Sequence[WordReport], text: str) -> tuple[str, ...]:
    """A term counts as used if it stands in the text, alone or as the stem or lemma of a word."""
    terms = dict.fromkeys(found.entry for report in reports for found in report.entries if found.how == "term")
    if not terms:
        return ()
    spelling = pack.spellings[side.other]
    output = [report for report in pack.lookup.words(text, side.other) if not report.is_phrase]
    running = f" {' '.join(report.key for report in output)} "
    parts = {part for report in output for part in report.parts}

    def is_used(key: str) -> bool:
        inside = side is Side.PIVOT and len(key) >= _STEM and key in running
        return inside or key in parts or f" {key} " in running or (len(key) >= _STEM and f" {key}" in running)

    ignored = (entry for entry in terms if not any(map(is_used, entry_keys(entry, side.other, spelling))))
    return tuple(entry.senses[0].gloss if side is Side.LANGUAGE else entry.headword for entry in ignored)
