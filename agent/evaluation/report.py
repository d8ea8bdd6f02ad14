"""One page, with no scripts and nothing to fetch, that can be sent to a colleague."""

from collections.abc import Sequence
from pathlib import Path

from glossator.evaluation import plot, summaries
from glossator.evaluation.advice import best_of
from glossator.evaluation.analyses.groups import contenders
from glossator.evaluation.results import Comparison


def html_report(comparisons: Sequence[Comparison]) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(Path(__file__).parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    sections = [
        {
            "comparison": comparison,
            "conditions": summaries.conditions_text(comparison.conditions),
            "table": summaries.score_table(comparison),
            "plot": plot.plot(comparison.rows),
            "studied": best_of(contenders(comparison)),
        }
        for comparison in comparisons
    ]
    return pages.get_template("report.html").render(
        sections=sections,
        across=summaries.across_languages(comparisons),
        remarks=summaries.remarks(comparisons),
        frame={"left": plot.LEFT, "right": plot.RIGHT, "top": plot.TOP, "bottom": plot.BOTTOM},
    )
