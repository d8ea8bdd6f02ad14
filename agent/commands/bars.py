"""Progress bars on standard error."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from glossator.indexes.progress import Step

if TYPE_CHECKING:
    from glossator.translation import Translation


def progress_bar(steps: Sequence[Step], label: str, /) -> Iterable[Step]:
    from tqdm import tqdm

    return tqdm(steps, desc=label, leave=False, disable=None)


def results_bar(results: Iterable[Translation], total: int) -> Iterator[Translation]:
    """Lines done, tokens used and time left. The bar steps aside while each result is printed."""
    if total < 2 or not sys.stderr.isatty():
        yield from results
        return
    from tqdm import tqdm

    tokens = 0
    with tqdm(total=total, unit="line", leave=False, smoothing=0.05) as bar:
        for result in results:
            tokens += result.usage.total_tokens
            bar.set_postfix_str(f"{tokens:,} tokens", refresh=False)
            bar.update()
            with tqdm.external_write_mode(sys.stderr):
                yield result
