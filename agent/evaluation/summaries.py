"""Results as tables and notes, worded once for the terminal and the report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from glossator.evaluation.analyses.languages import wins
from glossator.evaluation.metrics import MAIN_METRIC, SIGNIFICANT
from glossator.evaluation.results import Comparison, Conditions, Row
from glossator.evaluation.table import Table, counted, figure

_INTERVALS = (
    f"± is the 95% interval of {MAIN_METRIC}, and p is against the best, by paired bootstrap (* below {SIGNIFICANT})."
)
_PROMPTS = "Recall is the share of the reference's words that the prompt holds. Tokens are the prompt's, a sentence."
_UNSCORED = "With no chat model, only the methods' prompts are measured. Name one with --model to score them."


def score_table(comparison: Comparison) -> Table:
    """Columns with nothing in them are left out."""
    cells = [_cells(row, comparison) for row in comparison.rows]
    headings = [heading for heading in cells[0] if any(row[heading] for row in cells)]
    title = f"{comparison.direction}, {counted(len(comparison.sources), 'sentence')}"
    return Table(title, headings, [[row[heading] for heading in headings] for row in cells], list(_notes(comparison)))


def _cells(row: Row, comparison: Comparison) -> dict[str, str]:
    interval = row.interval
    p_value = figure(interval.p_value, ".3f") + "*" * interval.is_significant if interval else ""
    metrics = comparison.rows[0].scores
    return {
        "system": row.name + {"floor": " (floor)", "oracle": " (sees references)"}.get(row.kind, ""),
        MAIN_METRIC: "not run" if row.problem else figure(row.scores.get(MAIN_METRIC)),
        "±": figure(interval.margin if interval else None, ".1f"),
        "p": "best" if row.name == comparison.best else p_value,
        **{name: figure(row.scores.get(name)) for name in metrics if name != MAIN_METRIC},
        "recall": figure(row.evidence_recall, ".3f"),
        "tokens": figure(row.prompt_tokens, ",.0f"),
        "cost $": figure(row.cost, ".4f"),
        "failed": figure(len(row.failures) or None, "d"),
        "pending": figure(row.pending or None, "d"),
    }


def _notes(comparison: Comparison) -> Iterator[str]:
    for row in comparison.rows:
        if row.problem:
            yield f"{row.name} was not run. {row.problem}"
        for cause, count in Counter(row.failures.values()).most_common(3):
            yield f"{row.name}: {counted(count, 'line')} failed, scored as empty or as the draft: {cause}"


def conditions_text(conditions: Conditions) -> str:
    leaks = conditions.leaks
    kinds = [("sentence", "", leaks.sentences), ("entry", "entries", leaks.entries), ("passage", "", leaks.passages)]
    records = ", ".join(counted(count, one, many) for one, many, count in kinds if count)
    if conditions.is_held_out:
        test = f"Held out {conditions.tested} sentences (seed {conditions.seed}). Removed from the pack: {records}."
    else:
        fate = "KEPT, so the scores are too high" if conditions.keeps_leaks else "Removed"
        test = f"Leaks: {leaks.found} of {conditions.tested} test sentences found in the pack."
        test += f" {fate}: {records}." if records else ""
    if conditions.near_copies:
        test += f" The pack still has a near copy of {counted(conditions.near_copies, 'sentence')}, which lifts scores."
    cipher = f", enciphered (seed {conditions.seed})" * conditions.is_enciphered
    return f"{conditions.language}{cipher}, model {conditions.model}. {test}"


def remarks(comparisons: Sequence[Comparison]) -> list[str]:
    """How to read the tables, and the metrics' signatures."""
    measured = [row for comparison in comparisons for row in comparison.rows if row.prompt_tokens]
    is_unscored = any(not (row.scores or row.pending) for row in measured)
    signatures = [f"{name}: {signature}" for name, signature in comparisons[0].signatures.items()]
    return [_INTERVALS, *[_PROMPTS] * bool(measured), *[_UNSCORED] * is_unscored, *signatures]


def across_languages(comparisons: Sequence[Comparison]) -> list[Table]:
    return list(wins(comparisons)) if len({comparison.conditions.pack for comparison in comparisons}) > 1 else []


def summary(comparisons: Sequence[Comparison]) -> str:
    """For a terminal. It ends with the advice."""
    blocks = []
    for place, comparison in enumerate(comparisons):
        if not place or comparison.conditions != comparisons[place - 1].conditions:
            blocks.append(conditions_text(comparison.conditions))
        blocks.append(str(score_table(comparison)))
    blocks += map(str, across_languages(comparisons))
    advice = (f"{comparison.direction}: {comparison.advice}" for comparison in comparisons)
    return "\n\n".join([*blocks, "\n".join(remarks(comparisons)), "\n".join(advice)])
