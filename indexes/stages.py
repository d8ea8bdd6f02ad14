"""Build each index from records. An index lives in a folder named for all that shaped it, so none is made twice."""

import hashlib
import shutil
from collections.abc import Callable, Container, Iterable
from pathlib import Path

import orjson

from glossator.indexes.corpus import write_corpus
from glossator.indexes.dictionary import meanings, write_dictionary
from glossator.indexes.glossed import glossed_stems
from glossator.indexes.lemmas import write_lemmas
from glossator.indexes.manifest import digest, is_whole, seal
from glossator.indexes.morphology import Analyser
from glossator.indexes.passage_matching import write_passage_matcher
from glossator.indexes.progress import Progress
from glossator.indexes.records import Contents, Side
from glossator.indexes.rows import Row, entry_row, passage_row, sentence_row
from glossator.indexes.settings import Settings
from glossator.indexes.spelling import Spelling, Spellings, is_unspaced
from glossator.indexes.table import write_table

VECTOR_CACHE = "vectors"


def spellings_for(settings: Settings, unspaced_words: Container[str]) -> Spellings:
    return {
        Side.LANGUAGE: Spelling(Side.LANGUAGE, settings.word_characters, settings.spelling, unspaced_words),
        Side.PIVOT: Spelling(Side.PIVOT, headwords=unspaced_words),
    }


def _unspaced_words(contents: Contents, settings: Settings) -> list[str]:
    spelling = spellings_for(settings, ())[Side.LANGUAGE]
    forms = (form for entry in contents.entries for form in (entry.headword, *entry.variants, *meanings(entry)))
    return sorted({spelling.fold(form).strip("-=") for form in forms if is_unspaced(form)})


def _digests(rows: Iterable[Row]) -> tuple[str, str]:
    """Of the records' wording alone, and with their origins: a moved line must not retrain anything."""
    wording, origins = hashlib.sha256(), hashlib.sha256()
    for origin, *words in rows:
        wording.update(orjson.dumps(words))
        origins.update(orjson.dumps(origin))
    return wording.hexdigest(), wording.hexdigest() + origins.hexdigest()


def build_indexes(
    root: Path, vector_cache: Path, contents: Contents, settings: Settings, pivot_code: str, progress: Progress
) -> dict[str, str]:
    """Make whichever indexes `root` lacks, and return each one's folder name. The caller holds the build lock."""
    from glossator.indexes.drafter.training import train_drafter
    from glossator.indexes.grammar import Grammar, build_grammar
    from glossator.indexes.morphology.training import train_analyser

    entries, sentences = contents.entries, contents.sentences
    unspaced = _unspaced_words(contents, settings)
    spellings = spellings_for(settings, frozenset(unspaced))
    language = spellings[Side.LANGUAGE]
    entry_wording, entry_records = _digests(map(entry_row, entries))
    sentence_wording, sentence_records = _digests(map(sentence_row, sentences))
    book = [_digests(map(passage_row, contents.passages)), contents.abbreviations, settings.embedding_model]

    def analyser() -> Analyser:
        return Analyser(root / names["analyser"], language)

    def match_passages(to: Path) -> None:
        chunks = Grammar(root / names["grammar"], spellings, settings.embedding_model).passages()
        write_passage_matcher(to, chunks)

    stages: dict[str, tuple[list[object], Callable[[Path], None]]] = {
        "unspaced": ([], lambda to: write_table(to / "words.sqlite", ((word, 1) for word in unspaced))),
        "dictionary": ([entry_records], lambda to: write_dictionary(to, entries, spellings, pivot_code)),
        "sentences": ([sentence_records], lambda to: write_corpus(to, sentences, spellings, pivot_code)),
        "stems": (
            [sentence_records],
            lambda to: write_dictionary(to, glossed_stems(sentences, language), spellings, pivot_code),
        ),
        "lemmas": (
            [entry_wording, sentence_wording],
            lambda to: write_lemmas(to, contents, spellings[Side.PIVOT], pivot_code),
        ),
        "analyser": (
            [entry_wording, sentence_wording],
            lambda to: train_analyser(to, sentences, entries, language, progress),
        ),
        "drafter": (
            [entry_wording, sentence_wording],
            lambda to: train_drafter(to, sentences, entries, spellings, analyser(), progress),
        ),
        "grammar": (
            [book, sentence_records],
            lambda to: build_grammar(to, contents, spellings, settings.embedding_model, vector_cache, progress),
        ),
        "passages": ([book, sentence_records], match_passages),
    }
    shared = digest(settings.word_characters, settings.spelling, unspaced, pivot_code)
    names = {stage: f"{stage}-{digest(shared, inputs)}" for stage, (inputs, _) in stages.items()}
    for stage in progress([stage for stage in stages if not is_whole(root / names[stage])], "Indexing"):
        scratch = root / f"unfinished-{digest()}"
        for leftover in (scratch, root / names[stage]):
            shutil.rmtree(leftover, ignore_errors=True)
        scratch.mkdir(parents=True)
        stages[stage][1](scratch)
        seal(scratch)
        scratch.rename(root / names[stage])
    return names
