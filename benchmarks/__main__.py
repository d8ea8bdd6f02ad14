"""Run the benchmarks named, or all of them, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = ["retrieval", "evidence", "drafter", "analysis", "grammar", "mining", "reading", "runs", "paths"]

for name in sys.argv[1:] or BENCHMARKS:
    print(f"## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
