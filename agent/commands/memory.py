"""The `memory` command.

examples:
  glossator memory demo approve "Mtoto analala." "The child is asleep."
  glossator memory demo add tarakilishi computer --binding --part-of-speech n
  glossator memory demo list
  glossator memory demo undo 2
  glossator memory demo export -o approved.tmx
"""

import argparse
import sys
from pathlib import Path

from glossator.chat.pairs import language_of_second
from glossator.chat.teaching import approved
from glossator.commands.bars import progress_bar
from glossator.commands.options import add_pack
from glossator.documents.output import safe_output
from glossator.exports import EXPORTS, lesson_line, lessons_listing
from glossator.indexes.atomic import replacing
from glossator.indexes.errors import GlossatorError
from glossator.translation import Translation
from glossator.translator import Translator

# What each action takes, and how many of them it may be given.
_ACTIONS = {
    "list": ("", [0]),
    "approve": ("SOURCE TRANSLATION", [2]),
    "add": ("WORD MEANING", [2]),
    "undo": ("[N]", [0, 1]),
    "export": ("[-o FILE]", [0]),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)
    add = parser.add_argument
    usages = ", ".join(f"{action} {usage}".strip() for action, (usage, _) in _ACTIONS.items())
    add("action", nargs="?", choices=_ACTIONS, default="list", metavar="ACTION", help=usages)
    add("texts", nargs="*", metavar="TEXT", help="what the action takes")
    add("--to", metavar="NAME", help="the language of the second text (default: tell from the words)")
    add("--binding", action="store_true", help="add: flag every result that ignores this word")
    add("--part-of-speech", default="", metavar="TAG", help="add: the word's part of speech")
    add("--format", choices=EXPORTS, help="export: the format (default: by the file's ending, or tsv)")
    add("-o", "--output", type=Path, metavar="FILE", help="export: write here instead of to standard output")


def run(arguments: argparse.Namespace) -> int:
    action, texts = arguments.action, arguments.texts
    usage, counts = _ACTIONS[action]
    if len(texts) not in counts or (action == "undo" and not all(text.isdecimal() for text in texts)):
        raise GlossatorError(f"Write it as: glossator memory PACK {action} {usage}. Put a text with spaces in quotes.")
    translator = Translator.open(arguments.pack, progress=progress_bar)
    memory = translator.pack.memory
    if action == "list":
        print(lessons_listing(memory.lessons()))
    elif action == "undo":
        print("Withdrew", lesson_line(memory.undo(*map(int, texts))))
    elif action == "export":
        _export(translator, arguments.format, arguments.output)
    else:
        _teach(translator, arguments)
    return 0


def _teach(translator: Translator, arguments: argparse.Namespace) -> None:
    first, second = arguments.texts
    to = arguments.to or language_of_second(translator.pack, first, second, None)
    if arguments.action == "approve":
        print(approved(translator, to, [Translation(1, first, second, "approved")]).text)
    else:
        kind = {"binding": arguments.binding, "part_of_speech": arguments.part_of_speech}
        print("Added", lesson_line(translator.add_word(first, second, to=to, **kind)))


def _export(translator: Translator, chosen: str | None, output: Path | None) -> None:
    name = chosen or (output.suffix[1:].lower() if output else "tsv")
    if name not in EXPORTS:
        raise GlossatorError(f"{output}: the format is not clear. End the name in .tsv or .tmx, or give --format.")
    exported = EXPORTS[name](translator.pack)
    if output is None:
        sys.stdout.buffer.write(exported)
        return
    with replacing(safe_output(output, translator.pack)) as scratch:
        scratch.write_bytes(exported)
