"""Say which setting to use: the cheapest that cannot be told from the best."""

from collections.abc import Sequence

from glossator.evaluation.metrics import MAIN_METRIC
from glossator.evaluation.results import Row

_FEW_SENTENCES = 100


def best_of(rows: Sequence[Row]) -> Row:
    return max((row for row in rows if row.is_candidate), key=lambda row: (row.score, -(row.prompt_tokens or 0)))


def advise(rows: Sequence[Row]) -> str:
    """The rows' p-values are against their best."""
    if any(row.pending for row in rows):
        return "No advice yet: replies are still to come. Import them, exporting again until no request is left."
    best = best_of(rows)
    level = [row for row in rows if row.is_candidate and not _is_worse(row, best)]
    choice = min(level, key=lambda row: (row.prompt_tokens or 0, -row.score))
    advice = [f"{_action(choice, rows)} ({MAIN_METRIC} {choice.score:.1f})."]
    if choice is not best:
        count = len(best.texts)
        advice.append(f"The best, {best.name} at {best.score:.1f}, costs more, and its lead may be chance.")
        advice += [f"Test on more than {count} sentences to be sure."] * (count < _FEW_SENTENCES)
    if any(row.prompt_tokens and not row.scores for row in rows):
        advice.append("No method was scored against it: that needs a chat model.")
    if floor := next((row for row in rows if row.kind == "floor" and not _is_worse(row, best)), None):
        advice.append(f"Beware: nothing is clearly better than the floor “{floor.name}” ({floor.score:.1f}).")
    return " ".join(advice)


def _is_worse(row: Row, best: Row) -> bool:
    return row.score < best.score and row.interval is not None and row.interval.is_significant


def _action(choice: Row, rows: Sequence[Row]) -> str:
    was_drafted = not any(row.kind == "draft" for row in rows)
    if choice.kind == "method":
        return f"Use --method {choice.name}" if was_drafted else f"Correct the draft with --method {choice.name}"
    if choice.kind == "draft":
        return "Keep the draft"
    if choice.kind == "system":
        return f"Use the system that wrote {choice.name}"
    if was_drafted and any(row.kind == "method" and row.scores for row in rows):
        return f"Keep the draft of the {choice.name}"
    return f"Use the {choice.name}"
