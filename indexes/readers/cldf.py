"""CLDF dictionaries, word lists and example collections."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.cldf_tables import Component, load_components
from glossator.indexes.readers.column import Column, columns_of, gather, of_kind
from glossator.indexes.readers.interlinear import align_lines, join_morphs
from glossator.indexes.readers.rows import Row
from glossator.indexes.readers.source_file import SourceFile, make_sense, split_variants

_FORM_TERMS = {"EntryTable": "headword", "FormTable": "form", "ExampleTable": "primaryText"}


def read(file: SourceFile) -> None:
    tables = load_components(file)
    if not tables.keys() & _FORM_TERMS.keys():
        raise file.error("has no CLDF table of entries, forms or examples. Name a file, or a CLDF dataset's folder.")
    tables |= _one_language(file, tables)
    if file.source.role != "sentences":
        if "EntryTable" in tables and "SenseTable" in tables:
            _read_dictionary(tables["EntryTable"], tables["SenseTable"])
        elif "FormTable" in tables:
            _read_word_list(tables["FormTable"], tables.get("ParameterTable"))
    if "ExampleTable" in tables and tables["ExampleTable"].rows:
        _read_examples(tables["ExampleTable"])


def _one_language(file: SourceFile, tables: Mapping[str, Component]) -> dict[str, Component]:
    """The tables of forms, cut down to the pack's language if the dataset has several."""
    with_forms = {kind: tables[kind] for kind in _FORM_TERMS if kind in tables}
    languages = gather(
        (table.cell(row, "languageReference"), table.cell(row, _FORM_TERMS[kind]))
        for kind, table in with_forms.items()
        for row in table.rows
    )
    if len(languages) < 2:
        return {}
    names = _names(tables.get("LanguageTable"))
    languages = [Column(column.name, column.values, names.get(column.name)) for column in languages]
    choices = Choices(file, languages)
    named = [column for column in languages if column.label.names(file.hints.language)]
    chosen = choices.required("language", choices.in_language(named or languages)).name
    return {
        kind: replace(table, rows=[row for row in table.rows if table.cell(row, "languageReference") == chosen])
        for kind, table in with_forms.items()
    }


def _names(table: Component | None) -> dict[str, str]:
    return {table.cell(row, "id"): table.cell(row, "name") for row in table.rows} if table else {}


def _meaning_column(table: Component, field: str, term: str) -> tuple[str, Choices]:
    """The standard column if it is in the pivot, or else a further one that is, such as `alt_translation1`."""
    standard, further = [], []
    for column in columns_of(cells for _, cells in table.rows):
        if column.name == table.column(term):
            standard.append(Column(column.name, column.values, ""))
        elif column.name != table.column("gloss") and _is_translation(column, table.file):
            further.append(Column(column.name, column.values, column.name.removeprefix("alt_")))
    choices = Choices(table.file, standard + further)
    surest = choices.surely_in_pivot(standard) or choices.surely_in_pivot(further)
    return choices.required(field, [surest] if surest else choices.in_pivot(choices.columns)).name, choices


def _is_translation(column: Column, file: SourceFile) -> bool:
    return column.label.kind in ("translation", "gloss") or column.label.names(file.hints.pivot)


def _read_dictionary(entries: Component, senses: Component) -> None:
    gloss, _ = _meaning_column(senses, "gloss", "description")
    columns = columns_of(cells for _, cells in entries.rows)
    choices = Choices(entries.file, columns)
    headword = choices.required("headword", [c for c in columns if c.name == entries.column("headword")]).name
    variant = choices.optional("variant", fullest(of_kind(columns, "variant")))
    senses_of = defaultdict(list)
    for row in senses.rows:
        senses_of[senses.cell(row, "entryReference")].append(row[1].get(gloss, ""))
    for row in entries.rows:
        line, cells = row
        glosses = senses_of[entries.cell(row, "id")]
        meanings = [sense for text in glosses for sense in make_sense(text, entries.cell(row, "partOfSpeech"))]
        entries.file.add_entry(line, cells.get(headword, ""), meanings, split_variants(cells.get(variant, "")))


def _read_word_list(forms: Component, concepts: Component | None) -> None:
    meanings = {}
    if concepts:
        gloss, _ = _meaning_column(concepts, "gloss", "name")
        meanings = {concepts.cell(row, "id"): row[1].get(gloss, "") for row in concepts.rows}
    for row in forms.rows:
        glosses = [meanings.get(key, "") if concepts else key for key in forms.items(row, "parameterReference")]
        forms.file.add_entry(row[0], forms.cell(row, "form"), [sense for text in glosses for sense in make_sense(text)])


def _read_examples(examples: Component) -> None:
    examples = _by_meta_language(examples)
    column, choices = _meaning_column(examples, "translation", "translatedText")
    for row in examples.rows:
        line, cells = row
        if examples.cell(row, "grammaticalityJudgement").strip():
            examples.file.skip(line, "an example marked as ungrammatical or doubtful")
        else:
            text = examples.cell(row, "primaryText")
            translation = choices.righted(cells.get(column, ""), (cells.get(c.name, "") for c in choices.columns))
            examples.file.add_sentence(line, text, translation, _lines(examples, row, text))


def _by_meta_language(examples: Component) -> Component:
    """Where rows are translated into different languages, give each language a column of its own."""
    languages = [examples.cell(row, "metaLanguageReference") for row in examples.rows]
    if len(set(filter(None, languages))) < 2:
        return examples
    rows: list[Row] = []
    for (line, cells), language in zip(examples.rows, languages, strict=True):
        column = examples.column("translatedText")
        rows.append((line, {**cells, column: "", f"translation_{language}": cells.get(column, "")}))
    return replace(examples, rows=rows)


def _lines(examples: Component, row: Row, text: str) -> tuple[str, str]:
    forms, glosses = examples.items(row, "analyzedWord"), examples.items(row, "gloss")
    if len(forms) == len(glosses) > 1:
        return join_morphs(zip(forms, glosses, strict=True))
    return align_lines(text, " ".join(forms), " ".join(glosses))
