"""JSON, with errors that name the line."""

from typing import Any

import orjson

from glossator.indexes.readers.source_file import SourceFile


def parse_json(file: SourceFile, text: str, first_line: int = 1) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise file.error(f"broken JSON ({error.msg}). Mend it, or export the file again.", line) from None
