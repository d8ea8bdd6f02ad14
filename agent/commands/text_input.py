"""The text that `translate`, `correct` and `prompt` work on, and where their results go."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from glossator.commands.options import add_method_options, add_model_options, add_pack
from glossator.documents import Document
from glossator.documents.lines import Lines, split_lines
from glossator.documents.output import safe_output
from glossator.indexes.atomic import replacing
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.translator import numbered

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_BINARY_SUFFIXES = (".docx", ".doc", ".odt", ".pdf", ".rtf")
LARGEST_INPUT = 100_000_000


def add_text_options(parser: argparse.ArgumentParser, with_drafts: bool) -> None:
    add_pack(parser)
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="the text (default: -i, or standard input)")
    add("--to", required=True, metavar="NAME", help="the language to translate into")
    add("-i", "--input", type=Path, metavar="FILE", help="a file of one sentence a line, or a table")
    add("-o", "--output", type=Path, metavar="FILE", help="write here instead of to standard output")
    add("--json", action="store_true", help="one JSON object a line; implied by -o FILE.jsonl")
    add("--paragraphs", action="store_true", help="the input is running text, to be split into sentences")
    add("--column", metavar="C", help="a table's column, by heading or number (default: the source language's name)")
    add("--encoding", default="", metavar="NAME", help="the input's encoding (default: work it out)")
    if with_drafts:
        add("--draft", type=Path, metavar="FILE", help="one draft for each line (default: the drafter's)")
        add("--draft-column", default="", metavar="C", help="the table's column of drafts")
    else:
        parser.set_defaults(draft=None, draft_column="")
    add_model_options(parser)
    add_method_options(parser)


def input_files(arguments: argparse.Namespace) -> list[Path | None]:
    return [arguments.input, arguments.draft, arguments.template, *getattr(arguments, "import_batch", ())]


def wants_json(arguments: argparse.Namespace) -> bool:
    return bool(arguments.json or (arguments.output and arguments.output.suffix.lower() == ".jsonl"))


def read_document(arguments: argparse.Namespace, pack: Pack) -> Document:
    side = pack.source_side(arguments.to)
    suffix = arguments.input.suffix.lower() if arguments.input else ""
    is_table = bool(arguments.column or arguments.draft_column or suffix in _TABLE_SUFFIXES)
    _check_choices(arguments, suffix, is_table)
    if is_table:
        from glossator.documents.column import Column

        column = arguments.column or pack.name(side)
        return Column(arguments.input, column, pack.name(side.other), arguments.draft_column, arguments.encoding)
    text = _text(arguments)
    if arguments.paragraphs:
        from glossator.documents.paragraphs import Paragraphs

        return Paragraphs(text, pack.manifest.pivot_code if side is Side.PIVOT else "")
    sources = split_lines(text)
    drafts = split_lines(_read(arguments.draft, arguments.encoding)) if arguments.draft else None
    if drafts is not None:
        # Editors differ in the blank lines that they leave at the end.
        if len(drafts) < _filled_length(sources) or _filled_length(drafts) > len(sources):
            raise GlossatorError(
                f"{arguments.draft}: {len(drafts)} drafts for the {len(sources)} lines of "
                f"{arguments.input or 'the text'}. Give one draft for each line."
            )
        drafts = [*drafts, *[""] * len(sources)][: len(sources)]
    return Lines(numbered(sources, drafts))


def _filled_length(lines: list[str]) -> int:
    return max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)


def _check_choices(arguments: argparse.Namespace, suffix: str, is_table: bool) -> None:
    output_suffix = arguments.output.suffix.lower() if arguments.output else ""
    conflicts = {
        "Both TEXT and -i were given. Give one of them.": arguments.text is not None and arguments.input,
        "A column needs a table. Give one with -i.": is_table and not arguments.input,
        "A table is translated cell by cell. Leave out --paragraphs.": is_table and arguments.paragraphs,
        "--draft goes line by line. Use it with plain lines, or --draft-column with a table.": arguments.draft
        and (is_table or arguments.paragraphs),
        f"{arguments.input}: not plain text. Save it as text, and add --paragraphs.": suffix in _BINARY_SUFFIXES,
        f"{arguments.output}: this kind of file is not written. Use .txt or .jsonl; for a table .csv, .tsv or .xlsx.": (
            output_suffix in (*_BINARY_SUFFIXES, *_TABLE_SUFFIXES[3 if is_table else 0 :])
        ),
        f"{arguments.input}: over the limit of {LARGEST_INPUT // 10**6} MB. Split it into smaller files.": (
            arguments.input and arguments.input.is_file() and arguments.input.stat().st_size > LARGEST_INPUT
        ),
    }
    if message := next((message for message, holds in conflicts.items() if holds), None):
        raise GlossatorError(message)


def _text(arguments: argparse.Namespace) -> str:
    if arguments.text is not None:
        return f"{arguments.text}\n".replace("\r\n", "\n") if not arguments.text.endswith("\n") else arguments.text
    if arguments.input:
        return _read(arguments.input, arguments.encoding)
    from glossator.indexes.readers.decoding import decode

    if len(data := sys.stdin.buffer.read(LARGEST_INPUT + 1)) > LARGEST_INPUT:
        raise GlossatorError(f"Standard input: over the limit of {LARGEST_INPUT // 10**6} MB. Split it.")
    return decode(data, "standard input", arguments.encoding)[0]


def _read(path: Path, encoding: str) -> str:
    from glossator.indexes.readers.decoding import read_text

    return read_text(path, encoding)[0]


def write_output(arguments: argparse.Namespace, pack: Pack, pieces: Iterable[bytes]) -> None:
    """To standard output as the pieces come, or to a file that appears only when it is whole."""
    if arguments.output is None:
        for piece in pieces:
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
        return
    target = safe_output(arguments.output, pack, input_files(arguments))
    # The results gather in a file with no name, so that a run that is killed leaves nothing behind.
    with tempfile.TemporaryFile(dir=target.parent) as gathered:
        gathered.writelines(pieces)
        gathered.seek(0)
        with replacing(target) as scratch, scratch.open("wb") as file:
            shutil.copyfileobj(gathered, file)
