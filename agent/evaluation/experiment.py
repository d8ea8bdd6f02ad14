"""An evaluation from start to end: choose the test set, hide it, run the grid, compare, advise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from glossator.evaluation.advice import advise, best_of
from glossator.evaluation.direction import Direction
from glossator.evaluation.grid import method_grid, method_options
from glossator.evaluation.near_copies import NearCopies
from glossator.evaluation.results import Comparison, Conditions, Row
from glossator.evaluation.trial import hold_out, prepare
from glossator.indexes.errors import GlossatorError
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Sentence, Side
from glossator.models import OFFLINE
from glossator.prompts.methods import Method
from glossator.translator import Translator

# sacrebleu holds all its resamples at once, which takes a gigabyte at this size.
MOST_SENTENCES = 10_000


def evaluate(
    translator: Translator,
    test: Sequence[Sentence] | None = None,
    *,
    to: str | None = None,
    methods: Sequence[str | Method] | None = None,
    budgets: Sequence[int | None] = (),
    drafts: Sequence[str] | None = None,
    systems: Mapping[str, Sequence[str]] | None = None,
    limit: int | None = None,
    enciphered: bool = False,
    keep_leaks: bool = False,
    equal_size: bool = False,
    seed: int = 0,
    progress: Progress = silent,
    **settings: Any,
) -> list[Comparison]:
    """One comparison for each direction. With no `test`, sentences of the pack are held out.

    `drafts` are for the methods to correct, and `systems` are finished translations by name: each has a line for
    every test sentence. `settings`, such as `group`, apply to every method.
    """
    pack, asker, systems = translator.pack, translator.asker, systems or {}
    if (drafts is not None or systems) and (to is None or test is None):
        raise GlossatorError("Drafts and system outputs translate one test set one way. Give --test and --to.")
    sides = [pack.source_side(to)] if to else list(Side)
    grid = method_grid(pack, [translator.method] if methods is None else methods, budgets, settings | {"seed": seed})
    if clashing := systems.keys() & set(map(method_options, grid)):
        raise GlossatorError(f"{min(clashing)}: a system and a method cannot share a name. Rename the system's file.")
    _check_size(test, limit)
    whole = hold_out(translator, limit, seed) if test is None else test
    keep_leaks = keep_leaks and test is not None
    trial = prepare(
        translator,
        whole,
        cipher_seed=seed if enciphered else None,
        keep_leaks=keep_leaks,
        uses_grammar=any(method.grammar != "none" for method in grid),
        progress=progress,
    )
    conditions = Conditions(
        pack=str(pack.folder),
        language=pack.language,
        pivot=pack.pivot,
        entries=len(pack.dictionary),
        sentences=len(pack.corpus),
        model=asker.model.label if asker else OFFLINE,
        seed=seed,
        tested=len(whole),
        is_held_out=test is None,
        is_enciphered=enciphered,
        keeps_leaks=keep_leaks,
        leaks=trial.leaks,
        near_copies=sum(map(NearCopies(trial.translator.pack).has_one_of, trial.test[:limit])),
    )
    comparisons = []
    for side in sides:
        sources, references = ([sentence.on(half) for sentence in trial.test[:limit]] for half in (side, side.other))
        given = {name: trial.aligned(name, texts, side, len(sources)) for name, texts in systems.items()}
        drafted = None if drafts is None else trial.aligned("The draft", drafts, side, len(sources))
        direction = Direction(trial.translator, side, sources, references, drafted, equal_size, progress)
        rows = [
            *direction.baselines(),
            *(direction.scored(Row(name, "system"), texts) for name, texts in given.items()),
        ]
        comparisons.append(_compared(direction, [*rows, *map(direction.row, grid)], conditions))
    return comparisons


def _check_size(test: Sequence[Sentence] | None, limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise GlossatorError(f"The limit is {limit}. Give a whole number of at least 1.")
    if test is not None and not test:
        raise GlossatorError("The test set is empty. Give translated sentences, or none to have some held out.")
    if (count := len(test[:limit]) if test else limit or 0) > MOST_SENTENCES:
        raise GlossatorError(f"{count:,} test sentences are over the limit of {MOST_SENTENCES:,}. Use --limit.")


def _compared(direction: Direction, rows: list[Row], conditions: Conditions) -> Comparison:
    best, side = best_of(rows).name, direction.side
    intervals = direction.scorer.paired_bootstrap({row.name: row.texts for row in rows if row.scores}, best)
    rows = [replace(row, interval=intervals.get(row.name)) for row in rows]
    names = {Side.LANGUAGE: conditions.language, Side.PIVOT: conditions.pivot}
    return Comparison(
        conditions=conditions,
        side=side,
        source=names[side],
        target=names[side.other],
        best=best,
        advice=advise(rows),
        signatures=direction.scorer.signatures,
        rows=rows,
        sources=direction.sources,
        references=direction.references,
    )
