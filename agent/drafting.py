"""Translators that need no prompt: the pack's own drafter, and sequence-to-sequence models."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.evidence import sentence_evidence, word_evidence
from glossator.prompts.request import Evidence

if TYPE_CHECKING:
    from glossator.neural import Seq2SeqTranslator


def drafts(pack: Pack, side: Side, sources: Sequence[str], neural: Seq2SeqTranslator | None) -> list[str]:
    if neural is not None:
        return neural.translate(sources, pack.name(side), pack.name(side.other))
    fixed = {key: lesson.on(side.other) for key, lesson in pack.memory.recall(side).words.items()}
    return [_own_translation(pack, side, text, fixed) or pack.drafter.draft(text, side, fixed) for text in sources]


def _own_translation(pack: Pack, side: Side, source: str, fixed: dict[str, str]) -> str:
    """The pack's translation of this very sentence, unless a word that was added since has a say in it."""
    if fixed and any(f.how in ("term", "added") for r in pack.lookup.words(source, side) for f in r.entries):
        return ""
    spelling = pack.spellings[side]
    same = (s for s in pack.corpus.same_as(source, side) if spelling.keys(s.on(side)) == spelling.keys(source))
    return next((s.on(side.other) for s in same if ("?" in s.on(side)) == ("?" in source)), "")


def draft_evidence(pack: Pack, side: Side, source: str) -> tuple[Evidence, ...]:
    """What the pack says about each word, for a reader to check a draft against."""
    same = [sentence_evidence(sentence, side) for sentence in pack.corpus.same_as(source, side)[:1]]
    words = (evidence for report in pack.lookup.words(source, side) for evidence in word_evidence(report, side))
    return tuple(dict.fromkeys([*same, *words]))
