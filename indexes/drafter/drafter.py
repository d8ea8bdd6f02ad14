"""Drafting a line."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import nlargest
from math import log
from pathlib import Path
from types import MappingProxyType

from glossator.indexes.drafter.fluency import Fluency
from glossator.indexes.drafter.lookalikes import Lookalikes
from glossator.indexes.drafter.phrases import LONGEST_SOURCE
from glossator.indexes.drafter.rows import Rows, sequence_key
from glossator.indexes.drafter.tokens import detokenise, is_copied, is_mark, tokenise
from glossator.indexes.drafter.units import units_of
from glossator.indexes.records import Side
from glossator.indexes.spelling import Spellings
from glossator.indexes.table import Table

W = dict(
    p=1.0,
    fwd=0.2,
    bwd=0.4,
    lm=0.5,
    phrase=0.0,
    word=1.0,
    steer=1.0,
    alpha=2.0,
    beta=1.0,
    empty=0.0,
    ratio=1.0,
    char=0.1,
    beam=6,
    opts=6,
)


class Drafter:
    """Drafts translations either way. Threads may share it."""

    def __init__(self, folder: Path, spellings: Spellings, analyser: object) -> None:
        self._directions = {side: _Direction(folder, side, spellings) for side in Side}

    def draft(self, text: str, source: Side, fixed: Mapping[str, str] = MappingProxyType({})) -> str:
        """`fixed` maps folded words or phrases to the translations that they must be given."""
        return self._directions[source].draft(text, fixed)


class _Direction:
    def __init__(self, folder, side, spellings):
        self.spelling = spellings[side]
        self.phrases = Rows(folder / f"{side}-phrases")
        self.fluency = Fluency(folder / f"{side.other}-fluency")
        self.lookalikes = Lookalikes(folder / f"{side}-lookalikes")
        self.known, self.words = (Table(folder / f"{own}-words.sqlite") for own in (side, side.other))
        self.ratio = self.words.get("characters") / max(1, self.known.get("characters"))
        self.options = lru_cache(30_000)(self._options)
        self.units = lru_cache(30_000)(self._units)

    def _units(self, key, capital):
        units = units_of(key)
        if self.phrases.under(sequence_key([units[0].exact])):
            return units
        if capital:
            return None
        near = self.lookalikes.nearest(key)
        if near is not None:
            return units_of(self.spelling.fold(self.known.get(near).strip()))
        return units if self.phrases.under(sequence_key([units[0].general])) else None

    def _options(self, units):
        general = self.phrases.under(sequence_key(unit.general for unit in units))
        if not general:
            return []
        exact = self.phrases.under(sequence_key(unit.exact for unit in units))
        total = (exact[0][2] if exact else 0) + W["alpha"]
        found = {}
        for rows, share in ((general, W["alpha"] / (general[0][2] + W["beta"])), (exact, 1)):
            for words, count, _, forward, backward in rows:
                words = tuple(filter(None, words.tolist()))
                found[words] = (found.get(words, (0,))[0] + share * count / total, forward, backward)
        options = []
        for words, (p, forward, backward) in found.items():
            tokens = [self.words.get(word) for word in words]
            size = sum(len(token.strip()) for token in tokens)
            score = (
                W["p"] * log(p)
                + W["fwd"] * forward
                + W["bwd"] * backward
                + W["phrase"]
                + W["word"] * len(words)
                + W["char"] * size
            )
            score += W["lm"] * sum(map(self.fluency.score, words, words[1:])) + W["empty"] * (not words)
            if words or self.ratio:
                options.append((score, words, tokens, size))
        return nlargest(
            W["opts"],
            options,
            key=lambda o: o[0] + (W["lm"] * self.fluency.score(self.fluency.unknown, o[1][0]) if o[1] else 0),
        )

    def _verbatim(self, token):
        number = self.words.get(" " + token.strip().lower()) or self.fluency.unknown
        return [(0.0, (number,), [token], len(token.strip()))]

    def draft(self, text, fixed):
        tokens = tokenise(text, self.spelling)
        keys = [self.spelling.fold(token.strip()) for token in tokens]
        slots, lattice, expected = [], [], [0.0]
        n = 0
        while n < len(tokens):
            token = tokens[n]
            end = next((end for end in range(min(n + 8, len(keys)), n, -1) if " ".join(keys[n:end]) in fixed), 0)
            capital = token[0].isupper() and n > 0 and not is_copied(tokens[n - 1])
            units = None if end or is_copied(token) else self.units(keys[n], capital)
            if end:
                token = fixed[" ".join(keys[n:end])]
            for unit in units or [None]:
                slots.append(unit)
                lattice.append([] if unit else [(1, self._verbatim(token))])
                expected.append(
                    expected[-1] + len(token.strip()) * (self.ratio * W["ratio"] / len(units) if unit else 1)
                )
            n = end or n + 1
        for start in range(len(slots)):
            for end in range(start + 1, min(start + LONGEST_SOURCE, len(slots)) + 1):
                if slots[end - 1] is None:
                    break
                if options := self.options(tuple(slots[start:end])):
                    lattice[start].append((end - start, options))
            if not lattice[start]:
                lattice[start].append((1, [(0.0, (), [], 0)]))
        draft = detokenise(self._search(lattice, expected))
        return draft[:1].upper() + draft[1:] if text[:1].isupper() else draft

    def _search(self, lattice, expected):
        stacks = [{} for _ in range(len(lattice) + 1)]
        stacks[0][0] = (0.0, 0.0, 0, 0, None)
        fluency, lm = self.fluency.score, W["lm"]
        steer = W["steer"] / (expected[-1] + 10) if self.ratio else 0
        for start, spans in enumerate(lattice):
            for _, score, size, last, trail in nlargest(W["beam"], stacks[start].values(), key=lambda h: h[0]):
                for length, options in spans:
                    stack, goal = stacks[start + length], expected[start + length]
                    for gain, words, tokens, added in options:
                        total, end = (
                            (score + gain + lm * fluency(last, words[0]), words[-1]) if words else (score + gain, last)
                        )
                        rank = total - steer * (size + added - goal) ** 2
                        if end not in stack or stack[end][0] < rank:
                            stack[end] = (rank, total, size + added, end, (trail, tokens))
        trail = max(stacks[-1].values(), key=lambda h: h[0] + lm * fluency(h[3], 0))[4]
        found = []
        while trail:
            trail, tokens = trail
            found += reversed(tokens)
        return found[::-1]
