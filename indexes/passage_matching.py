"""Grammar passages by their longest match with a whole sentence: the papers' LCS mode."""

from collections.abc import Sequence
from pathlib import Path

from glossator.indexes.matching import Matcher, Measure, write_matcher
from glossator.indexes.records import Passage
from glossator.indexes.rows import passage_from, passage_row
from glossator.indexes.spelling import fold
from glossator.indexes.table import Table, write_table


def _plain(text: str) -> str:
    return " ".join(fold(text).split())


def write_passage_matcher(folder: Path, passages: Sequence[Passage]) -> None:
    write_table(folder / "passages.sqlite", enumerate(map(passage_row, passages)))
    write_matcher(folder / "pieces", ([_plain(passage.text)] for passage in passages))


class PassageMatcher:
    def __init__(self, folder: Path) -> None:
        self._rows = Table(folder / "passages.sqlite")
        self._matcher = Matcher(
            folder / "pieces", lambda: [_plain(passage_from(r).text) for _, r in self._rows.items()]
        )

    def closest(self, text: str, k: int, measure: Measure = "substring") -> list[Passage]:
        return [
            passage_from(self._rows.get(match.document)) for match in self._matcher.closest(_plain(text), k, measure)
        ]
