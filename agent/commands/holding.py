"""The options with which a command sends nothing: dry runs and batch files."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from glossator.documents.output import safe_output
from glossator.indexes.errors import GlossatorError
from glossator.translation import Usage

if TYPE_CHECKING:
    from glossator.asking.asker import Asker
    from glossator.translator import Translator


def add_holding_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("sending nothing").add_argument
    add("--dry-run", action="store_true", help="give the requests, tokens and cost still to come")
    add("--export-batch", type=Path, metavar="FILE", help="write the unanswered requests as an OpenAI batch file")
    add(
        "--import-batch",
        type=Path,
        metavar="FILE",
        action="append",
        default=[],
        help="take replies from a batch's output; may be repeated",
    )


def only_plans(arguments: argparse.Namespace) -> bool:
    """Whether the run is for its requests, and has no results to write."""
    return bool(arguments.dry_run or (arguments.export_batch and not arguments.import_batch))


def start_holding(
    arguments: argparse.Namespace, translators: Sequence[Translator], inputs: Iterable[Path | None]
) -> None:
    """Before a run. `inputs` are the files that an exported batch must not replace."""
    if not (arguments.dry_run or arguments.export_batch or arguments.import_batch):
        return
    from glossator.asking.batch import import_batch

    imported = import_batch(arguments.import_batch)
    kept = [*inputs, *arguments.import_batch]
    for translator in translators:
        if arguments.export_batch:
            safe_output(arguments.export_batch, translator.pack, kept)
        if translator.asker:
            translator.asker.hold(imported)
        elif not arguments.dry_run:
            raise GlossatorError("A batch file is for a chat model. Name it, as in --model openai:gpt-4o-mini.")


def check_imported(arguments: argparse.Namespace, translators: Sequence[Translator]) -> None:
    """After a run, and before its results are written."""
    askers = _askers(translators)
    if arguments.import_batch and askers[0].imported and not any(asker.claimed for asker in askers):
        raise GlossatorError(
            f"{arguments.import_batch[0]}: none of these replies is to this run's requests. "
            "Import with the same pack, input and options as the export."
        )


def report_requests(arguments: argparse.Namespace, translators: Sequence[Translator]) -> None:
    """After a run: write the batch file, and say what was or would be spent."""
    askers = _askers(translators)
    unsent = {request.id: request for asker in askers for request in asker.unsent.values()}.values()
    estimate = sum((request.estimate for request in unsent), Usage())
    if arguments.dry_run:
        print(f"Would send {_bill(len(unsent), estimate, askers)}")
    elif arguments.export_batch:
        from glossator.asking.batch import export_batch

        paths = export_batch(arguments.export_batch, unsent, askers[0].model.name)
        bill = _bill(len(unsent), estimate, askers)
        print(f"Wrote {', '.join(map(str, paths))}: {bill} Batch discounts are not counted.", file=sys.stderr)
    elif count := sum(asker.spending.requests for asker in askers):
        print(f"Sent {_bill(count, sum((a.spending.usage for a in askers), Usage()), askers)}", file=sys.stderr)


def _askers(translators: Sequence[Translator]) -> list[Asker]:
    return list(dict.fromkeys(translator.asker for translator in translators if translator.asker))


def _bill(requests: int, usage: Usage, askers: Sequence[Asker]) -> str:
    if not askers:
        return "0 requests and 0 tokens: this model runs here, at no cost."
    price = askers[0].price
    money = f", about ${price.of(usage):.4f}." if price else ". Give --price IN,OUT to see the cost."
    return (
        f"{requests} request{'s' * (requests != 1)}: {usage.input_tokens} tokens in, {usage.output_tokens} out{money}"
    )
