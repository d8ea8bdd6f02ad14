"""Segmenting and glossing dev words that the training text does not have."""

import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from benchmarks.packs import dev_set, open_pack
from benchmarks.report import print_table
from glossator.indexes.morphology import Analyser, Morpheme
from glossator.indexes.morphology.allomorphs import surface_pieces
from glossator.indexes.morphology.interlinear import glossed_words
from glossator.indexes.morphology.training import train_analyser
from glossator.indexes.records import Entry, Sentence
from glossator.indexes.spelling import Spelling

SPELLING = Spelling()
Word = tuple[str, Sequence[Morpheme]]


def analyse_all(
    words: Sequence[str], sentences: Sequence[Sentence], entries: Sequence[Entry]
) -> tuple[list[Sequence[Morpheme]], list[str]]:
    """Each word's best analysis, and the CPU time to train and to analyse a word that is not yet cached."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        start = time.process_time()
        train_analyser(Path(folder), sentences, entries, SPELLING)
        trained = time.process_time()
        analyser = Analyser(Path(folder), SPELLING)
        found = {word: analyser.analyse(word) for word in words}
        times = [f"{trained - start:.1f}", f"{1000 * (time.process_time() - trained) / len(found):.2f}"]
    return [found[word][0].morphemes if found[word] else [Morpheme(word, "", True)] for word in words], times


def f1(pairs: Sequence[tuple[Counter[object], Counter[object]]]) -> str:
    shared = sum((gold & found).total() for gold, found in pairs)
    return f"{2 * shared / sum(gold.total() + found.total() for gold, found in pairs):.1%}"


def boundaries(word: str, morphemes: Sequence[Morpheme]) -> Counter[object]:
    pieces = surface_pieces(word, [morpheme.form for morpheme in morphemes][: len(word)])
    return Counter(accumulate(map(len, pieces[:-1])))


def glosses(morphemes: Sequence[Morpheme]) -> list[str]:
    return [morpheme.gloss for morpheme in morphemes if morpheme.gloss]


def scores(unseen: Sequence[Word], sentences: Sequence[Sentence], entries: Sequence[Entry]) -> list[str]:
    analyses, times = analyse_all([word for word, _ in unseen], sentences, entries)
    rows = [(word, gold, found) for (word, gold), found in zip(unseen, analyses, strict=True)]
    whole = sum(len(gold) == len(found) and glosses(gold) == glosses(found) for _, gold, found in rows) / len(rows)
    by_gloss = f1([(Counter(glosses(gold)), Counter(glosses(found))) for _, gold, found in rows])
    by_boundary = f1([(boundaries(word, gold), boundaries(word, found)) for word, gold, found in rows])
    is_glossed = any(sentence.gloss for sentence in sentences)
    return [*([f"{whole:.1%}", by_gloss] if is_glossed else ["", ""]), by_boundary, *times]


def accuracy_rows(name: str) -> Iterator[list[object]]:
    contents = open_pack(name).contents()
    sentences = [sentence for sentence in contents.sentences if sentence.origin.file.endswith("train.txt")]
    seen = {word for sentence in sentences for word, _ in glossed_words(sentence, SPELLING)}
    unseen = [word for sentence in dev_set(name) for word in glossed_words(sentence, SPELLING) if word[0] not in seen]
    bare = [replace(sentence, morphemes="", gloss="") for sentence in sentences]
    yield [name.title(), "word forms alone", len(unseen), *scores(unseen, bare, [])]
    yield [name.title(), "interlinear lines", len(unseen), *scores(unseen, sentences, [])]
    if contents.entries:
        yield [name.title(), "and the dictionary", len(unseen), *scores(unseen, sentences, contents.entries)]


def speed_row(name: str) -> list[object]:
    words = [word for sentence in dev_set(name) for word in SPELLING.keys(sentence.text)]
    _, times = analyse_all(words, open_pack(name).contents().sentences, [])
    return [name.title(), "word forms alone", "", "", "", "", *times]


def main() -> None:
    headings = ["Language", "Learnt from", "Unseen words", "Whole gloss right", "Gloss F1", "Boundary F1"]
    rows = [*accuracy_rows("natugu"), *accuracy_rows("tsez"), speed_row("shipibo"), speed_row("guarani")]
    print_table([*headings, "Training, CPU s", "CPU ms a word"], rows)


if __name__ == "__main__":
    main()
