"""The tables of a CLDF dataset, with columns known by the ontology's terms.

pycldf would fetch any table that a received dataset names by URL, and gives no line numbers.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from glossator.indexes.readers.decoding import read_text
from glossator.indexes.readers.json_values import parse_json
from glossator.indexes.readers.rows import Row
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.readers.spreadsheet import named_rows
from glossator.indexes.readers.tables import parse_delimited

# The standard's names, which a dataset with no metadata must use.
_TABLE_FILES = {
    "EntryTable": "entries.csv",
    "SenseTable": "senses.csv",
    "ExampleTable": "examples.csv",
    "FormTable": "forms.csv",
    "ParameterTable": "parameters.csv",
    "LanguageTable": "languages.csv",
}
_COLUMNS = {
    "id": "ID",
    "name": "Name",
    "languageReference": "Language_ID",
    "metaLanguageReference": "Meta_Language_ID",
    "headword": "Headword",
    "partOfSpeech": "Part_Of_Speech",
    "description": "Description",
    "entryReference": "Entry_ID",
    "primaryText": "Primary_Text",
    "analyzedWord": "Analyzed_Word",
    "gloss": "Gloss",
    "translatedText": "Translated_Text",
    "grammaticalityJudgement": "Grammaticality_Judgement",
    "form": "Form",
    "parameterReference": "Parameter_ID",
}


@dataclass(frozen=True)
class Component:
    """One table. `columns` maps terms to the dataset's own column names, and `separators` those to list separators."""

    file: SourceFile
    rows: list[Row]
    columns: dict[str, str] = field(default_factory=dict)
    separators: dict[str, str] = field(default_factory=dict)

    def column(self, term: str) -> str:
        return self.columns.get(term) or _COLUMNS[term]

    def cell(self, row: Row, term: str) -> str:
        return row[1].get(self.column(term), "")

    def items(self, row: Row, term: str) -> list[str]:
        """The parts of a cell that holds a list."""
        cell = self.cell(row, term)
        # The standard's default is a backslash and a t, which some datasets write as a tab.
        separator = self.separators.get(self.column(term)) or "\\t"
        return cell.replace(separator, "\t").split("\t") if cell else []


def find_metadata(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*metadata.json"), *folder.glob("cldf/*metadata.json")])


def is_cldf(path: Path) -> bool:
    """Whether this is a dataset's folder, its metadata, or one of its tables."""
    if path.is_dir():
        return bool(find_metadata(path)) or any((path / name).is_file() for name in _TABLE_FILES.values())
    if path.suffix != ".csv":
        return path.name.endswith("metadata.json")
    dictionary = [path.with_name("entries.csv"), path.with_name("senses.csv")]
    is_listed = any(f'"{path.name}"' in read_text(metadata)[0] for metadata in path.parent.glob("*metadata.json"))
    is_word_list = path.name == "forms.csv" and "Parameter_ID" in read_text(path)[0].partition("\n")[0]
    return is_listed or is_word_list or (path in dictionary and all(table.is_file() for table in dictionary))


def load_components(file: SourceFile) -> dict[str, Component]:
    path = file.source.path
    folder = path if path.is_dir() else path.parent
    metadata = [path] if path.suffix == ".json" else find_metadata(folder)
    file.reading.files.clear()
    if len(metadata) > 1:
        raise file.error(f"holds several datasets. Name one of: {', '.join(found.name for found in metadata)}.")
    if metadata:
        described = file.sibling(replace(file.source, path=metadata[0]))
        try:
            return _described_components(described, parse_json(described, described.text))
        except (KeyError, TypeError, AttributeError):
            raise described.error("is not CLDF metadata. Check it with `cldf validate`.") from None
    present = {kind: folder / name for kind, name in _TABLE_FILES.items() if (folder / name).is_file()}
    return {kind: _component(file, table, {}, {}) for kind, table in present.items()}


def _described_components(file: SourceFile, metadata: Any) -> dict[str, Component]:
    folder = file.source.path.parent
    components = {}
    for table in metadata["tables"]:
        kind = table.get("dc:conformsTo", "").rpartition("#")[2]
        if kind not in _TABLE_FILES:
            continue
        path = folder / table["url"]
        if "://" in table["url"] or not path.resolve().is_relative_to(folder.resolve()):
            raise file.error(f"the table {table['url']} is outside the dataset's folder. Copy it there.")
        dialect = table.get("dialect") or metadata.get("dialect") or {}
        components[kind] = _component(file, path, table["tableSchema"], dialect)
    return components


def _component(dataset: SourceFile, path: Path, schema: Any, dialect: Any) -> Component:
    file = dataset.sibling(replace(dataset.source, path=path))
    described = schema.get("columns", [])
    grid = parse_delimited(file.text, file.name, dialect.get("delimiter", ""))
    if dialect.get("header") is False:
        grid = replace(grid, rows=[[column["name"] for column in described], *grid.rows], lines=[0, *grid.lines])
    header = next((index for index, row in enumerate(grid.rows) if len(list(filter(None, row))) > 1), None)
    columns = {column.get("propertyUrl", "").rpartition("#")[2]: column["name"] for column in reversed(described)}
    separators = {column["name"]: column.get("separator") for column in described}
    return Component(file, list(named_rows(file, grid, header)), columns, separators)
