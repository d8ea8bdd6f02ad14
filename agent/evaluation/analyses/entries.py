"""Which kinds of word one of SLoW's selections shows the model."""

from collections import Counter
from collections.abc import Iterator, Sequence

from glossator.evaluation.analyses.groups import grouped, row_named
from glossator.evaluation.results import Comparison
from glossator.evaluation.table import Table, figure
from glossator.indexes.errors import GlossatorError

_NOTE = "Share is of the selected entries. Coverage is of the full dictionary's entries for the test sentences."


def parts_of_speech(comparisons: Sequence[Comparison], method: str) -> Iterator[Table]:
    for title, group in grouped(comparisons).items():
        selected: Counter[str] = Counter()
        available: Counter[str] = Counter()
        for comparison in group:
            for name, (shown, count) in row_named(comparison, method).entries.items():
                selected[name] += shown
                available[name] += count
        if not (total := selected.total()):
            raise GlossatorError(
                f"{title}: {method} selected no entries. Use a slow method, and packs with dictionaries."
            )
        counts = [(name, shown, available[name]) for name, shown in selected.most_common()]
        rows = [
            [name, str(shown), str(count), figure(100 * shown / total), figure(100 * shown / count)]
            for name, shown, count in [*counts, ("all", total, available.total())]
        ]
        yield Table(f"{title}: {method}", ["part of speech", "selected", "of", "share %", "coverage %"], rows, [_NOTE])
