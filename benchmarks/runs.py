"""Long runs: throughput against a server with a fixed latency, and the drafter over a whole book."""

import itertools
import random
import tempfile
import time
import uuid
from pathlib import Path

from benchmarks.packs import open_pack
from benchmarks.processes import GLOSSATOR, cost
from benchmarks.report import print_table
from tests.chat_server import ChatServer, Say, shout

IN_FLIGHT = 32
ROUNDS = 20
# Lines a request, and the latency. Twenty lines in a second is faster than models write, and shows where the CPU binds.
LOADS = [(1, 1.0), (20, 3.0), (20, 1.0)]
BOOK_LINES = 31_000


def new_lines(texts: list[str], count: int) -> str:
    """Halves of real sentences joined at random, so that no line is in the pack or stands twice."""
    chance, words = random.Random(0), [text.split() for text in texts]
    pairs = (chance.sample(words, 2) for _ in itertools.count())
    lines = (" ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :]) for first, second in pairs)
    return "".join(f"{line}\n" for line in itertools.islice(lines, count))


def throughput(pack: Path, text: Path, group: int, latency: float) -> list[object]:
    starts = []

    def respond(body: dict) -> Say:
        starts.append(time.perf_counter())
        time.sleep(latency)
        # Counting tokens would take the server a share of the same cores.
        return Say(shout(body), prompt_tokens=len(body["messages"][-1]["content"]))

    with ChatServer(respond) as server:
        # A model name of its own keeps an earlier run's replies from being reused.
        model = ["--model", f"openai:{uuid.uuid4()}", "--base-url", server.url, "--concurrency", IN_FLIGHT]
        whole = cost(GLOSSATOR, "translate", pack, "--to", "English", "-i", text, "--group", group, *model).seconds
    ideal, busy = len(starts) * latency / IN_FLIGHT, max(starts) + latency - min(starts)
    return [group, latency, len(starts), f"{ideal:.1f}", f"{whole:.1f}", f"{ideal / busy:.0%}", f"{ideal / whole:.0%}"]


def main() -> None:
    natugu, guarani = open_pack("natugu"), open_pack("guarani")
    with tempfile.TemporaryDirectory() as scratch:
        text, rows = Path(scratch, "in.txt"), []
        for group, latency in LOADS:
            text.write_text(new_lines([s.text for s in natugu.corpus.first(791)], IN_FLIGHT * ROUNDS * group), "utf-8")
            rows.append(throughput(natugu.folder, text, group, latency))
        print(f"Natugu, {IN_FLIGHT} requests in flight.\n")
        shares = ["Of ideal, first request to last reply", "Of ideal, with start-up"]
        print_table(["Lines a request", "Latency, s", "Requests", "Ideal, s", "Command, s", *shares], rows)

        rows = []
        for count in (BOOK_LINES // 10, BOOK_LINES):
            text.write_text(new_lines([sentence.text for sentence in guarani.corpus], count), "utf-8")
            spent = cost(
                GLOSSATOR, "translate", guarani.folder, "--to", "Spanish", "-i", text, "-o", Path(scratch, "out.txt")
            )
            rows.append(
                [f"{count:,}", f"{spent.seconds:.1f}", f"{count / spent.seconds:.0f}", f"{spent.megabytes:.0f}"]
            )
        print_table(["Guarani lines drafted offline", "Seconds", "Lines a second", "Peak MB"], rows)


if __name__ == "__main__":
    main()
