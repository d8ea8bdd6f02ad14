"""Training the drafter from a pack's sentences and dictionary."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from glossator.indexes.drafter.alignment import align
from glossator.indexes.drafter.corpus import number_lines
from glossator.indexes.drafter.fluency import write_fluency
from glossator.indexes.drafter.glosses import entry_pairs
from glossator.indexes.drafter.lexicon import write_lexicon
from glossator.indexes.drafter.lookalikes import write_lookalikes
from glossator.indexes.drafter.phrases import write_phrases
from glossator.indexes.drafter.units import units_of
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Entry, Sentence, Side
from glossator.indexes.spelling import Spellings
from glossator.indexes.table import write_table


def train_drafter(
    folder: Path,
    sentences: Sequence[Sentence],
    entries: Sequence[Entry],
    spellings: Spellings,
    analyser: object,
    progress: Progress = silent,
) -> None:
    """Write the drafter for both directions, and the induced lexicon, into an empty folder."""
    pairs = [(sentence.text, sentence.translation, 1.0) for sentence in sentences] + list(entry_pairs(entries))
    corpora = {
        side: number_lines((pair[n] for pair in pairs), spellings[side], units_of) for n, side in enumerate(Side)
    }
    alignment = align(corpora, progress)
    weights = np.array([pair[2] for pair in pairs], np.float32)
    for side in progress(list(Side), "Collecting phrases"):
        corpus = corpora[side]
        running = corpus.tokens[: corpus.token_starts[len(sentences)]]
        counts = np.bincount(running, minlength=len(corpus.keys))
        write_phrases(folder / f"{side}-phrases", corpora, alignment, side, weights)
        write_fluency(folder / f"{side}-fluency", running, len(corpus.keys))
        write_lookalikes(folder / f"{side}-lookalikes", corpus.keys, counts)
        write_lexicon(folder, corpora, alignment, side, len(sentences))
        characters = int(counts @ [len(key) for key in corpus.keys])
        write_table(
            folder / f"{side}-words.sqlite",
            [
                ("characters", characters),
                *enumerate(corpus.written),
                *((f" {k}", n) for n, k in enumerate(corpus.keys)),
            ],
        )
