"""Score methods fairly, and say which to use."""

from glossator.evaluation.cipher import encipher
from glossator.evaluation.experiment import evaluate
from glossator.evaluation.leaks import without_leaks
from glossator.evaluation.metrics import Scorer
from glossator.evaluation.recall import evidence_recall
from glossator.evaluation.report import html_report
from glossator.evaluation.results import Comparison, Row, read_results
from glossator.evaluation.summaries import summary
from glossator.evaluation.trial import read_test

__all__ = [
    "Comparison",
    "Row",
    "Scorer",
    "encipher",
    "evaluate",
    "evidence_recall",
    "html_report",
    "read_results",
    "read_test",
    "summary",
    "without_leaks",
]
