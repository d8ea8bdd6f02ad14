"""Reading the 12 MB Natugu LIFT dictionary, against a bare lxml parse and walk of it."""

from pathlib import Path

from lxml import etree

from benchmarks.packs import DATA
from benchmarks.report import print_table, seconds
from glossator.indexes.readers import read
from glossator.indexes.sources import Hints, Source
from glossator.indexes.spelling import Spelling

REPEATS = 9


def parse_and_walk(path: Path) -> int:
    return sum(1 for _ in etree.parse(path).iter())


def main() -> None:
    path = DATA / "natugu" / "dictionary.lift"
    sentences = read(Source(DATA / "natugu" / "train.txt")).contents.sentences
    hints = Hints("Natugu", "English", frozenset(Spelling().keys(" ".join(sentence.text for sentence in sentences))))
    bare = seconds(lambda: parse_and_walk(path), REPEATS)
    ours = seconds(lambda: read(Source(path), hints), REPEATS)
    print_table(
        ["Natugu LIFT", f"Seconds, best of {REPEATS}", "Ratio"],
        [["lxml parse and walk", f"{bare:.2f}", "1.0"], ["Glossator", f"{ours:.2f}", f"{ours / bare:.1f}"]],
    )


if __name__ == "__main__":
    main()
