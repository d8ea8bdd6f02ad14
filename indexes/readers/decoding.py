"""The one place where bytes become text."""

import codecs
import io
from pathlib import Path

from glossator.indexes.errors import GlossatorError

MAX_FILE_BYTES = 200_000_000
# Among all code pages, a short text in a little-known language is often given the wrong one.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_REMEDY = "Save it as UTF-8, or name its encoding with `encoding` in glossator.toml or --encoding."


def decode(data: bytes, name: str, encoding: str = "") -> tuple[str, str]:
    """The text, with \\n line ends and no byte-order mark, and the name of its encoding."""
    import chardet

    encoding = encoding or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"] or ""
    if not encoding:
        raise GlossatorError(f"{name}: this is not a text file. {_REMEDY}")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GlossatorError(f"{name}:{line}: this is not {encoding} text. {_REMEDY}") from None
    except (LookupError, ValueError):
        raise GlossatorError(f"{name}: unknown encoding {encoding!r}. Use a name such as utf-8 or cp1251.") from None
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text.lstrip("\ufeff"), final=True)
    return text, codecs.lookup(encoding).name.replace("ascii", "utf-8")


def read_bytes(path: Path) -> bytes:
    """A file's bytes, if it is there and within the size limit."""
    if not path.is_file():
        problem = "this is not a file" if path.exists() else "no such file"
        raise GlossatorError(f"{path}: {problem}. Check the path.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise GlossatorError(f"{path}: over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into smaller files.")
    return path.read_bytes()


def read_text(path: Path, encoding: str = "") -> tuple[str, str]:
    """A file's text and the name of its encoding."""
    return decode(read_bytes(path), path.name, encoding)
