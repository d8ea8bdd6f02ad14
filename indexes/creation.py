"""Make a pack's settings file, with what was worked out about each source written into it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from glossator.indexes.atomic import replacing
from glossator.indexes.errors import GlossatorError
from glossator.indexes.gather import hints_from, sentences_first
from glossator.indexes.manifest import SourceReport
from glossator.indexes.progress import Progress, silent
from glossator.indexes.readers import read
from glossator.indexes.readers.discovery import discover
from glossator.indexes.records import Contents
from glossator.indexes.settings import SETTINGS_FILE, Settings, check_names, settings_text, source_text
from glossator.indexes.sources import Hints, Role, Source


def create_pack(
    folder: Path,
    language: str,
    pivot: str,
    sources: Sequence[Source] = (),
    searched: Path | None = None,
    progress: Progress = silent,
) -> tuple[list[SourceReport], list[str]]:
    """Read the sources, and those found in the `searched` folder, and write `glossator.toml`.

    Returns how each was read, and why any that was only found was left out.
    """
    path = folder / SETTINGS_FILE
    check_names(language, pivot, str(path))
    if path.exists():
        raise GlossatorError(f"{path}: this pack exists already. Edit the file, or name another folder.")
    named = {file.resolve() for source in sources for file in (source.path, source.pivot_path) if file}
    found = [s for s in discover(searched, Hints(language, pivot)) if s.path.resolve() not in named] if searched else []
    text, reports, left_out = settings_text(language, pivot), [], []
    parts: list[Contents] = []
    for source in progress(sentences_first([*sources, *found]), "Reading"):
        try:
            reading = read(source, hints_from(Settings(language, pivot), parts))
        except GlossatorError as error:
            if source not in found:
                raise
            left_out.append(str(error))
            continue
        parts.append(reading.contents)
        text += source_text(replace(source, role=source.role or _role(reading.contents), fields=reading.fields), folder)
        reports.append(SourceReport.of(source, reading))
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
    return reports, left_out


def _role(contents: Contents) -> Role:
    return "grammar" if contents.passages else "dictionary" if contents.entries else "sentences"
