"""The offline drafter's quality and speed on the dev sets, and the precision of its induced lexicon."""

import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.packs import DATA, dev_set, open_pack
from benchmarks.report import print_table
from glossator.evaluation.leaks import without_leaks
from glossator.evaluation.metrics import MAIN_METRIC, Scorer
from glossator.indexes.drafter.drafter import Drafter
from glossator.indexes.drafter.lexicon import InducedLexicon
from glossator.indexes.drafter.training import train_drafter
from glossator.indexes.morphology import Analyser
from glossator.indexes.morphology.training import train_analyser
from glossator.indexes.readers import read
from glossator.indexes.records import Contents, Sentence, Side
from glossator.indexes.sources import Source
from glossator.indexes.spelling import Spelling

SPELLINGS = {side: Spelling(side) for side in Side}
LANGUAGES = ("natugu", "tsez", "shipibo", "bribri", "raramuri", "guarani")
RARE = 2
PREFIX = 4


def materials(name: str) -> Iterator[tuple[str, Contents]]:
    """The training file's text and translations alone; then all of the pack, less any dev sentence it holds."""
    whole = open_pack(name).contents()
    training = [sentence for sentence in whole.sentences if Path(sentence.origin.file).stem == "train"]
    yield "sentences", Contents(sentences=[replace(sentence, morphemes="", gloss="") for sentence in training])
    if any(sentence.gloss for sentence in training):
        whole = without_leaks(whole, dev_set(name))[0]
        yield "whole pack", whole
    if name == "tsez":
        glossary = read(Source(DATA / "formats" / "spreadsheet" / "tsez_glossary.csv", "dictionary")).contents
        yield "and a glossary", replace(whole, entries=glossary.entries)


def draft_cells(drafter: Drafter, dev: Sequence[Sentence], side: Side) -> list[str]:
    references = [sentence.on(side.other) for sentence in dev]
    start = time.process_time()
    drafts = [drafter.draft(sentence.on(side), side) for sentence in dev]
    speed = len(dev) / (time.process_time() - start)
    length = sum(map(len, drafts)) / sum(map(len, references))
    return [f"{Scorer(references).scores(drafts)[MAIN_METRIC]:.1f}", f"{length:.2f}", f"{speed:.0f}"]


def lexicon_cells(lexicon: InducedLexicon, contents: Contents, dev: Sequence[Sentence], side: Side) -> list[str]:
    """For the dev words seen in training, then for the rare ones: how many have a translation, and how often the
    first one begins like a word of the reference. A right translation that the reference does not use counts as wrong.
    """
    spelling, target_spelling = SPELLINGS[side], SPELLINGS[side.other]
    uses = Counter(key for sentence in contents.sentences for key in spelling.keys(sentence.on(side)))
    outcomes = []
    for sentence in dev:
        reference = {key[:PREFIX] for key in target_spelling.keys(sentence.on(side.other))}
        for key in filter(uses.get, spelling.keys(sentence.on(side))):
            firsts = [target_spelling.fold(induced.word)[:PREFIX] for induced in lexicon.translations(key, side)[:1]]
            outcomes.append((uses[key], bool(firsts), not reference.isdisjoint(firsts)))
    cells = []
    for group in (outcomes, [outcome for outcome in outcomes if outcome[0] <= RARE]):
        _, offered, right = map(sum, zip(*group, strict=True))
        cells += [f"{offered / len(group):.0%}", f"{right / offered:.0%}"]
    return cells


def measure(name: str, material: str, contents: Contents, folder: Path) -> Iterator[tuple[list[str], list[str]]]:
    """A row of each table for each direction. Drafting starts with empty caches."""
    dev, language = dev_set(name), SPELLINGS[Side.LANGUAGE]
    train_analyser(folder, contents.sentences, contents.entries, language)
    start = time.process_time()
    train_drafter(folder, contents.sentences, contents.entries, SPELLINGS, Analyser(folder, language))
    training = f"{time.process_time() - start:.1f}"
    drafter, lexicon = Drafter(folder, SPELLINGS, Analyser(folder, language)), InducedLexicon(folder)
    for side in Side:
        label = [f"{'from' if side is Side.LANGUAGE else 'into'} {name.title()}", material]
        yield [*label, *draft_cells(drafter, dev, side), training], label + lexicon_cells(lexicon, contents, dev, side)


def main() -> None:
    rows = []
    for name in LANGUAGES:
        for material, contents in materials(name):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                rows += measure(name, material, contents, Path(folder))
    labels = ["Direction", "Learnt from"]
    drafts, lexicons = zip(*rows, strict=True)
    print_table([*labels, "chrF++", "Length / reference", "Sentences a CPU s", "Training, CPU s"], drafts)
    print_table([*labels, "Seen words offered", "In the reference", "Rare words offered", "In the reference"], lexicons)


if __name__ == "__main__":
    main()
