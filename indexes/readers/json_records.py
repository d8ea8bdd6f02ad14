"""JSON and JSON Lines: a list of records, a mapping from headword to gloss, or MTOB's word list."""

from collections.abc import Iterator
from typing import Any

from glossator.indexes.readers.json_values import parse_json
from glossator.indexes.readers.labels import parse_label
from glossator.indexes.readers.rows import Row, read_rows
from glossator.indexes.readers.source_file import SourceFile, make_sense
from glossator.indexes.readers.tables import find_header

_CANARY = "big-bench-canary"
_MOST_FIELDS = 12


def read(file: SourceFile) -> None:
    lines = [(number, line) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and (first := lines[0][1].strip())[0] + first[-1] in ("{}", "[]"):
        records = [(number, parse_json(file, line, number)) for number, line in lines]
        read_rows(file, list(_rows(file, records)))
    elif lines:
        _read_document(file, parse_json(file, file.text))


def _read_document(file: SourceFile, document: Any) -> None:
    if isinstance(document, dict) and isinstance(document.get("ke"), dict):
        _read_word_list(file, document["ke"])
    else:
        read_rows(file, list(_rows(file, list(enumerate(_records(file, document), 1)))))


def _records(file: SourceFile, document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    lists = [value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(lists) == 1:
        return lists[0]
    types = set(map(type, document.values()))
    are_fields = len(document) <= _MOST_FIELDS and find_header([list(document)], file.hints) is not None
    if are_fields and types == {list} and len(set(map(len, document.values()))) == 1:
        return [dict(zip(document, cells, strict=True)) for cells in zip(*document.values(), strict=True)]
    if file.suffix in (".jsonl", ".ndjson") or not (types <= {str, list} or types == {dict}):
        return [document]
    return [
        {"headword": key, **(value if isinstance(value, dict) else {"gloss": value})} for key, value in document.items()
    ]


def _rows(file: SourceFile, records: list[tuple[int, Any]]) -> Iterator[Row]:
    for number, record in records:
        if isinstance(record, list):
            record = {str(position): value for position, value in enumerate(record, 1)}
        if not isinstance(record, dict):
            file.skip(number, "not a record with a field for each language")
        elif _CANARY in record:
            file.skip(number, "a benchmark's canary record")
        else:
            yield from ((number, _cells(part)) for part in _by_sense(record))


def _by_sense(record: dict[str, Any]) -> list[dict[str, Any]]:
    """A record with a list of senses is one record for each."""
    for key, value in record.items():
        holds_records = isinstance(value, list) and set(map(type, value)) == {dict}
        if holds_records and parse_label(key).kind in ("gloss", "definition"):
            return [{**record, key: "", **sense} for sense in value]
    return [record]


def _cells(record: dict[str, Any]) -> dict[str, str]:
    """A record with one level of nesting laid flat, such as Hugging Face's `{"translation": {"en": …, "lg": …}}`."""
    cells: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            cells |= {inner if key == "translation" else f"{key}.{inner}": _text(part) for inner, part in value.items()}
        else:
            cells[key] = _text(value)
    return cells


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    return "; ".join(str(part) for part in parts if isinstance(part, str | int | float))


def _read_word_list(file: SourceFile, words: dict[str, Any]) -> None:
    """MTOB gives each headword a part of speech and a gloss under `ke`; `ek` is the same list turned round."""
    for number, (headword, meaning) in enumerate(words.items(), 1):
        part_of_speech, gloss = meaning if isinstance(meaning, list) and len(meaning) == 2 else ("", meaning)
        file.add_entry(number, headword, make_sense(_text(gloss), _text(part_of_speech)))
