"""A pack ten times Guarani's size, with a 100,000-entry dictionary, generated from Guarani's text."""

import random
import zlib
from pathlib import Path

from benchmarks.packs import DATA
from glossator.indexes.creation import create_pack
from glossator.indexes.settings import SETTINGS_FILE
from glossator.indexes.sources import Source

COPIES = 10
ENTRIES = 100_000
_SYLLABLES = ["", "ka", "mi", "tu", "re", "so", "pa", "ne", "lo", "vi"]


def _varied(line: str, copy: int) -> str:
    """A third of the longer words change in each copy, so that the vocabulary grows with the text."""
    changes = [len(word) > 4 and zlib.crc32(f"{copy}{word}".encode()) % 3 == 0 for word in line.split()]
    words = [_SYLLABLES[copy] * change + word for word, change in zip(line.split(), changes, strict=True)]
    return " ".join(words if any(changes) else [*words, _SYLLABLES[copy]]).strip()


def make_large_pack(folder: Path) -> Path:
    if (folder / SETTINGS_FILE).exists():
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary = {}
    for side in ("gn", "es"):
        lines = (DATA / "guarani" / f"train.{side}").read_text(encoding="utf-8").split("\n")[:-1]
        text = "".join(f"{_varied(line, copy) if line.strip() else ''}\n" for copy in range(COPIES) for line in lines)
        (folder / f"train.{side}").write_text(text, encoding="utf-8")
        vocabulary[side] = sorted({word for word in set(text.lower().split()) if word.isalpha()})
    chance = random.Random(0)
    headwords = sorted({word + ending for word in vocabulary["gn"] for ending in _SYLLABLES[:3]})
    rows = (f"{word}\t{chance.choice(vocabulary['es'])}\n" for word in chance.sample(headwords, ENTRIES))
    (folder / "dictionary.tsv").write_text("headword\tgloss\n" + "".join(rows), encoding="utf-8")
    sources = [
        Source(folder / "train.gn", "sentences", folder / "train.es"),
        Source(folder / "dictionary.tsv", "dictionary"),
    ]
    create_pack(folder, "Guarani", "Spanish", sources)
    return folder
