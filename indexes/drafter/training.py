"""Training the drafter from a pack's sentences and dictionary."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import orjson

from glossator.indexes.drafter.alignment import Alignment, align
from glossator.indexes.drafter.context import write_context
from glossator.indexes.drafter.corpus import Corpus
from glossator.indexes.drafter.extraction import Extractor
from glossator.indexes.drafter.fluency import Fluency, write_fluency
from glossator.indexes.drafter.glosses import entry_pairs
from glossator.indexes.drafter.lexicon import write_lexicon
from glossator.indexes.drafter.ordering import write_ordering
from glossator.indexes.drafter.rows import Array
from glossator.indexes.drafter.scoring import write_phrases
from glossator.indexes.drafter.typography import Habits
from glossator.indexes.drafter.vocabulary import write_vocabulary
from glossator.indexes.morphology import Analyser
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Entry, Sentence, Side
from glossator.indexes.spelling import Spellings


def train_drafter(
    folder: Path,
    sentences: Sequence[Sentence],
    entries: Sequence[Entry],
    spellings: Spellings,
    analyser: Analyser,
    progress: Progress = silent,
) -> None:
    """Write the drafter for both directions, and the induced lexicon, into an empty folder."""
    listed = list(entry_pairs(entries))
    corpora = {}
    for side in progress(list(Side), "Reading words"):
        phrases = (form if side is Side.LANGUAGE else gloss for form, gloss, _ in listed)
        lines = chain((sentence.on(side) for sentence in sentences), phrases)
        corpora[side] = Corpus(lines, len(sentences), spellings[side], analyser if side is Side.LANGUAGE else None)
    for side, corpus in corpora.items():
        corpus.recognise_names(corpora[side.other])
        _write_side(folder / side, corpus)
    alignments = align(corpora[Side.LANGUAGE], corpora[Side.PIVOT], progress)
    entry_weights = np.array([weight for _, _, weight in listed])
    for side in progress(list(Side), "Collecting phrases"):
        write_lexicon(folder, side, alignments[side])
        _write_direction(folder / side, alignments[side], entry_weights, Fluency(folder / side.other / "fluency"))


def _write_side(folder: Path, corpus: Corpus) -> None:
    folder.mkdir()
    write_vocabulary(folder / "words", corpus)
    write_fluency(folder / "fluency", corpus)
    (folder / "habits.json").write_bytes(orjson.dumps(Habits.of(corpus)))


def _write_direction(folder: Path, alignment: Alignment, entry_weights: Array, fluency: Fluency) -> None:
    extractor = Extractor(alignment, entry_weights)
    write_phrases(folder / "phrases", alignment, extractor, fluency)
    write_context(folder / "context", extractor)
    write_ordering(folder / "ordering.npy", extractor)
