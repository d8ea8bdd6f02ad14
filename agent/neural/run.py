"""One direction's training run: what it is asked to do, and its place on disk."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

from glossator.indexes.errors import GlossatorError
from glossator.neural.record import RECORD_FILE, TrainingRecord

Pair = tuple[str, str]


@dataclass(frozen=True)
class Recipe:
    base: str = "facebook/nllb-200-distilled-600M"
    epochs: int = 10
    batch_size: int = 16
    learning_rate: float = 1e-4
    seed: int = 0


@dataclass(frozen=True)
class Run:
    """`source` and `target` are the languages' names, and `folder` is where the finished model goes."""

    source: str
    target: str
    train: list[Pair]
    dev: list[Pair]
    recipe: Recipe
    folder: Path

    @cached_property
    def fingerprint(self) -> str:
        asked = [self.source, self.target, self.train, self.dev, astuple(self.recipe)]
        return hashlib.sha256(json.dumps(asked).encode("ascii")).hexdigest()[:12]

    @property
    def checkpoints(self) -> Path:
        """Named by the fingerprint, so that a run never resumes from other sentences or settings."""
        return self.folder.with_name(f"{self.folder.name}.checkpoints-{self.fingerprint}")

    def finished(self, overwrite: bool) -> TrainingRecord | None:
        """The record of this very run, if it has ended. Anything else in its folder is protected."""
        if not self.folder.exists():
            return None
        if not (self.folder / RECORD_FILE).is_file():
            raise GlossatorError(f"{self.folder}: not written by `finetune`. Move it, or choose another --output.")
        record = TrainingRecord.read(self.folder)
        if record.fingerprint == self.fingerprint:
            return record
        if not overwrite:
            raise GlossatorError(
                f"{self.folder}: holds a model trained on other sentences or settings. "
                "Pass --overwrite to replace it, or choose another --output."
            )
        return None

    def last_checkpoint(self) -> Path | None:
        """The trainer writes a checkpoint's state last, so one that a kill cut short has none that parses."""
        steps = {}
        for state in self.checkpoints.glob("checkpoint-*/trainer_state.json"):
            with suppress(ValueError):
                steps[state.parent] = json.loads(state.read_text(encoding="utf-8"))["global_step"]
        return max(steps, key=steps.__getitem__, default=None)

    @contextmanager
    def publishing(self) -> Iterator[Path]:
        """Yield an empty folder that takes the model's place once filled. Only then do the checkpoints go."""
        scratch = Path(tempfile.mkdtemp(dir=self.checkpoints))
        (scratch / "new").mkdir()
        yield scratch / "new"
        if self.folder.exists():
            self.folder.rename(scratch / "old")
        (scratch / "new").rename(self.folder)
        for checkpoints in self.folder.parent.glob(f"{self.folder.name}.checkpoints-*"):
            shutil.rmtree(checkpoints)
