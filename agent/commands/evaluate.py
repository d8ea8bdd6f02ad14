"""The `evaluate` command.

examples:
  glossator evaluate demo --test demo/test.tsv
  glossator evaluate demo --test demo/test.tsv --model openai:gpt-4o-mini --budget 300 --budget 1000 --html report.html
  glossator evaluate natugu tsez --model openai:gpt-4o-mini --method glossator --method back-to-school:W+S --encipher
  glossator evaluate shipibo --parallel dev.shp dev.es --to Shipibo --system nllb.shp
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from glossator.asking.cost import Spending
from glossator.cli import UNFINISHED
from glossator.commands.bars import progress_bar
from glossator.commands.holding import add_holding_options, check_imported, only_plans, report_requests, start_holding
from glossator.commands.options import add_method_options, add_model_options, method_settings, open_translator
from glossator.documents.output import safe_output
from glossator.evaluation import Comparison, evaluate, html_report, read_test, summary
from glossator.evaluation.comet import PROGRAM, find_comet, with_comet
from glossator.evaluation.results import results_json
from glossator.evaluation.trial import read_lines
from glossator.indexes.atomic import replacing
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Sentence
from glossator.translator import Translator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("packs", type=Path, nargs="+", metavar="PACK", help="one or more packs' folders")
    add = parser.add_argument_group(
        "test set (default: hold out a tenth of the pack's sentences, up to 200)"
    ).add_argument
    add(
        "--test",
        type=Path,
        nargs=1,
        action="append",
        dest="tests",
        default=[],
        metavar="FILE",
        help="translated sentences in any format; with several packs, one for each or a name inside each",
    )
    add(
        "--parallel",
        type=Path,
        nargs=2,
        action="append",
        dest="tests",
        metavar=("LANGUAGE_FILE", "PIVOT_FILE"),
        help="the same, as two aligned files",
    )
    add("--to", metavar="NAME", help="the language to translate into (default: both)")
    add("--limit", type=int, metavar="N", help="only the first N test sentences; or hold out N")
    add("--encipher", action="store_true", help="substitute the language's letters, so that no model knows it")
    add("--keep-leaks", action="store_true", help="count the test sentences that the pack holds, but leave them in")
    add = parser.add_argument_group("what to compare (the first three may be repeated)").add_argument
    add("--method", action="append", dest="methods", metavar="NAME", help="a method (default: the pack's)")
    add(
        "--budget",
        type=_budget,
        action="append",
        dest="budgets",
        default=[],
        metavar="N",
        help="tokens a sentence, or auto",
    )
    add("--system", type=Path, action="append", default=[], metavar="FILE", help="another system's translations")
    add("--draft", type=Path, metavar="FILE", help="drafts for every method to correct")
    add("--equal-size", action="store_true", help="slow: give each selection as many entries as the round trip finds")
    add = parser.add_argument_group("results").add_argument
    add("--json", action="store_true", help="everything as JSON, which `analyse` reads")
    add("--html", type=Path, metavar="FILE", help="also write a report with plots and the worst sentences")
    add("--comet", nargs="?", const=PROGRAM, metavar="PROGRAM", help="add COMET, by a comet-score installed apart")
    add_model_options(parser)
    add_method_options(parser, with_method_and_budget=False)
    add_holding_options(parser)


def _budget(text: str) -> int | None:
    if text != "auto" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is neither a whole number nor auto")
    return None if text == "auto" else int(text)


def run(arguments: argparse.Namespace) -> int:
    files = _test_files(arguments)
    comet = arguments.comet and find_comet(arguments.comet)
    translators = [open_translator(arguments, pack) for pack in arguments.packs]
    tests = [read_test(t.pack, *paths) if paths else None for t, paths in zip(translators, files, strict=True)]
    inputs = [*(path for paths in files for path in paths), *arguments.system, arguments.draft]
    _check_for_every_pack(arguments, translators, [*inputs, *arguments.import_batch])
    start_holding(arguments, translators, [*inputs, arguments.html])
    comparisons: list[Comparison] = []
    for place, (translator, test) in enumerate(zip(translators, tests, strict=True)):
        _share_cost_limit(arguments.max_cost, translators[:place], translator)
        comparisons += _evaluate(arguments, translator, test)
    check_imported(arguments, translators)
    report_requests(arguments, translators)
    if only_plans(arguments):
        _report_omissions(comparisons)
        return 0
    _write(arguments, [with_comet(comparison, comet) if comet else comparison for comparison in comparisons])
    return 0 if all(comparison.is_complete for comparison in comparisons) else UNFINISHED


def _check_for_every_pack(
    arguments: argparse.Namespace, translators: Sequence[Translator], inputs: list[Path | None]
) -> None:
    """What would otherwise fail only after the first packs had been paid for."""
    for translator in translators:
        if arguments.to:
            translator.pack.source_side(arguments.to)
        if arguments.html:
            safe_output(arguments.html, translator.pack, inputs)


def _report_omissions(comparisons: Sequence[Comparison]) -> None:
    """What a dry run or a batch file does not cover."""
    rows = [row for comparison in comparisons for row in comparison.rows]
    if any(row.pending and row.prompt_tokens is None for row in rows):
        print("More requests will follow these: some prompts are made from their replies.", file=sys.stderr)
    for row in rows:
        if row.problem:
            print(f"{row.name} is left out. {row.problem}", file=sys.stderr)


def _write(arguments: argparse.Namespace, comparisons: Sequence[Comparison]) -> None:
    if arguments.html:
        with replacing(arguments.html.resolve()) as scratch:
            scratch.write_text(html_report(comparisons), encoding="utf-8")
        print(f"Wrote {arguments.html}.", file=sys.stderr)
    print(results_json(comparisons) if arguments.json else summary(comparisons))


def _test_files(arguments: argparse.Namespace) -> list[list[Path]]:
    """For each pack: no file, one, or an aligned pair."""
    packs: list[Path] = arguments.packs
    tests: list[list[Path]] = arguments.tests
    if len({pack.resolve() for pack in packs}) < len(packs):
        raise GlossatorError("A pack is named twice. To try it on another test set, evaluate it again.")
    if len(packs) > 1 and (arguments.draft or arguments.system):
        raise GlossatorError(
            "--draft and --system belong to one pack. Evaluate each alone; `analyse` joins the results."
        )
    if len(tests) == len(packs):
        return tests
    if len(tests) > 1 or any(path.is_absolute() for paths in tests for path in paths):
        raise GlossatorError("Give one test set for each pack, in order, or one name that each pack's folder has.")
    return [[pack / path for paths in tests for path in paths] for pack in packs]


def _share_cost_limit(limit: float | None, earlier: Sequence[Translator], translator: Translator) -> None:
    """Each pack keeps its own replies, but the limit is the whole run's."""
    if limit is not None and earlier and translator.asker and (price := translator.asker.price):
        spent = sum(price.of(done.asker.spending.usage) for done in earlier if done.asker)
        translator.asker.spending = Spending(price, limit - spent)


def _evaluate(arguments: argparse.Namespace, translator: Translator, test: list[Sentence] | None) -> list[Comparison]:
    only_scores = arguments.system and not (translator.asker or arguments.budgets or arguments.methods)
    return evaluate(
        translator,
        test,
        to=arguments.to,
        methods=[] if only_scores else arguments.methods,
        budgets=arguments.budgets,
        drafts=read_lines(arguments.draft) if arguments.draft else None,
        systems={str(path): read_lines(path) for path in arguments.system},
        limit=arguments.limit,
        enciphered=arguments.encipher,
        keep_leaks=arguments.keep_leaks,
        equal_size=arguments.equal_size,
        progress=progress_bar,
        **method_settings(arguments),
    )
