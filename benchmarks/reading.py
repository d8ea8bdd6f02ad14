"""Reading the 12 MB Natugu LIFT dictionary, against a bare lxml parse and walk of it."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from glossator.indexes.readers import read
from glossator.indexes.sources import Hints, Source
from glossator.indexes.spelling import Spelling

ROUNDS = 7


def parse_and_walk(path: Path) -> int:
    """Visit every element and look at its tag and its text."""
    return sum(len(element.text or "") for element in etree.parse(path).iter() if element.tag)


def parse_and_count(path: Path) -> int:
    """Visit every element and look at nothing."""
    return sum(1 for _ in etree.parse(path).iter())


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def main() -> None:
    natugu = Path(os.environ.get("GLOSSATOR_DATA", "../shared/data")) / "natugu"
    path = natugu / "dictionary.lift"
    sentences = read(Source(natugu / "train.txt")).contents.sentences
    hints = Hints("Natugu", "English", frozenset(Spelling().keys(" ".join(sentence.text for sentence in sentences))))
    jobs = {
        "lxml parse, and a walk that reads tags and text": lambda: parse_and_walk(path),
        "lxml parse, and a walk that reads nothing": lambda: parse_and_count(path),
        "Glossator: decode, choose the fields, read every record": lambda: read(Source(path), hints),
    }
    # The jobs take turns, so that a busy spell slows them alike.
    rounds = [[cpu_seconds(job) for job in jobs.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print(f"| Natugu LIFT | CPU seconds, best of {ROUNDS} | Glossator takes |\n|---|---|---|")
    for name, seconds in zip(jobs, best, strict=True):
        print(f"| {name} | {seconds:.3f} | {best[-1] / seconds:.1f}× |")


if __name__ == "__main__":
    main()
