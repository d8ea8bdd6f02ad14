"""Beam search for the best way to translate every unit once, in an order that the target language would use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import inf
from operator import itemgetter
from typing import NamedTuple

from glossator.indexes.drafter.corpus import BOUNDARY
from glossator.indexes.drafter.ordering import REACH
from glossator.indexes.drafter.phrases import Option
from glossator.indexes.drafter.rows import Array

_BEAM = 5
_MARGIN = 3.5
_MOST_REGRET = 2.4
_JUMP_PENALTY = 0.1
_STEERING = 0.5


class Span(NamedTuple):
    """Some source units and their options, best first, each with its score in this context."""

    length: int
    choices: Sequence[tuple[float, Option]]


@dataclass(frozen=True)
class Lattice:
    """For each source unit: the spans that start at it, shortest first; its row of `Ordering.regrets`; how many
    characters it should become; and whether it is a wall, which nothing may cross."""

    spans: Sequence[Sequence[Span]]
    regrets: Array
    sizes: Sequence[float]
    walls: Sequence[bool]


# Plain tuples, because a line makes thousands of them. A set of units is a number with a bit for each.
_Trail = tuple["_Trail", Option] | None
_Partial = tuple[float, float, float, int, int, int, _Trail]
"""Rank, score, characters beyond those expected, units covered, end of the last span, last word, options taken."""
_Move = tuple[int, int, int, float, float, Sequence[tuple[float, Option]]]
"""Start, end, units covered afterwards, gain, characters expected, choices."""


def best_path(lattice: Lattice, fluency: Callable[[int, int], float], steered: bool) -> list[Option]:
    """The chosen options in the target's order. A steered draft is kept near its expected length."""
    count = len(lattice.spans)
    moves = cache(_Mover(lattice).moves)
    steering = steered * _STEERING / (sum(lattice.sizes) + 10)
    stacks: list[dict[tuple[int, int], _Partial]] = [{} for _ in range(count + 1)]
    stacks[0][0, BOUNDARY] = (0, 0, 0, 0, 0, BOUNDARY, None)
    floors = [-inf] * (count + 1)
    for done in range(count):
        for _, so_far, excess, before, position, previous, trail in _leaders(stacks[done], floors[done]):
            for start, end, covered, gain, size, choices in moves(before):
                reached = done + end - start
                stack, floor = stacks[reached], floors[reached]
                base = so_far + gain - _JUMP_PENALTY * (start != position)
                for estimate, option in choices:
                    score, last, over = base + estimate, previous, excess + option.size - size
                    if score < floor:
                        break
                    if option.last_word:
                        score, last = score - option.opening + fluency(previous, option.words[0]), option.last_word
                    rank = score - steering * over * over
                    if rank > floor and ((covered, last) not in stack or stack[covered, last][0] < rank):
                        stack[covered, last] = (rank, score, over, covered, end, last, (trail, option))
                        if rank - _MARGIN > floor:
                            floor = floors[reached] = rank - _MARGIN
    return _unwind(max(stacks[count].values(), key=lambda partial: partial[0] + fluency(partial[5], BOUNDARY))[6])


def _leaders(stack: dict[tuple[int, int], _Partial], floor: float) -> list[_Partial]:
    return sorted((partial for partial in stack.values() if partial[0] > floor), key=itemgetter(0))[: -_BEAM - 1 : -1]


def _unwind(trail: _Trail) -> list[Option]:
    options = []
    while trail:
        trail, option = trail
        options.append(option)
    return options[::-1]


class _Mover:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._sizes = [0.0, *accumulate(lattice.sizes)]
        self._regrets: list[list[float]] = lattice.regrets.tolist()
        # Measuring each span against the best that its units could do makes drafts of different units comparable.
        self._ahead = [0.0] * (len(lattice.spans) + 1)
        for start, spans in reversed(list(enumerate(lattice.spans))):
            self._ahead[start] = max(self._ahead[start + length] + choices[0][0] for length, choices in spans)

    def moves(self, before: int) -> list[_Move]:
        """What may be translated next. The first unit still waiting always may, so no draft is ever stuck."""
        waiting = self._waiting(before)
        found: list[_Move] = []
        for start in waiting:
            if found and self._regrets[start][waiting[0]] > _MOST_REGRET:
                continue
            for length, choices in self._lattice.spans[start]:
                end, bits = start + length, (1 << length) - 1 << start
                if bits & before:
                    break
                others = [other for other in waiting if not start <= other < end]
                regret = sum([row[other] for row in self._regrets[start:end] for other in others])
                if found and regret > _MOST_REGRET:
                    break
                gain = self._ahead[end] - self._ahead[start] - regret
                found.append((start, end, before | bits, gain, self._sizes[end] - self._sizes[start], choices))
        return found

    def _waiting(self, covered: int) -> list[int]:
        """The first unit not yet covered, and those within reach of it on the same side of every wall."""
        walls = self._lattice.walls
        first = (~covered & covered + 1).bit_length() - 1
        waiting = [first]
        for unit in range(first + 1, min(len(walls), first + REACH)):
            if walls[first] or walls[unit]:
                break
            if not covered >> unit & 1:
                waiting.append(unit)
        return waiting
