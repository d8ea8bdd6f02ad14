"""The `analyse` command.

analyses of the results that `evaluate --json` wrote:
  wins          every system's score in every language, with means and wins
  significance  the paired bootstrap against --baseline, or against the best method
  changes       how many languages --method improves and degrades from --baseline
  entries       the parts of speech that --method (default: slow) selected
  case          every system's translation of one --line
  regression    what explains the score of --method: --baseline's score, the pack's size and its book
and of packs:
  packs         entries, sentences and the book's length; with --perplexity, that too

examples:
  glossator analyse changes results.json --method slow --baseline slow:noun --metric BLEU
  glossator analyse packs demo --perplexity
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import orjson

from glossator.commands.bars import progress_bar
from glossator.evaluation.analyses import languages
from glossator.evaluation.analyses.books import GPT_2, Book, measure_book, pack_sizes
from glossator.evaluation.analyses.entries import parts_of_speech
from glossator.evaluation.analyses.regression import regression
from glossator.evaluation.metrics import MAIN_METRIC
from glossator.evaluation.results import Comparison, read_results
from glossator.evaluation.table import Table
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack

_ANALYSES = ("wins", "significance", "changes", "entries", "case", "regression", "packs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("analysis", choices=_ANALYSES, metavar="ANALYSIS", help="one of those listed below")
    add("paths", type=Path, nargs="+", metavar="PATH", help="files of results, or packs")
    add("--method", metavar="NAME", help="the system to study, as the results name it")
    add("--baseline", metavar="NAME", help="the system to compare it with")
    add("--metric", choices=(MAIN_METRIC, "chrF", "BLEU", "COMET"), default=MAIN_METRIC, help="(default: %(default)s)")
    add("--line", type=int, default=1, metavar="N", help="case: the test sentence (default: 1)")
    add("--perplexity", action="store_true", help="packs: have a language model read each book, which takes minutes")
    add("--perplexity-model", default=GPT_2, metavar="NAME", help="a causal model or its folder (default: %(default)s)")
    add(
        "--sentences",
        type=_count_for,
        action="append",
        default=[],
        metavar="LANGUAGE=N",
        help="a count to use for the pack's own, such as the sentences that OPUS has; may be repeated",
    )
    add("--json", action="store_true", help="the tables as JSON")


def _count_for(text: str) -> tuple[str, int]:
    language, _, count = text.rpartition("=")
    if not (language and count.isdecimal()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a name and a count, such as Guarani=2959865")
    return language, int(count)


def run(arguments: argparse.Namespace) -> int:
    tables = list(_tables(arguments))
    if arguments.json:
        print(orjson.dumps([table.as_json() for table in tables], option=orjson.OPT_INDENT_2).decode())
    else:
        print(*tables, sep="\n\n")
    return 0


def _tables(arguments: argparse.Namespace) -> Iterable[Table]:
    method, baseline, metric, model = arguments.method, arguments.baseline, arguments.metric, arguments.perplexity_model
    if arguments.analysis == "packs":
        packs = [Pack.open(path, progress_bar) for path in arguments.paths]
        return pack_sizes(packs, model if arguments.perplexity else None, progress_bar)

    def book_of(folder: str) -> Book:
        return measure_book(Pack.open(folder, progress_bar), model, progress_bar)

    results = _recounted([found for path in arguments.paths for found in read_results(path)], dict(arguments.sentences))
    match arguments.analysis:
        case "wins":
            return languages.wins(results, metric)
        case "significance":
            return languages.significance(results, baseline)
        case "changes":
            if not (method and baseline):
                raise GlossatorError("`changes` compares two systems. Name them with --method and --baseline.")
            return languages.changes(results, method, baseline, metric)
        case "entries":
            return parts_of_speech(results, method or "slow")
        case "case":
            return languages.case_study(results, arguments.line)
    return regression(
        results, method or "back-to-school:W+S+G", baseline or "back-to-school:zero-shot", metric, book_of
    )


def _recounted(comparisons: list[Comparison], counts: dict[str, int]) -> list[Comparison]:
    known = {comparison.conditions.language for comparison in comparisons}
    if unknown := counts.keys() - known:
        raise GlossatorError(f"The results have no language {min(unknown)!r}. Use {', '.join(sorted(known))}.")
    conditions = [c.conditions for c in comparisons]
    conditions = [replace(old, sentences=counts.get(old.language, old.sentences)) for old in conditions]
    return [replace(comparison, conditions=new) for comparison, new in zip(comparisons, conditions, strict=True)]
