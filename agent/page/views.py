"""Turns and translations as the page shows them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from glossator.chat.teaching import approval_of
from glossator.chat.turn import Turn, source_of
from glossator.explaining import distinct
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.prompts.request import Evidence
from glossator.translation import Translation

View = dict[str, Any]


def turn_views(pack: Pack, turns: Sequence[Turn]) -> list[View]:
    """An approval shows in place, in the turn that it amends."""
    amended = {(turn.amends, result.line): result for turn in turns for result in turn.results}
    shown = (replace(t, results=tuple(amended.get((t.number, r.line), r) for r in t.results)) for t in turns)
    return [turn_view(pack, turn) for turn in shown if not turn.amends]


def turn_view(pack: Pack, turn: Turn) -> View:
    simple = {name: getattr(turn, name) for name in ("number", "kind", "message", "text", "notes")}
    sentences = [sentence_view(pack, turn.to, result) for result in turn.results]
    return simple | {"sentences": sentences, "evidence": evidence_views(turn.evidence)}


def sentence_view(pack: Pack, to: str, result: Translation) -> View:
    """`lesson` is the number of the approval that this translation has now, if it has one."""
    side, doubts = pack.source_side(to), result.doubts
    lesson = approval_of(pack, to, result)
    simple = {name: getattr(result, name) for name in ("line", "source", "text", "status", "confidence")}
    return simple | {
        "from": pack.name(side),
        "to": pack.name(side.other),
        "lesson": lesson and lesson.number,
        "sourcePieces": _pieces(pack, side, result.source, {*doubts.unknown_words, *doubts.lost}),
        "pieces": _pieces(pack, side.other, result.text, {*doubts.unattested_words, *doubts.unknown_words}),
        "doubts": list(filter(None, [result.cause, *doubts.notes()])),
        "evidence": evidence_views(distinct(result.evidence)),
    }


def evidence_views(evidence: Iterable[Evidence]) -> list[View]:
    return [each.as_json() | {"origin": source_of(each)} for each in evidence]


def _pieces(pack: Pack, side: Side, text: str, doubtful: Collection[str]) -> list[tuple[str, str]]:
    """A text in order, each piece marked as a `word`, a `doubtful` one, or neither."""
    pieces, done = [], 0
    for start, end in pack.spellings[side].spans(text):
        word = text[start:end]
        pieces += [(text[done:start], ""), (word, "doubtful" if word in doubtful else "word")]
        done = end
    return [piece for piece in [*pieces, (text[done:], "")] if piece[0]]
