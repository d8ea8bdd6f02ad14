"""Where results may be written."""

from collections.abc import Iterable
from pathlib import Path

from glossator.indexes.errors import GlossatorError
from glossator.indexes.manifest import INDEX_FOLDER
from glossator.indexes.pack import Pack
from glossator.indexes.saved import SAVED_FOLDER


def safe_output(path: Path, pack: Pack, inputs: Iterable[Path | None] = ()) -> Path:
    """The file behind `path`, unless writing it would replace an input or part of the pack."""
    target = path.resolve()
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise GlossatorError(f"{path}: cannot be written as a file. Name a file in a folder that exists.")
    kept = [*pack.source_files(), *filter(None, inputs)]
    is_kept = target.exists() and any(file.exists() and target.samefile(file) for file in kept)
    if is_kept or any(target.is_relative_to(pack.folder / own) for own in (SAVED_FOLDER, INDEX_FOLDER)):
        raise GlossatorError(f"{path}: this is an input or part of the pack, and is never replaced. Name another file.")
    return target
