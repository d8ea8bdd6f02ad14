"""Bring a pack's indexes up to date with its files. The last good build stays whole until the new one is."""

import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from glossator.indexes.atomic import replacing
from glossator.indexes.errors import GlossatorError
from glossator.indexes.gather import hints_from, merged, sentences_first
from glossator.indexes.languages import language_code
from glossator.indexes.manifest import INDEX_FOLDER, Manifest, SourceReport, Stamp, digest
from glossator.indexes.progress import Progress, silent
from glossator.indexes.readers import read
from glossator.indexes.records import Contents, Side
from glossator.indexes.rows import read_contents, write_contents
from glossator.indexes.settings import SETTINGS_FILE, Settings, read_settings, source_text
from glossator.indexes.sources import Hints, Source
from glossator.indexes.stages import VECTOR_CACHE, build_indexes, spellings_for

# Only what a build made is ever deleted: in a pack from elsewhere, the index folder could be a link to anything.
_OUR_NAME = re.compile(r"[a-z]+-[0-9a-f]{20}(?:\.json)?")
_COVERAGE_SAMPLE = 5000


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """The pack's index folder, with no other process building in it."""
    root = folder / INDEX_FOLDER
    root.mkdir(exist_ok=True)
    try:
        with FileLock(root / "build.lock"):
            yield root
    except sqlite3.OperationalError as error:
        raise GlossatorError(f"{root}: {error}. Free some disk space and build again.") from error


def build(folder: Path, progress: Progress = silent) -> Manifest:
    settings = read_settings(folder)
    stamp = Stamp.of(folder / SETTINGS_FILE, folder)
    with building(folder) as root:
        last = Manifest.read(folder)
        if last and last.holds(folder):
            return last
        reports, contents = _read_sources(folder, settings, last.sources if last else [], progress)
        if not (contents.entries or contents.sentences or contents.passages):
            raise GlossatorError(
                f"{folder / SETTINGS_FILE}: the pack is empty. Add a [[dictionary]], [[sentences]] or [[grammar]] "
                "table whose path is a file with records in it."
            )
        code = language_code(settings.pivot)
        indexes = build_indexes(root, root / VECTOR_CACHE, contents, settings, code, progress)
        manifest = Manifest(stamp, reports, indexes, code, _coverage(contents, settings))
        manifest.write(folder)
        # The build before this one stays, as a running translation may still be reading it.
        _sweep(root, manifest.kept() | (last.kept() if last else set()))
    return manifest


def _read_sources(
    folder: Path, settings: Settings, earlier: list[SourceReport], progress: Progress
) -> tuple[list[SourceReport], Contents]:
    root = folder / INDEX_FOLDER
    reusable = {report.key: report for report in earlier if report.holds(folder) and (root / report.stored).exists()}
    reports: list[SourceReport] = []
    parts: list[Contents] = []
    for source in progress(sentences_first(settings.sources), "Reading"):
        hints = hints_from(settings, parts)
        guided_by = sorted(hints.words) if source.role != "grammar" and not source.fields else []
        key = digest(source_text(source, folder), settings.language, settings.pivot, guided_by)
        if report := reusable.get(key):
            contents = read_contents(root / report.stored)
            report = replace(report, stamps=[Stamp.of(folder / stamp.path, folder) for stamp in report.stamps])
        else:
            report, contents = _read_source(source, hints, key, folder)
        reports.append(report)
        parts.append(contents)
    return reports, merged(parts)


def _read_source(source: Source, hints: Hints, key: str, folder: Path) -> tuple[SourceReport, Contents]:
    # Stamping first means that a file saved during the reading is read again next time.
    stamps = {path: Stamp.of(path, folder) for path in (source.path, source.pivot_path) if path and path.is_file()}
    reading = read(source, hints)
    stamps |= {path: Stamp.of(path, folder) for path in reading.files if path not in stamps}
    stored = f"records-{digest(key, [stamp.sha256 for stamp in stamps.values()])}.json"
    with replacing(folder / INDEX_FOLDER / stored) as scratch:
        write_contents(scratch, reading.contents)
    return SourceReport.of(source, reading, list(stamps.values()), key, stored), reading.contents


def _coverage(contents: Contents, settings: Settings) -> float | None:
    """The share of the sentences' words, or of their morphemes where they are segmented, that are headwords."""
    if not (contents.entries and contents.sentences):
        return None
    forms = [form.strip("-=") for entry in contents.entries for form in (entry.headword, *entry.variants)]
    spelling = spellings_for(settings, frozenset(forms))[Side.LANGUAGE]
    headwords = set(map(spelling.fold, forms))
    sample = contents.sentences[:: len(contents.sentences) // _COVERAGE_SAMPLE + 1]
    lines = (sentence.morphemes.replace("-", " ").replace("=", " ") or sentence.text for sentence in sample)
    known = Counter(key in headwords for line in lines for key in spelling.keys(line))
    return known[True] / max(known.total(), 1)


def _sweep(root: Path, kept: set[str]) -> None:
    for path in root.iterdir():
        if path.name in kept or not _OUR_NAME.fullmatch(path.name):
            continue
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
