"""A pack's `glossator.toml`. It cannot name a model or a server, so a pack never decides where text is sent."""

import json
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from glossator.indexes.errors import GlossatorError
from glossator.indexes.sources import Role, Source

SETTINGS_FILE = "glossator.toml"
DEFAULT_EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ROLES: tuple[Role, ...] = get_args(Role)

_TEXT_KEYS = ("language", "pivot", "word_characters", "embedding_model")
_PACK_KEYS: dict[str, type] = dict.fromkeys(_TEXT_KEYS, str) | {"spelling": dict, "translation": dict}
_PACK_KEYS |= dict.fromkeys(get_args(Role), list)
_SOURCE_KEYS = {"path": str, "pivot_path": str, "format": str, "encoding": str, "fields": dict}
_TRANSLATION_KEYS = {"method": str, "budget": int, "group": int, "match": str, "matches": int, "grammar": str}
_KINDS = {str: "text in quotes", int: "a whole number", dict: "a [table]", list: "a [[table]] for each file"}

_HEAD = """\
# A Glossator pack. Indexes are rebuilt when this file or a source changes.
language = {language}
pivot = {pivot}  # the language of the glosses and translations

# word_characters = "@"  # symbols that are letters in this language

# Spellings to match as the same, where the sources differ.
# [spelling]
# "ŋ" = "ng"

# Defaults for the options of the same names.
# [translation]
# budget = 1000
"""


@dataclass(frozen=True)
class Settings:
    language: str
    pivot: str
    sources: tuple[Source, ...] = ()
    word_characters: str = ""
    spelling: Mapping[str, str] = field(default_factory=dict)
    embedding_model: str = DEFAULT_EMBEDDING_MODEL
    translation: Mapping[str, Any] = field(default_factory=dict)


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS_FILE
    if not path.is_file():
        raise GlossatorError(f"{folder}: not a pack, as it has no {SETTINGS_FILE}. Make one with `glossator init`.")
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise GlossatorError(f"{path}: not UTF-8, which TOML requires. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise GlossatorError(f"{path}: {error}. Put text in quotes, and write paths with /.") from error
    _check(table, _PACK_KEYS, str(path), required=("language", "pivot"))
    _check(table.get("translation", {}), _TRANSLATION_KEYS, f"{path}, [translation]")
    _check_texts(table.get("spelling", {}), f"{path}, [spelling]")
    sources = [_source(item, role, path) for role in ROLES for item in table.pop(role, [])]
    settings = Settings(sources=tuple(sources), **table)
    check_names(settings.language, settings.pivot, str(path))
    return settings


def check_names(language: str, pivot: str, place: str) -> None:
    if not (language.strip() and pivot.strip()) or language.casefold() == pivot.casefold():
        raise GlossatorError(f"{place}: the language and the pivot need two different names. Change one of them.")


def _source(table: Any, role: Role, settings_path: Path) -> Source:
    place, folder = f"{settings_path}, [[{role}]]", settings_path.parent
    _check(table, _SOURCE_KEYS, place, required=("path",))
    _check_texts(table.get("fields", {}), place)
    paths = {key: folder / table[key] for key in ("path", "pivot_path") if key in table}
    return Source(role=role, **table | paths)


def _check(table: Any, kinds: Mapping[str, type], place: str, required: tuple[str, ...] = ()) -> None:
    for key in required:
        if not isinstance(table, dict) or key not in table:
            raise GlossatorError(f'{place}: `{key}` is missing. Add a line such as {key} = "...".')
    for key, value in table.items():
        if key not in kinds:
            raise GlossatorError(f"{place}: `{key}` is not a setting here. Use one of {', '.join(kinds)}.")
        if type(value) is not kinds[key]:
            raise GlossatorError(f"{place}: `{key}` has the wrong kind of value. Write it as {_KINDS[kinds[key]]}.")


def _check_texts(table: dict[str, Any], place: str) -> None:
    _check(table, dict.fromkeys(filter(None, table), str), place)


def settings_text(language: str, pivot: str) -> str:
    """The start of a new settings file. Each source's `source_text` follows it."""
    return _HEAD.format(language=_quoted(language), pivot=_quoted(pivot))


def source_text(source: Source, folder: Path) -> str:
    paths = {"path": source.path, "pivot_path": source.pivot_path}
    values = {key: portable_path(path, folder) for key, path in paths.items() if path}
    values |= {"format": source.format, "encoding": source.encoding}
    lines = [f"\n[[{source.role}]]", *(f"{key} = {_quoted(value)}" for key, value in values.items() if value)]
    lines += [f"fields.{name} = {_quoted(value)}" for name, value in source.fields.items()]
    return "\n".join(lines) + "\n"


def portable_path(path: Path, folder: Path) -> str:
    """Relative where the file is in or beside the pack, so that the two can move together."""
    path, folder = path.parent.resolve() / path.name, folder.resolve()
    is_near = path.is_relative_to(folder.parent) and folder.parent != Path(folder.anchor)
    return Path(os.path.relpath(path, folder) if is_near else path).as_posix()


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
