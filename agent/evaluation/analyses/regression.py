"""Back to School's regression: what explains a method's score across languages."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from glossator.evaluation.analyses.books import Book
from glossator.evaluation.analyses.groups import grouped, score_of
from glossator.evaluation.results import Comparison
from glossator.evaluation.table import Table, counted, figure

_FEATURES = ("baseline's score", "dictionary entries", "sentences", "book's perplexity", "book's tokens")
_NOTE = (
    "Added is with the features above; single is alone. The slope is in points for one standard deviation, with all."
)


def regression(
    comparisons: Sequence[Comparison], method: str, baseline: str, metric: str, book_of: Callable[[str], Book]
) -> Iterator[Table]:
    """`book_of` measures the book in a pack's folder. Languages with no book are left out."""
    for title, group in grouped(comparisons).items():
        cases = []
        for comparison in group:
            score, base = (score_of(comparison, name, metric) for name in (method, baseline))
            conditions = comparison.conditions
            if (book := book_of(conditions.pack)).perplexity is not None:
                cases.append([score, base, conditions.entries, conditions.sentences, book.perplexity, book.tokens])
        values = np.array(cases, float).reshape(-1, 1 + len(_FEATURES))
        too_few = [f"Blank figures need more languages: {len(_FEATURES) + 2} for them all."]
        yield Table(
            f"{title}: {metric} of {method}, over {counted(len(cases), 'language')} with a book",
            ["feature", "R² added", "R² single", "slope"],
            _rows(values[:, 1:], values[:, 0]),
            [_NOTE, *too_few * (len(cases) < len(_FEATURES) + 2)],
        )


def _rows(features: NDArray[np.float64], scores: NDArray[np.float64]) -> list[list[str]]:
    _, slopes = fit(features, scores)
    return [
        [
            name,
            figure(fit(features[:, : place + 1], scores)[0], ".3f"),
            figure(fit(features[:, [place]], scores)[0], ".3f"),
            figure(slopes[place] if slopes else None, "+.2f"),
        ]
        for place, name in enumerate(_FEATURES)
    ]


def fit(features: NDArray[np.float64], scores: NDArray[np.float64]) -> tuple[float | None, list[float]]:
    """R² and standardised slopes by least squares; neither where a line would pass through every point regardless."""
    if len(scores) <= features.shape[1] + 1 or not np.ptp(scores):
        return None, []
    spread = features.std(axis=0)
    standard, centred = (features - features.mean(axis=0)) / np.where(spread, spread, 1), scores - scores.mean()
    slopes = np.linalg.lstsq(standard, centred)[0]
    return float(1 - np.sum((centred - standard @ slopes) ** 2) / np.sum(centred**2)), slopes.tolist()
