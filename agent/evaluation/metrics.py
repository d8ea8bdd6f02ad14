"""chrF++, chrF and BLEU, and the paired bootstrap, all as sacrebleu computes them."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sacrebleu import BLEU, CHRF
from sacrebleu.metrics.base import Metric
from sacrebleu.significance import PairedTest, Result

MAIN_METRIC = "chrF++"
SIGNIFICANT = 0.05
_RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Interval:
    """Of the resampled chrF++ scores, 95% lie within about `margin` of `mean`. The baseline has no `p_value`."""

    mean: float
    margin: float
    p_value: float | None

    @property
    def is_significant(self) -> bool:
        return self.p_value is not None and self.p_value < SIGNIFICANT


class Scorer:
    """Scores translations of one test set."""

    def __init__(self, references: Sequence[str]) -> None:
        self._references = references
        self._metrics: dict[str, Metric] = {
            MAIN_METRIC: CHRF(word_order=2, references=[references]),
            "chrF": CHRF(references=[references]),
            # `force` only silences a warning about text that looks tokenised.
            "BLEU": BLEU(force=True, references=[references]),
        }
        self.signatures = {name: str(metric.get_signature()) for name, metric in self._metrics.items()}

    def encoded_alike(self, texts: Sequence[str]) -> list[str]:
        """The texts with accents composed, or apart, if the references' all are. No reader could see the difference."""
        for form in ("NFC", "NFD"):
            if all(unicodedata.is_normalized(form, reference) for reference in self._references):
                return [unicodedata.normalize(form, text) for text in texts]
        return list(texts)

    def scores(self, texts: Sequence[str]) -> dict[str, float]:
        return {name: metric.corpus_score(texts, None).score for name, metric in self._metrics.items()}

    def sentence_scores(self, texts: Sequence[str]) -> list[float]:
        metric = CHRF(word_order=2)
        pairs = zip(texts, self._references, strict=True)
        return [metric.sentence_score(text, [reference]).score for text, reference in pairs]

    def paired_bootstrap(self, systems: Mapping[str, Sequence[str]], baseline: str) -> dict[str, Interval]:
        """Each system's interval, and the chance that its difference from the baseline is only luck."""
        names = [baseline, *(name for name in systems if name != baseline)]
        metrics = {MAIN_METRIC: self._metrics[MAIN_METRIC]}
        test = PairedTest([(name, systems[name]) for name in names], metrics, None, "bs", _RESAMPLES)
        signatures, columns = test()
        self.signatures["bootstrap"] = str(*signatures.values())
        results = [result for column in columns.values() for result in column if isinstance(result, Result)]
        return {name: _interval(result, results[0]) for name, result in zip(names, results, strict=True)}


def _interval(result: Result, baseline: Result) -> Interval:
    # For two systems with the very same score, sacrebleu can report the smallest p-value there is.
    is_tied = result is not baseline and result.score == baseline.score
    return Interval(float(result.mean or 0), float(result.ci or 0), 1.0 if is_tied else result.p_value)
