"""The `demo` command.

examples:
  glossator demo
"""

import argparse
import shutil
import sys
from importlib.resources import as_file, files
from pathlib import Path

from glossator.commands.bars import progress_bar
from glossator.commands.translate import explanation
from glossator.indexes.errors import GlossatorError
from glossator.translator import Translator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("demo"),
        metavar="FOLDER",
        help="where to put the pack (default: demo)",
    )


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    with as_file(files("glossator.examples") / "swahili") as bundled:
        if not folder.exists() or not any(folder.iterdir()):
            shutil.copytree(bundled, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        elif not all((folder / file.name).exists() for file in bundled.iterdir()):
            raise GlossatorError(f"{folder}: there are other files here. Name a new folder: glossator demo FOLDER.")
    print("Opening the example pack. The first build downloads the embedding model.", file=sys.stderr)
    translator = Translator.open(folder, progress=progress_bar)
    pack = translator.pack
    print(f"{pack.language} and {pack.pivot}, from model-written sources in {folder}. Drafted offline:")
    first, second = pack.read_sentences(folder / "test.tsv")[:2]
    for source, to in [(first.text, pack.pivot), (second.translation, pack.language)]:
        result = translator.translate(source, to=to)
        print("", source, f"→ {result.text}", *explanation(result), sep="\n")
    print(f'\nNext: glossator translate {folder} --to English "Watoto wanacheza."\n  or: glossator chat {folder}')
    return 0
