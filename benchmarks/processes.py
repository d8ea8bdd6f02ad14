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


def cost(*command: object, repeats: int = 1) -> Cost:
    """The best of some runs. Linux counts this process's memory as the least that a child can have used."""
    costs = []
    for _ in range(repeats):
        start = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([str(word) for word in command], **quiet) as process:
            errors = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, errors
        costs.append(
            Cost(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
        )
    return min(costs)
