"""What the pack knows, laid out for a person."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from wcwidth import wcswidth

from glossator.indexes.corpus import part_term
from glossator.indexes.dictionary import meanings
from glossator.indexes.lookup import WordReport
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.prompts.evidence import (
    analysis_evidence,
    borrowed_evidence,
    found_evidence,
    induced_evidence,
    passage_evidence,
    sentence_evidence,
)
from glossator.prompts.request import Evidence
from glossator.prompts.selection.passages import bearing_on

_MOST_ENTRIES, _MOST_EXAMPLES, _MOST_PASSAGES = 12, 3, 2
_BRIEF_ENTRIES = 3
_EXAMPLES_COMPARED = 500


def word_details(pack: Pack, side: Side, report: WordReport, brief: bool = False) -> list[Evidence]:
    """A word's analyses, entries and induced translations; unless `brief`, also its examples and passages."""
    details = [analysis_evidence(analysis, report.word) for analysis in report.analyses]
    entries = report.entries[: _BRIEF_ENTRIES if brief else _MOST_ENTRIES]
    details += [found_evidence(found, side, report.word) for found in entries]
    details += [induced_evidence(report.induced, report.word)] if report.induced else borrowed_evidence(report)
    if not brief:
        details += [sentence_evidence(s, side, report.word, gloss_line=True) for s in _examples(pack, side, report)]
        details += [passage_evidence(passage) for passage, _ in bearing_on(pack, side, [report], _MOST_PASSAGES)]
    return [evidence for evidence in dict.fromkeys(details) if evidence.target]


def _examples(pack: Pack, side: Side, report: WordReport) -> list[Sentence]:
    """Approved sentences, then the shortest with the word, then those with its rarest part."""
    corpus = pack.corpus
    found = [lesson.as_sentence() for lesson in pack.memory.recall(side).sentences_with(report.key)[:_MOST_EXAMPLES]]
    rarest = sorted(map(part_term, report.parts), key=lambda term: -corpus.rarity(term, side))[:1]
    for term in (report.key, *rarest):
        numbers = corpus.containing(term, side)[:_EXAMPLES_COMPARED].tolist()
        found += [corpus[number] for number in sorted(numbers, key=corpus.sizes.__getitem__)[:_MOST_EXAMPLES]]
    return list(dict.fromkeys(found))[:_MOST_EXAMPLES]


def distinct(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """Each piece once, however many words it was found for."""
    return tuple(dict.fromkeys(replace(each, word="") for each in evidence))


def gloss_column(report: WordReport) -> tuple[str, str, str]:
    """A word, its morphemes and its gloss. A guess ends in `?`, and an induced meaning starts with `~`."""
    best = report.analyses[0] if report.analyses else None
    taught = [found for found in report.entries if found.how in ("term", "added")]
    if best and not taught and any(morpheme.gloss for morpheme in best.morphemes):
        return report.word, best.segmented, best.gloss + "?" * (best.basis == "guess")
    listed = (meaning for found in report.entries if found.how != "affix" for meaning in meanings(found.entry))
    gloss = next(listed, f"~{report.induced[0].word}" if report.induced else "?")
    return report.word, best.segmented if best else report.key, gloss.replace(" ", ".")


def interlinear(reports: Sequence[WordReport], width: int = 100) -> str:
    """Words over morphemes over glosses, aligned as a terminal shows them, where combining marks take no room."""
    blocks: list[list[str]] = []
    used = width
    for column in (gloss_column(report) for report in reports if not report.is_phrase):
        size = max(map(wcswidth, column)) + 2
        if used + size > width:
            blocks.append(["", "", ""])
            used = 0
        blocks[-1] = [row + cell + " " * (size - wcswidth(cell)) for row, cell in zip(blocks[-1], column, strict=True)]
        used += size
    return "\n\n".join("\n".join(row.rstrip() for row in block) for block in blocks)
