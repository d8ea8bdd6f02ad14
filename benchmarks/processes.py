"""The time and peak memory of whole commands."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

GLOSSATOR = Path(sys.executable).with_name("glossator")


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def cost(*command: object, repeats: int = 1) -> Cost:
    """The best of some runs. A small process starts each, as a child's peak memory is never below its parent's."""
    launcher = [sys.executable, __file__, *map(str, command)]
    return min(Cost(*map(float, subprocess.check_output(launcher).split())) for _ in range(repeats))


def _launch(command: list[str]) -> None:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(errors)
    print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


if __name__ == "__main__":
    _launch(sys.argv[1:])
