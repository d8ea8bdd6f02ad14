"""Which system wins in which language, by how much, and how surely."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from glossator.evaluation.advice import best_of
from glossator.evaluation.analyses.groups import contenders, grouped, row_named, score_of
from glossator.evaluation.metrics import MAIN_METRIC, SIGNIFICANT, Scorer
from glossator.evaluation.results import Comparison
from glossator.evaluation.table import WINNER, Table, figure
from glossator.indexes.errors import GlossatorError

_POINTS = (1, 2, 3, 5, 10, 20)


def wins(comparisons: Sequence[Comparison], metric: str = MAIN_METRIC) -> Iterator[Table]:
    """A system to a row and a language to a column, the languages with the most sentences first."""
    for title, group in grouped(comparisons).items():
        group.sort(key=lambda comparison: -comparison.conditions.sentences)
        columns = [{row.name: score_of(c, row.name, metric) for row in c.rows if row.scores} for c in group]
        winners = [_winners(comparison, metric) for comparison in group]
        won = Counter(name for names in winners for name in names)
        rows = []
        for name in dict.fromkeys(name for column in columns for name in column):
            cells = [WINNER * (name in w) + figure(c.get(name)) for c, w in zip(columns, winners, strict=True)]
            # A mean over fewer languages could not be compared with the others.
            mean = fmean(column[name] for column in columns) if all(name in column for column in columns) else None
            rows.append([name, *cells, figure(mean), figure(won.get(name), "d")])
        rows.append(["(sentences in the pack)", *(f"{c.conditions.sentences:,}" for c in group), "", ""])
        headings = ["system", *(comparison.conditions.language for comparison in group), "mean", "wins"]
        yield Table(f"{title}: {metric}", headings, rows, [f"{WINNER}marks the winner in each language."])


def _winners(comparison: Comparison, metric: str) -> list[str]:
    rows = contenders(comparison)
    return [row.name for row in rows if row.scores[metric] == max(other.scores[metric] for other in rows)]


def significance(comparisons: Sequence[Comparison], baseline: str | None = None) -> Iterator[Table]:
    """The paired bootstrap against a named system, or against the best method."""
    for comparison in comparisons:
        against = row_named(comparison, baseline) if baseline else best_of(contenders(comparison))
        base = score_of(comparison, against.name, MAIN_METRIC)
        scored = [row for row in comparison.rows if row.scores]
        intervals = Scorer(comparison.references).paired_bootstrap({r.name: r.texts for r in scored}, against.name)
        rows = []
        for row in scored:
            interval = intervals[row.name]
            figures = map(figure, [row.score, interval.mean, interval.margin])
            p_value = figure(interval.p_value, ".4f") + "*" * interval.is_significant
            rows.append([row.name, *figures, figure(row.score - base, "+.2f"), p_value])
        headings = ["system", MAIN_METRIC, "mean", "±", "difference", "p"]
        yield Table(f"{comparison.direction}, against {against.name}", headings, rows, [f"* is below {SIGNIFICANT}."])


def changes(comparisons: Sequence[Comparison], method: str, baseline: str, metric: str) -> Iterator[Table]:
    """How many languages a method improves and degrades, and by more than how many points."""
    rows = []
    for title, group in grouped(comparisons).items():
        gains = [score_of(c, method, metric) - score_of(c, baseline, metric) for c in group]
        for change, sign in {"improved": 1, "degraded": -1}.items():
            counts = [sum(sign * gain > points for gain in gains) for points in (0, *_POINTS)]
            rows.append([title, change, *map(str, [len(gains), *counts])])
    headings = ["direction", "change", "languages", "changed", *(f"> {points}" for points in _POINTS)]
    yield Table(f"{method} against {baseline}, in {metric} points", headings, rows, labels=2)


def case_study(comparisons: Sequence[Comparison], line: int) -> Iterator[Table]:
    """What every system made of one test sentence."""
    for comparison in comparisons:
        if not 1 <= line <= (count := len(comparison.sources)):
            raise GlossatorError(f"{comparison.direction}: there is no line {line}. Give a --line from 1 to {count}.")
        rows = [["source", comparison.sources[line - 1], ""], ["reference", comparison.references[line - 1], ""]]
        rows += [[r.name, r.texts[line - 1], figure(r.sentence_scores[line - 1])] for r in comparison.rows if r.scores]
        yield Table(f"{comparison.direction}, line {line}", ["system", "text", MAIN_METRIC], rows, labels=2)
