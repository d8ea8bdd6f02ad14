"""Each feature through Python, the command line and the page, from a tiny pack to one ten times Guarani."""

import json
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.generated import make_large_pack
from benchmarks.packs import PACKS, ROOT, dev_set, make_pack
from benchmarks.processes import GLOSSATOR, Cost, cost
from benchmarks.report import print_table, seconds
from glossator import Translator
from glossator.documents.cells import delimited
from glossator.evaluation import evaluate
from glossator.indexes.pack import Pack
from glossator.indexes.readers import read
from glossator.indexes.records import Sentence
from glossator.indexes.settings import SETTINGS_FILE, read_settings, settings_text, source_text
from glossator.indexes.sources import Hints
from glossator.translator import numbered
from tests.chat_server import ChatServer

SENTENCES = 30
TINY, LARGE = "Tiny", "10 × Guarani"
Figures = dict[str, Cost | float]


def private_copy(original: Path, folder: Path) -> Path:
    """An unbuilt pack with the same sources, and one small file of its own to edit."""
    settings = read_settings(original)
    folder.mkdir()
    (folder / "added.txt").write_text("\\t kwazu\n\\l hotel\n", encoding="utf-8")
    tables = [source_text(source, folder) for source in settings.sources] + ['\n[[sentences]]\npath = "added.txt"\n']
    (folder / SETTINGS_FILE).write_text(settings_text(settings.language, settings.pivot) + "".join(tables), "utf-8")
    return folder


def typical(work: Callable[[str], object], texts: Sequence[str]) -> float:
    """The median time over texts that are each new to the process."""
    return median(seconds(lambda text=text: work(text)) for text in texts)


def command_line(folder: Path, test: Sequence[Sentence], to: str, server: str) -> Figures:
    figures: Figures = {"build": cost(GLOSSATOR, "build", folder)}
    with (folder / "added.txt").open("a", encoding="utf-8") as file:
        file.write("\n\\t zukwa\n\\l radio\n")
    figures["rebuild after adding a sentence"] = cost(GLOSSATOR, "build", folder)
    text, table = test[0].text, folder / "test.tsv"
    table.write_text(delimited([("text", "translation"), *((s.text, s.translation) for s in test)], "\t"), "utf-8")
    for command in ("lookup", "prompt", "translate"):
        figures[command] = cost(GLOSSATOR, command, folder, "--to", to, text, repeats=7)
    figures["correct"] = cost(
        GLOSSATOR, "correct", folder, "--to", to, text, "--model", "openai:m", "--base-url", server
    )
    figures["evaluate"] = cost(GLOSSATOR, "evaluate", folder, "--test", table)
    figures["chat, one turn"] = cost("sh", "-c", 'echo "$1" | "$0" chat "$2"', GLOSSATOR, text, folder, repeats=3)
    return figures


def in_python(folder: Path, test: Sequence[Sentence], to: str, server: str) -> Figures:
    texts, settings = [sentence.text for sentence in test], read_settings(folder)
    hints = Hints(settings.language, settings.pivot)
    uses: dict[str, Callable[[Translator, str], object]] = {
        "lookup": lambda translator, text: translator.lookup(text, to=to),
        "prompt": lambda translator, text: list(translator.requests(numbered([text]), to=to)),
        "translate": lambda translator, text: replace(translator, asker=None).translate(text, to=to),
        "correct": lambda translator, text: translator.correct(text, to=to),
        "chat turn": lambda translator, text: replace(translator, asker=None).chat().send(text),
        "approve": lambda translator, text: translator.approve(f"{text} 1", "approved", to=to),
    }
    figures: Figures = {
        "read the sources": seconds(lambda: [read(source, hints) for source in settings.sources]),
        "open": seconds(lambda: Translator.open(folder), repeats=20),
        "evaluate": seconds(lambda: evaluate(Translator.open(folder), test)),
    }
    for name, use in uses.items():
        translator = Translator.open(folder, "openai:m", base_url=server)
        figures[name] = typical(lambda text, use=use, translator=translator: use(translator, text), texts)
    return figures


def on_the_page(folder: Path, test: Sequence[Sentence], to: str, server: str) -> Figures:
    texts, language = [sentence.text for sentence in test], read_settings(folder).language
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([GLOSSATOR, "serve", folder, "--port", "0"], **pipes) as process:
        address = process.stdout.readline().strip()

        def post(route: str, **body: object) -> bytes:
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(f"{address}api/{route}", json.dumps(body).encode(), headers)
            with urllib.request.urlopen(request) as response:
                return response.read()

        try:
            return {
                "chat turn": typical(lambda text: post("send", message=text), texts),
                "click a word": typical(lambda text: post("word", text=text.split()[-1], language=language), texts),
                "review table": seconds(lambda: post("review", text="\n".join(texts), to=to)),
                "approve": typical(lambda text: post("approve", source=f"{text} 2", text="approved", to=to), texts),
            }
        finally:
            process.terminate()


def packs() -> Iterator[tuple[str, Path, list[Sentence]]]:
    tiny = PACKS / "tiny"
    shutil.copytree(ROOT / "examples" / "swahili", tiny, dirs_exist_ok=True)
    yield TINY, tiny, Pack.open(tiny).read_sentences(tiny / "test.tsv")
    for name in ("natugu", "kalamang", "guarani"):
        yield name.title(), make_pack(name, PACKS / name), dev_set(name)
    yield LARGE, make_large_pack(PACKS / "large"), dev_set("guarani")


def main() -> None:
    fronts = {"Command": command_line, "Python": in_python, "Page": on_the_page}
    columns: dict[str, Figures] = {}
    with ChatServer(lambda body: "A reply.") as server:
        for name, original, test in packs():
            with tempfile.TemporaryDirectory() as scratch:
                folder = private_copy(original, Path(scratch, "pack"))
                given = folder, test[:SENTENCES], read_settings(folder).pivot, server.url
                columns[name] = {
                    f"{f}: {task}": n for f, measure in fronts.items() for task, n in measure(*given).items()
                }
    shown = {
        name: {task: n if isinstance(n, Cost) else f"{n * 1e3:,.1f} ms" for task, n in column.items()}
        for name, column in columns.items()
    }
    print_table(["", *columns], ([task, *(column[task] for column in shown.values())] for task in columns[TINY]))

    importing = cost(sys.executable, "-c", "import langchain_core.runnables, faiss", repeats=7).seconds
    kalamang, guarani, large = columns["Kalamang"], columns["Guarani"], columns[LARGE]
    ratios = {
        f"`--help` to importing LangChain and FAISS ({importing:.2f} s)": cost(GLOSSATOR, "--help", repeats=7).seconds
        / importing,
        "One Kalamang sentence offline, to that import": kalamang["Command: translate"].seconds / importing,
        "One Kalamang `prompt`, to that import": kalamang["Command: prompt"].seconds / importing,
        "Opening the largest pack, to Natugu": large["Python: open"] / columns["Natugu"]["Python: open"],
        "Building the largest pack, to Guarani": large["Command: build"].seconds / guarani["Command: build"].seconds,
        "A prompt from the largest pack, to Guarani": large["Python: prompt"] / guarani["Python: prompt"],
        "Approving a Guarani sentence, to a full build": guarani["Python: approve"] / guarani["Command: build"].seconds,
    }
    print_table(
        ["Time", "Ratio"],
        ([name, f"{ratio:.2f}" if ratio > 0.01 else f"1/{1 / ratio:,.0f}"] for name, ratio in ratios.items()),
    )


if __name__ == "__main__":
    main()
