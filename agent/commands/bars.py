"""Progress bars on standard error."""

from collections.abc import Iterable, Sequence

from glossator.indexes.progress import Step


def progress_bar(steps: Sequence[Step], label: str, /) -> Iterable[Step]:
    from tqdm import tqdm

    return tqdm(steps, desc=label, leave=False, disable=None)
