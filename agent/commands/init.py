"""The `init` command.

examples:
  glossator init natugu --language Natugu --pivot English --dictionary lexicon.lift --sentences texts.txt
  glossator init shipibo --language Shipibo --pivot Spanish --parallel train.shp train.es
  glossator init palula --language Palula --pivot English --from fieldwork
  glossator init ik --language Ik --pivot English --dictionary words.xlsx --field gloss=Meaning
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from glossator.commands.bars import progress_bar
from glossator.commands.build import source_lines
from glossator.commands.inspect import field_setting
from glossator.commands.options import add_pack
from glossator.indexes.creation import create_pack
from glossator.indexes.settings import ROLES, SETTINGS_FILE
from glossator.indexes.sources import Source


class _AddSource(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, given: argparse.Namespace, paths: Any, _: Any = None) -> None:
        given.sources = [*given.sources, Source(paths[0], self.const, *paths[1:])]


class _DescribeSource(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, given: argparse.Namespace, value: Any, _: Any = None) -> None:
        if not given.sources:
            parser.error(f"{self.option_strings[0]} goes after the file that it is for")
        last = given.sources[-1]
        change = {"fields": dict([*last.fields.items(), value])} if self.dest == "field" else {self.dest: value}
        given.sources[-1] = replace(last, **change)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)
    add = parser.add_argument
    add("--language", required=True, metavar="NAME", help="the language to be translated")
    add("--pivot", required=True, metavar="NAME", help="the language of its glosses and translations")
    for role in ROLES:
        add(f"--{role}", action=_AddSource, const=role, nargs=1, type=Path, metavar="F", help="a file; may be repeated")
    pair = ("LANGUAGE_FILE", "PIVOT_FILE")
    add("--parallel", action=_AddSource, nargs=2, type=Path, metavar=pair, help="two files aligned by line or verse")
    add(
        "--from",
        dest="folder",
        type=Path,
        metavar="FOLDER",
        help="take all that can be read there (default: PACK, if no file is named)",
    )
    add(
        "--field",
        action=_DescribeSource,
        type=field_setting,
        metavar="NAME=VALUE",
        help="which column, tier or marker is which, in the file before it",
    )
    add("--encoding", action=_DescribeSource, metavar="NAME", help="the encoding of the file before it")
    parser.set_defaults(sources=[])


def run(arguments: argparse.Namespace) -> int:
    searched = arguments.folder or (arguments.pack if arguments.pack.is_dir() and not arguments.sources else None)
    reports, left_out = create_pack(
        arguments.pack, arguments.language, arguments.pivot, arguments.sources, searched, progress_bar
    )
    for report in reports:
        print("\n".join(source_lines(report)))
    for problem in left_out:
        print(f"Left out {problem}")
    following = f"run: glossator build {arguments.pack}" if reports else "add your files to it."
    print(f"Wrote {arguments.pack / SETTINGS_FILE}. Check it, then {following}", file=sys.stderr)
    return 0
