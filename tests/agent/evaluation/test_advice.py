import pytest

from glossator.evaluation.advice import advise
from glossator.evaluation.metrics import Interval
from glossator.evaluation.results import Row


def row(name, kind, score, p_value=None, tokens=None):
    return Row(name, kind, {"chrF++": score}, Interval(score, 1, p_value), prompt_tokens=tokens, texts=[""] * 200)


FLOOR = row("copy the source", "floor", 10, 0.001)


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        (
            [FLOOR, row("big", "method", 50, None, 900), row("small", "method", 40, 0.01, 90)],
            "Use --method big (chrF++ 50.0).",
        ),
        (
            [FLOOR, row("big", "method", 50, None, 900), row("small", "method", 49, 0.3, 90)],
            "Use --method small (chrF++ 49.0). The best, big at 50.0, costs more, and its lead may be chance.",
        ),
        (
            [FLOOR, row("untouched draft", "draft", 30), row("fix", "method", 25, 0.001, 900)],
            "Keep the draft (chrF++ 30.0).",
        ),
        (
            [FLOOR, row("untouched draft", "draft", 30, 0.01), row("fix", "method", 35, None, 900)],
            "Correct the draft with --method fix (chrF++ 35.0).",
        ),
        (
            [FLOOR, row("peek", "oracle", 90, 0.001, 9), row("fair", "method", 35, None, 900)],
            "Use --method fair (chrF++ 35.0).",
        ),
        (
            [FLOOR, row("offline drafter", "drafter", 8)],
            "Use the offline drafter (chrF++ 8.0). "
            "Beware: nothing is clearly better than the floor “copy the source” (10.0).",
        ),
    ],
)
def test_the_cheapest_system_that_is_level_with_the_best_is_advised(rows, advice):
    assert advise(rows) == advice
