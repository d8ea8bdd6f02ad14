"""Show a file's format, encoding, fields, counts and first records, and what was skipped.

examples:
  glossator inspect lexicon.lift
  glossator inspect words.xlsx --language Natugu --pivot English --field gloss=Meaning --json
  glossator inspect train.shp --parallel train.es --pivot Spanish
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

from glossator.indexes.readers import read
from glossator.indexes.records import Contents, Reading
from glossator.indexes.sources import Hints, Role, Source

_SHOWN = 3
_WIDTH = 200


def field_setting(text: str) -> tuple[str, str]:
    """The argument of --field."""
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE, such as gloss=ge")
    return name.strip(), value.strip()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a dictionary, sentences or a grammar")
    parser.add_argument("--parallel", type=Path, metavar="PIVOT_FILE", help="FILE's translation, by line or verse")
    parser.add_argument("--language", default="", metavar="NAME", help="the language that the file documents")
    parser.add_argument("--pivot", default="", metavar="NAME", help="the language of its glosses and translations")
    parser.add_argument("--role", choices=get_args(Role), help="what the file holds (default: work it out)")
    parser.add_argument("--encoding", default="", metavar="NAME", help="such as cp1251 (default: work it out)")
    parser.add_argument(
        "--field",
        type=field_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="the column, tier, marker or writing system to take for a field; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    source = Source(
        arguments.file, arguments.role, arguments.parallel, encoding=arguments.encoding, fields=dict(arguments.field)
    )
    reading = read(source, Hints(arguments.language, arguments.pivot))
    print(json.dumps(_summary(reading), ensure_ascii=False) if arguments.json else "\n".join(_report(reading)))
    return 0


def _records(contents: Contents) -> dict[str, Sequence[Any]]:
    return {"entries": contents.entries, "sentences": contents.sentences, "passages": contents.passages}


def _counts(reading: Reading) -> dict[str, int]:
    return {kind: len(found) for kind, found in _records(reading.contents).items()} | {"skipped": len(reading.skipped)}


def _summary(reading: Reading) -> dict[str, Any]:
    return {
        **_counts(reading),
        "format": reading.format,
        "encoding": reading.encoding,
        "fields": reading.fields,
        "first": {kind: list(map(asdict, found[:_SHOWN])) for kind, found in _records(reading.contents).items()},
        "skipped_records": list(map(asdict, reading.skipped)),
    }


def _report(reading: Reading) -> Iterator[str]:
    fields = ", ".join(f"{name}={value}" for name, value in reading.fields.items())
    facts = {"format": reading.format, "encoding": reading.encoding, "fields": fields, **_counts(reading)}
    yield from (f"{name:<11}{value}" for name, value in facts.items() if value != "")
    for origin, *lines in _first_records(reading.contents):
        yield f"\n{origin}"
        yield from (f"  {line[:_WIDTH]}" for line in lines if line)
    if reading.skipped:
        yield "\nSkipped:"
        yield from (f"  {line}" for line in reading.skipped_summary())


def _first_records(contents: Contents) -> Iterator[list[str]]:
    for entry in contents.entries[:_SHOWN]:
        senses = (f"({sense.part_of_speech}) {sense.gloss}".removeprefix("() ") for sense in entry.senses)
        yield [str(entry.origin), f"{', '.join([entry.headword, *entry.variants])}: {' | '.join(senses)}"]
    for sentence in contents.sentences[:_SHOWN]:
        yield [str(sentence.origin), sentence.text, sentence.morphemes, sentence.gloss, sentence.translation]
    for passage in contents.passages[:_SHOWN]:
        yield [str(passage.origin), " ".join(passage.text.split())]
