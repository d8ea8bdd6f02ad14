"""Drafting a line: cut it into pieces, look up their phrases, search for the best path, and tidy the result."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

import numpy as np
import orjson

from glossator.indexes.drafter.context import Context
from glossator.indexes.drafter.fluency import Fluency
from glossator.indexes.drafter.ordering import Ordering
from glossator.indexes.drafter.phrases import Option, PhraseTable
from glossator.indexes.drafter.pieces import Piece, PieceCutter
from glossator.indexes.drafter.search import Lattice, Span, best_path
from glossator.indexes.drafter.tokens import is_copied, is_mark, token_key, tokenise
from glossator.indexes.drafter.typography import Habits, finish
from glossator.indexes.drafter.units import units_of
from glossator.indexes.drafter.vocabulary import Vocabulary
from glossator.indexes.morphology import Analyser
from glossator.indexes.records import Side
from glossator.indexes.spelling import Spellings

_LONGEST_SEARCH = 200
_LINE_END = units_of("", None)[0].general
_COPY_SCORE, _LOST_AFFIX_SCORE, _LOST_STEM_SCORE = -3.0, -1.0, -15.0


class Drafter:
    """Reads what `train_drafter` wrote, and drafts either way. Threads may share it."""

    def __init__(self, folder: Path, spellings: Spellings, analyser: Analyser) -> None:
        self._directions = {
            Side.LANGUAGE: _Direction(folder, Side.LANGUAGE, spellings, analyser),
            Side.PIVOT: _Direction(folder, Side.PIVOT, spellings, None),
        }

    def draft(self, text: str, source: Side, fixed: Mapping[str, str] = MappingProxyType({})) -> str:
        """`fixed` maps folded words, or several joined by spaces, to the translations that they must be given."""
        return self._directions[source].draft(text, fixed)


class _Direction:
    def __init__(self, folder: Path, side: Side, spellings: Spellings, analyser: Analyser | None) -> None:
        source, target = folder / side, folder / side.other
        self._spelling, self._target_spelling = spellings[side], spellings[side.other]
        self._phrases = PhraseTable(source / "phrases")
        self._cutter = PieceCutter(self._spelling, analyser, Vocabulary(source / "words"), self._phrases)
        self._context = Context(source / "context")
        self._ordering = Ordering(source / "ordering.npy")
        self._words = Vocabulary(target / "words")
        self._fluency = Fluency(target / "fluency")
        self._habits = [Habits(**orjson.loads((own / "habits.json").read_bytes())) for own in (source, target)]
        self._growth = self._habits[1].characters / max(1, self._habits[0].characters)

    def draft(self, text: str, fixed: Mapping[str, str]) -> str:
        tokens = tokenise(text, self._spelling)
        pieces = self._cutter.cut(tokens, fixed)
        options: list[Option] = []
        for start in range(0, len(pieces), _LONGEST_SEARCH):
            lattice = self._lattice(pieces[start : start + _LONGEST_SEARCH])
            options += best_path(lattice, self._fluency.of_pair, steered=self._growth > 0)
        draft = self._written(options)
        # A line of nothing but words that are usually left out is better copied than lost.
        return finish(tokens, tokens if all(map(is_mark, draft)) else draft, *self._habits)

    def _lattice(self, pieces: Sequence[Piece]) -> Lattice:
        units = np.array([_LINE_END, *(piece.unit.general for piece in pieces), _LINE_END], np.uint64)
        known = self._phrases.spans([piece.unit for piece in pieces])
        found = [(start, length, own) for start, length, own in known if _may_join(pieces[start : start + length])]
        spans = [{1: [(option.score, option)]} for option in map(self._fallback, pieces)]
        for (start, length, _), choices in zip(found, self._context.rescore(units, found), strict=True):
            spans[start][length] = choices
        return Lattice(
            spans=[[Span(*span) for span in own.items()] for own in spans],
            regrets=self._ordering.regrets(units),
            sizes=[piece.size * (1 if piece.text else self._growth) for piece in pieces],
            walls=[is_mark(piece.text) or is_copied(piece.text) for piece in pieces],
        )

    def _fallback(self, piece: Piece) -> Option:
        """Text is copied, and a morpheme with no translation of its own is left out."""
        if not piece.text:
            return Option(_LOST_STEM_SCORE if piece.unit.is_stem else _LOST_AFFIX_SCORE, 0.0, 0, (), 0)
        word = self._words.number(token_key(piece.text, self._target_spelling)) or self._fluency.unknown
        return Option(_COPY_SCORE, 0.0, int(piece.size), (word,), word, piece.text)

    def _written(self, options: Sequence[Option]) -> list[str]:
        """The options' tokens. A comma or hyphen that a phrase brought with it may only stand between words."""
        tokens: list[tuple[str, bool]] = []
        for option in options:
            own = [option.text] if option.text else map(self._words.written, filter(None, option.words))
            tokens += [(token, is_mark(token) and not option.text) for token in own]
        is_word = [False, *(not is_mark(token) for token, _ in tokens), False]
        return [token for n, (token, brought) in enumerate(tokens) if not brought or (is_word[n] and is_word[n + 2])]


def _may_join(pieces: Sequence[Piece]) -> bool:
    """A word with no translation of its own may still be part of a phrase that has one."""
    return not any(piece.is_final for piece in pieces) and (len(pieces) > 1 or not pieces[0].text)
