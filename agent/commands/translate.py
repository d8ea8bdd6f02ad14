"""The `translate` command.

examples:
  glossator translate demo --to English "Mtoto anasoma kitabu." --evidence
  glossator translate demo --to Swahili -i story.txt --paragraphs -o hadithi.txt --model openai:gpt-4o-mini
  glossator translate demo --to English -i survey.xlsx --column Answer -o translated.xlsx
  glossator translate demo --to English -i book.txt --model openai:gpt-4o-mini --dry-run
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

import orjson

from glossator.cli import UNFINISHED
from glossator.commands.bars import results_bar
from glossator.commands.holding import add_holding_options, check_imported, only_plans, report_requests, start_holding
from glossator.commands.options import open_translator
from glossator.commands.text_input import add_text_options, input_files, read_document, wants_json, write_output
from glossator.translation import Translation


def add_arguments(parser: argparse.ArgumentParser, correcting: bool = False) -> None:
    add_text_options(parser, with_drafts=correcting)
    parser.add_argument(
        "--evidence", action="store_true", help="show each line's evidence and doubts on standard error"
    )
    add_holding_options(parser)
    parser.set_defaults(correcting=correcting)


def run(arguments: argparse.Namespace) -> int:
    translator = open_translator(arguments)
    document = read_document(arguments, translator.pack)
    start_holding(arguments, [translator], [*input_files(arguments), arguments.output])
    results = translator.run(document.lines, to=arguments.to, correcting=arguments.correcting)
    statuses: Counter[str] = Counter()

    def pieces() -> Iterator[bytes]:
        watched = _reported(results_bar(results, len(document.lines)), statuses, arguments.evidence)
        if wants_json(arguments):
            yield from (orjson.dumps(result.as_json(), option=orjson.OPT_APPEND_NEWLINE) for result in watched)
        else:
            yield from document.render(watched, arguments.output.suffix.lower() if arguments.output else "")
        check_imported(arguments, [translator])

    if not only_plans(arguments):
        write_output(arguments, translator.pack, pieces())
    elif translator.asker:
        for _ in results_bar(results, len(document.lines)):
            pass
    report_requests(arguments, [translator])
    if statuses["draft"]:
        what = (
            "Nothing was corrected: these are drafts"
            if arguments.correcting
            else "These are drafts, which give the gist"
        )
        print(f"{what}. Name a chat model with --model to do better.", file=sys.stderr)
    if failures := statuses["failed"] + statuses["uncorrected"]:
        print(f"{failures} of {statuses.total()} lines failed. The same command asks only for those.", file=sys.stderr)
    return UNFINISHED if failures else 0


def _reported(results: Iterable[Translation], statuses: Counter[str], with_evidence: bool) -> Iterator[Translation]:
    for result in results:
        statuses[result.status] += 1
        yield result
        if not result.ok:
            print(f"Line {result.line}: {result.status}: {result.cause}", file=sys.stderr)
        elif result.doubts.ignored_terms and not with_evidence:
            print(f"Line {result.line}: {result.doubts.notes()[0]}", file=sys.stderr)
        if with_evidence:
            print("\n".join(explanation(result)), file=sys.stderr)


def explanation(result: Translation) -> Iterator[str]:
    yield from (f"  {evidence.kind:<9}{evidence}" for evidence in result.evidence)
    yield from (f"  {'doubt':<9}{note}" for note in result.doubts.notes())
    yield f"  {'status':<9}{result.status}, confidence {result.confidence:.2f}"
