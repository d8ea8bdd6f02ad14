"""Train a neural drafter on the pack.

examples:
  glossator finetune packs/shipibo --dev dev.tsv --test test.tsv
  glossator finetune packs/natugu --to English --base google-t5/t5-small --learning-rate 1e-3
  accelerate launch --multi_gpu -m glossator finetune packs/guarani
  glossator translate packs/natugu --to English --model local:packs/natugu/saved/neural -i story.txt
"""

import argparse
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path

from glossator.commands.bars import progress_bar
from glossator.indexes.pack import Pack
from glossator.indexes.records import Sentence, Side
from glossator.indexes.saved import SAVED_FOLDER
from glossator.neural.record import Check, TrainingRecord, direction_folder
from glossator.neural.run import Pair, Recipe, Run
from glossator.neural.split import split_sentences


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pack", metavar="PACK", type=Path, help="the pack's folder")
    add("--to", metavar="NAME", help="train only the model into this language (default: one for each direction)")
    add("--base", metavar="MODEL", default=Recipe.base, help="hub name or folder to start from (default: %(default)s)")
    add("--output", metavar="DIR", type=Path, help="where the models go (default: PACK/saved/neural)")
    add("--dev", metavar="FILE", type=Path, help="sentences to score on (default: hold out a tenth, at most 200)")
    add("--test", metavar="FILE", type=Path, action="append", default=[], help="sentences to keep out of training")
    add("--epochs", metavar="N", type=_positive(int), default=Recipe.epochs, help="default: %(default)s")
    add("--batch-size", metavar="N", type=_positive(int), default=Recipe.batch_size, help="default: %(default)s")
    add(
        "--learning-rate", metavar="R", type=_positive(float), default=Recipe.learning_rate, help="default: %(default)s"
    )
    add("--seed", metavar="N", type=int, default=Recipe.seed, help="for the hold-out and the training")
    add("--overwrite", action="store_true", help="replace a model trained on other sentences or settings")


def run(arguments: argparse.Namespace) -> int:
    runs = _runs(Pack.open(arguments.pack, progress_bar), arguments)
    # Both folders are checked first, so that a refusal does not come after hours of training.
    records = [each.finished(arguments.overwrite) for each in runs]
    for each, record in zip(runs, records, strict=True):
        record = record or _train(each)
        if _is_first_process():
            best = record.best
            print(f"{record.direction}: dev chrF++ {best.chrf:.1f} at step {best.step}, saved in {each.folder}")
    return 0


def _runs(pack: Pack, arguments: argparse.Namespace) -> list[Run]:
    sides = [pack.source_side(arguments.to)] if arguments.to else list(Side)
    dev = pack.read_sentences(arguments.dev) if arguments.dev else None
    test = [sentence for path in arguments.test for sentence in pack.read_sentences(path)]
    # NumPy takes no seed outside this range.
    seed = arguments.seed % 2**32
    split = split_sentences(pack.contents().sentences, dev, test, seed)
    recipe = Recipe(arguments.base, arguments.epochs, arguments.batch_size, arguments.learning_rate, seed)
    output = arguments.output or pack.folder / SAVED_FOLDER / "neural"
    return [
        Run(
            pack.name(side),
            pack.name(side.other),
            _pairs(split.train, side),
            _pairs(split.dev, side),
            recipe,
            direction_folder(output, side),
        )
        for side in sides
    ]


def _pairs(sentences: list[Sentence], source: Side) -> list[Pair]:
    return [(sentence.on(source), sentence.on(source.other)) for sentence in sentences]


def _train(run: Run) -> TrainingRecord:
    _say(f"{run.source} into {run.target}: {len(run.train)} sentences to train on, {len(run.dev)} to score on.")
    if checkpoint := run.last_checkpoint():
        _say(f"Resuming from {checkpoint.name}.")
    from glossator.neural.training import train

    record = train(run, _show, progress_bar)
    if record.too_long:
        _say(f"{record.too_long} sentences were too long for the model and were left out.")
    return record


def _show(check: Check) -> None:
    _say(f"step {check.step}: dev chrF++ {check.chrf:.1f}")


def _say(line: str) -> None:
    from tqdm import tqdm

    if _is_first_process():
        tqdm.write(line, file=sys.stderr)


def _is_first_process() -> bool:
    """accelerate runs the whole command once for each GPU."""
    return os.environ.get("RANK", "0") == "0"


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) < math.inf:
            raise argparse.ArgumentTypeError(f"{text} is not above zero")
        return kind(text)

    return number
