"""Entries that may point to one another, as in LIFT and Toolbox dictionaries."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.records import Sense


@dataclass(slots=True)
class Lexeme:
    """`keys` are the names by which others refer to it; `main_entries` are those that it is a variant of."""

    line: int
    headword: str
    senses: list[Sense] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    keys: list[str | None] = field(default_factory=list)
    main_entries: list[str] = field(default_factory=list)


def add_lexemes(file: SourceFile, lexemes: Sequence[Lexeme]) -> None:
    """Add the entries. One that only points to a main entry becomes a variant of that."""
    by_key = {key: lexeme for lexeme in reversed(lexemes) if lexeme.senses and lexeme.headword for key in lexeme.keys}
    entries = []
    for lexeme in lexemes:
        mains = [] if lexeme.senses else [by_key[key] for key in lexeme.main_entries if key in by_key]
        for main in mains:
            main.variants += [lexeme.headword, *lexeme.variants]
        if mains:
            file.skip(lexeme.line, "only points to another entry: kept as a variant of that")
        else:
            entries.append(lexeme)
    for lexeme in entries:
        file.add_entry(lexeme.line, lexeme.headword, lexeme.senses, lexeme.variants)
