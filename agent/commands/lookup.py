"""The `lookup` command.

examples:
  glossator lookup demo hawakusoma
  glossator lookup demo "Watoto wanasoma vitabu."
  glossator lookup demo books --to Swahili --json
"""

import argparse
import json

from glossator.commands.bars import progress_bar
from glossator.commands.options import add_pack
from glossator.explaining import interlinear, word_details
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)
    parser.add_argument("words", nargs="+", metavar="WORD", help="a word or a sentence, in either language")
    parser.add_argument("--to", metavar="NAME", help="the language to explain it in (default: tell from the words)")
    parser.add_argument("--json", action="store_true", help="one JSON object for each word")


def run(arguments: argparse.Namespace) -> int:
    pack = Pack.open(arguments.pack, progress_bar)
    text = " ".join(arguments.words)
    side = pack.source_side(arguments.to) if arguments.to else pack.lookup.side_of(text)
    reports = pack.lookup.words(text, side)
    if not reports:
        raise GlossatorError(f"There is no word in {text!r} to look up. Give a word or a sentence.")
    is_sentence = sum(not report.is_phrase for report in reports) > 1
    if is_sentence and side is Side.LANGUAGE and not arguments.json:
        print(interlinear(reports), end="\n\n")
    for report in {report.key: report for report in reports}.values():
        details = word_details(pack, side, report, brief=is_sentence)
        if arguments.json:
            print(json.dumps({"word": report.word, "evidence": [e.as_json() for e in details]}, ensure_ascii=False))
        else:
            print(f"{report.word} ({pack.name(side)})")
            print(
                "\n".join(f"  {evidence.kind:<9}{evidence}" for evidence in details) or "  The pack has nothing on it."
            )
    return 0
