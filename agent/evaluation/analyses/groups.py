"""Results gathered across languages, as the papers gather them: by direction and by model."""

from collections import defaultdict
from collections.abc import Sequence

from glossator.evaluation.results import Comparison, Row
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Side


def grouped(comparisons: Sequence[Comparison]) -> dict[str, list[Comparison]]:
    """By a title such as "Into English, model offline"."""
    groups: defaultdict[str, list[Comparison]] = defaultdict(list)
    for comparison in comparisons:
        conditions = comparison.conditions
        way = "Into" if comparison.side is Side.LANGUAGE else "From"
        title = f"{way} {conditions.pivot}, model {conditions.model}" + ", enciphered" * conditions.is_enciphered
        if any(other.conditions.pack == conditions.pack for other in groups[title]):
            raise GlossatorError(
                f"{conditions.pack}: two results for {comparison.direction} would count twice. "
                "Put all its methods in one `evaluate`; stored replies are not paid for again."
            )
        groups[title].append(comparison)
    return groups


def row_named(comparison: Comparison, name: str) -> Row:
    """By its whole name, or by a method's name alone if it was run with only one setting."""
    rows = comparison.rows
    found = [row for row in rows if row.name.lower() == name.lower()]
    found = found or [row for row in rows if row.name.lower().startswith(f"{name.lower()} --")]
    if len(found) != 1:
        names = ", ".join(repr(row.name) for row in rows)
        raise GlossatorError(f"{comparison.direction}: there is no one system {name!r}. Name one of {names}.")
    return found[0]


def score_of(comparison: Comparison, name: str, metric: str) -> float:
    row = row_named(comparison, name)
    if metric not in row.scores:
        raise GlossatorError(
            f"{comparison.direction}: {row.name} has no {metric} score. "
            "Evaluate it with a chat model and all its replies, and with --comet for COMET."
        )
    return row.scores[metric]


def contenders(comparison: Comparison) -> list[Row]:
    """The rows that can win. As in the papers, drafts and other systems stand by, unless no method was scored."""
    candidates = [row for row in comparison.rows if row.is_candidate]
    return [row for row in candidates if row.kind == "method"] or candidates
