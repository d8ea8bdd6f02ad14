"""COMET, through a `comet-score` in an environment of its own: it needs older numpy and transformers than we do."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import orjson

from glossator.evaluation.results import Comparison
from glossator.indexes.errors import GlossatorError

PROGRAM = "comet-score"
_MODEL = "Unbabel/wmt22-comet-da"
_SCORES = "scores.json"


def find_comet(program: str = PROGRAM) -> Path:
    if not (found := shutil.which(program)):
        raise GlossatorError(
            f"{program}: no such program. Install it apart with `pipx install unbabel-comet`, or give its path."
        )
    return Path(found).absolute()


def with_comet(comparison: Comparison, program: Path) -> Comparison:
    """The comparison with COMET among each row's scores, from 0 to 100 like the others."""
    rows = comparison.rows
    systems = {f"system-{place}.txt": row.texts for place, row in enumerate(rows) if row.scores}
    scores = iter(_scores(program, comparison.sources, comparison.references, systems))
    rows = [replace(row, scores=row.scores | {"COMET": next(scores)}) if row.scores else row for row in rows]
    return replace(comparison, rows=rows, signatures=comparison.signatures | {"COMET": f"{_MODEL}|scale:100"})


def _scores(
    program: Path, sources: Sequence[str], references: Sequence[str], systems: dict[str, list[str]]
) -> list[float]:
    """One run scores every system, because loading the model is what takes the time."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, lines in {"sources.txt": sources, "references.txt": references, **systems}.items():
            (folder / file).write_text("".join(f"{' '.join(line.split())}\n" for line in lines), encoding="utf-8")
        files = ["-s", "sources.txt", "-r", "references.txt", "-t", *systems]
        options = ["--model", _MODEL, "--quiet", "--only_system", "--to_json", _SCORES]
        ran = subprocess.run([str(program), *files, *options], cwd=folder, capture_output=True, check=False)
        try:
            segments = orjson.loads((folder / _SCORES).read_bytes())
            return [100 * fmean(segment["COMET"] for segment in segments[file]) for file in systems]
        except (OSError, ValueError, LookupError, TypeError):
            last_words = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise GlossatorError(
                f"{program} gave no scores ({last_words or f'exit status {ran.returncode}'}). "
                "Get it working alone, then run the same command: stored replies are not paid for again."
            ) from None
