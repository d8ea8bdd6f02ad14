"""What `finetune` writes beside a model's weights: its direction, its scores and the sentences that it has seen."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from glossator.indexes.errors import ModelError
from glossator.indexes.records import Side
from glossator.indexes.spelling import letters_only
from glossator.neural.direction import Direction

RECORD_FILE = "training.json"
_VERSION = 1


def sentence_hash(text: str) -> str:
    return hashlib.sha256(letters_only(text).encode("utf-8")).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Check:
    """The dev chrF++ after some steps of training."""

    step: int
    chrf: float


@dataclass(frozen=True, slots=True)
class TrainingRecord:
    """`fingerprint` identifies the run's sentences and settings. `seen` holds the hash of each side of each pair."""

    direction: Direction
    base: str
    fingerprint: str
    checks: list[Check]
    too_long: int
    seen: frozenset[str]

    @property
    def best(self) -> Check:
        """The check whose weights were kept."""
        return max((check for check in self.checks if check.step), key=lambda check: check.chrf)

    def write(self, folder: Path) -> None:
        fields = {"version": _VERSION, **asdict(self), "seen": sorted(self.seen)}
        (folder / RECORD_FILE).write_text(json.dumps(fields, ensure_ascii=False, indent=1), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> TrainingRecord:
        path = folder / RECORD_FILE
        try:
            fields = json.loads(path.read_text(encoding="utf-8"))
            if fields.pop("version") > _VERSION:
                raise ModelError(f"{path}: saved by a newer Glossator. Upgrade Glossator to open it.")
            fields["direction"] = Direction(**fields["direction"])
            fields["checks"] = [Check(**check) for check in fields["checks"]]
            fields["seen"] = frozenset(fields["seen"])
            return cls(**fields)
        except (ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{path}: damaged. Restore it from a backup, or delete its folder and train again."
            ) from error


def direction_folder(output: Path, source: Side) -> Path:
    return output / f"into-{source.other}"


def trained_models(folder: Path) -> dict[Path, TrainingRecord]:
    """The models in an output folder of `finetune`, or the one in a direction's own folder."""
    places = [folder, *(direction_folder(folder, side) for side in Side)]
    return {place: TrainingRecord.read(place) for place in places if (place / RECORD_FILE).is_file()}


def trained_for(name: str, models: dict[Path, TrainingRecord], source: str, target: str) -> Path:
    for folder, record in models.items():
        if record.direction.is_between(source, target):
            return folder
    known = " and ".join(str(record.direction) for record in models.values())
    raise ModelError(
        f"{name} was trained for {known}, not {source} into {target}. Run `glossator finetune PACK --to {target}`."
    )
