"""The real packs that benchmarks run on, made under build/packs and kept between runs."""

import os
import random
from pathlib import Path

from glossator.evaluation.leaks import without_leaks
from glossator.indexes.creation import create_pack
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence
from glossator.indexes.settings import SETTINGS_FILE
from glossator.indexes.sources import Source

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("GLOSSATOR_DATA", ROOT.parent / "shared" / "data"))
PACKS = ROOT / "build" / "packs"
HELD_OUT = 200

_PARALLEL = {"shipibo": "shp", "bribri": "bzd", "raramuri": "tar", "guarani": "gn"}
_BOOKS = ("kalamang", "palula")


def sources(name: str) -> list[Source]:
    folder = DATA / name
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Set GLOSSATOR_DATA; docs/benchmarks.md says where the data is from.")
    if name in _PARALLEL:
        return [Source(folder / f"train.{_PARALLEL[name]}", "sentences", folder / "train.es")]
    if name in _BOOKS:
        return [Source(folder / "cldf", "dictionary"), Source(folder / "grammar" / "main.tex", "grammar")]
    return [Source(folder / "train.txt", "sentences"), *(Source(path, "dictionary") for path in folder.glob("*.lift"))]


def make_pack(name: str, folder: Path) -> Path:
    """A pack's settings, not yet built."""
    if not (folder / SETTINGS_FILE).exists():
        create_pack(folder, name.title(), "Spanish" if name in _PARALLEL else "English", sources(name))
    return folder


def open_pack(name: str) -> Pack:
    return Pack.open(make_pack(name, PACKS / name))


def dev_set(name: str) -> list[Sentence]:
    """The published dev set; for a language with none, a seeded sample of the dictionary's examples of 4+ words."""
    pack, folder = open_pack(name), DATA / name
    if name in _PARALLEL:
        return pack.read_sentences(folder / f"dev.{_PARALLEL[name]}", folder / "dev.es")
    if name not in _BOOKS:
        return pack.read_sentences(folder / "dev.txt")
    examples = {s.text: s for s in pack.corpus if s.origin.file.endswith("examples.csv") and len(s.text.split()) >= 4}
    return random.Random(0).sample(list(examples.values()), HELD_OUT)


def pack_and_test(name: str) -> tuple[Pack, list[Sentence]]:
    """A dev set, and the pack with every trace of it removed."""
    pack, test = open_pack(name), dev_set(name)
    return pack.with_contents(without_leaks(pack.contents(), test)[0]), test
