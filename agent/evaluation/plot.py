"""Where everything goes in a plot of quality against tokens. The report's template draws it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from glossator.evaluation.metrics import MAIN_METRIC
from glossator.evaluation.results import Row

LEFT, RIGHT, TOP, BOTTOM = 56, 600, 16, 296
_LABEL_HEIGHT = 15
_MOST_TICKS = 8


@dataclass(frozen=True, slots=True)
class Point:
    """`margin` is half the height of its interval. Points of one `series` differ only in budget, and
    points in one place share a `number`.
    """

    name: str
    number: int
    series: int
    x: float
    y: float
    margin: float


@dataclass(frozen=True, slots=True)
class Level:
    """A system that takes no tokens, drawn as a line across. Its label is moved clear of the others."""

    name: str
    y: float
    label_y: float


@dataclass(frozen=True, slots=True)
class Plot:
    quality: str
    points: list[Point]
    levels: list[Level]
    x_ticks: dict[str, float]
    y_ticks: dict[str, float]


def plot(rows: Sequence[Row]) -> Plot | None:
    """Of chrF++ if any method was scored, else of evidence recall. Tokens are on a logarithmic scale.

    There is no plot unless there are two things to compare.
    """
    measured = [row for row in rows if row.prompt_tokens]
    is_scored = any(row.scores for row in measured)
    shown = [row for row in rows if row.scores] if is_scored else measured
    if len(shown) < 2:
        return None
    values = [row.score if is_scored else 100 * (row.evidence_recall or 0) for row in shown]
    margins = [row.interval.margin if row.interval else 0 for row in shown]
    top = min(100, 10 * math.ceil(max(v + m for v, m in zip(values, margins, strict=True)) / 10 + 0.01))
    tokens = [row.prompt_tokens for row in shown if row.prompt_tokens]
    fewest, most = min(tokens) / 1.5, max(tokens) * 1.5

    def x(count: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * math.log(count / fewest) / math.log(most / fewest), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / top, 1)

    series = list(dict.fromkeys(map(_series, measured)))
    numbers: dict[tuple[float, float], int] = {}
    points = []
    for row, value, margin in zip(shown, values, margins, strict=True):
        if row.prompt_tokens:
            place = x(row.prompt_tokens), y(value)
            number = numbers.setdefault(place, len(numbers) + 1)
            points.append(Point(row.name, number, series.index(_series(row)), *place, round(BOTTOM - y(margin), 1)))
    return Plot(
        MAIN_METRIC if is_scored else "evidence recall, %",
        points,
        _levels([(y(row.score), row.name) for row in shown if not row.prompt_tokens]),
        {f"{count:,}": x(count) for count in _round_counts(fewest, most)},
        {str(value): y(value) for value in range(0, top + 1, 10)},
    )


def _series(row: Row) -> str:
    return re.sub(r" --budget \d+", "", row.name)


def _levels(heights: list[tuple[float, str]]) -> list[Level]:
    levels: list[Level] = []
    for y, name in sorted(heights):
        levels.append(Level(name, y, max(y, levels[-1].label_y + _LABEL_HEIGHT) if levels else y))
    return levels


def _round_counts(fewest: float, most: float) -> list[int]:
    """The finest round steps that leave room for their labels."""
    counts: list[int] = []
    for digits in ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        counts = [count for power in range(8) for digit in digits if fewest <= (count := digit * 10**power) <= most]
        if len(counts) <= _MOST_TICKS:
            break
    return counts
