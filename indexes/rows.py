"""Records as plain JSON rows, the form in which indexes keep them."""

from pathlib import Path
from typing import Any

import orjson

from glossator.indexes.records import Contents, Entry, Origin, Passage, Sense, Sentence

Row = list[Any]


def _origin_row(origin: Origin) -> Row:
    return [origin.file, origin.line, origin.section, origin.page]


def entry_row(entry: Entry) -> Row:
    senses = [[sense.gloss, sense.part_of_speech, sense.definition] for sense in entry.senses]
    return [_origin_row(entry.origin), entry.headword, senses, entry.variants, entry.model_made]


def entry_from(row: Row) -> Entry:
    origin, headword, senses, variants, model_made = row
    return Entry(headword, tuple(Sense(*sense) for sense in senses), Origin(*origin), tuple(variants), model_made)


def sentence_row(sentence: Sentence) -> Row:
    return [_origin_row(sentence.origin), sentence.text, sentence.translation, sentence.morphemes, sentence.gloss]


def sentence_from(row: Row) -> Sentence:
    origin, text, translation, morphemes, gloss = row
    return Sentence(text, translation, Origin(*origin), morphemes, gloss)


def passage_row(passage: Passage) -> Row:
    return [_origin_row(passage.origin), passage.text, passage.forms, passage.is_example]


def passage_from(row: Row) -> Passage:
    origin, text, forms, is_example = row
    return Passage(text, Origin(*origin), tuple(forms), is_example)


def write_contents(path: Path, contents: Contents) -> None:
    rows = [
        [entry_row(entry) for entry in contents.entries],
        [sentence_row(sentence) for sentence in contents.sentences],
        [passage_row(passage) for passage in contents.passages],
        contents.abbreviations,
    ]
    path.write_bytes(orjson.dumps(rows))


def read_contents(path: Path) -> Contents:
    entries, sentences, passages, abbreviations = orjson.loads(path.read_bytes())
    return Contents(
        [entry_from(row) for row in entries],
        [sentence_from(row) for row in sentences],
        [passage_from(row) for row in passages],
        abbreviations,
    )
