"""Entries or sentences from rows of named cells, whether a spreadsheet, JSON or a translation memory held them."""

import os
import re
from collections.abc import Mapping, Sequence

from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.column import FLUENT, Column, columns_of, ends_a_sentence, of_kind
from glossator.indexes.readers.interlinear import align_lines
from glossator.indexes.readers.labels import COMMON_PIVOTS, tag_label
from glossator.indexes.readers.source_file import SourceFile, make_sense, split_variants
from glossator.indexes.sources import Role
from glossator.indexes.spelling import fold

Row = tuple[int | None, Mapping[str, str]]

_PART_OF_SPEECH = re.compile(
    r"(?:[nvs]|v[ti]|adj|adv|pron?|prep|post|conj|num|det|part|inte?r?j|noun|verb[oe]?|adjective|adverb|pronoun|nom"
    r"|preposition|conjunction|numeral|particle|interjection|(?:af|pre|suf)fix|sust(?:antivo)?|adjetivo)(?:\..*)?"
)
# The kinds of label that can mark each field, best first. "" is a column with no familiar label.
_KINDS = {
    "headword": (("headword",), ("text",), ("", "source"), ("example", "target")),
    "gloss": (("gloss",), ("definition",), ("translation",), ("target",), ("",), ("source", "headword", "text")),
    "text": (("text",), ("example",), ("", "source"), ("headword", "target"), ("morphemes",)),
    "translation": (("translation",), ("target",), ("",), ("gloss", "definition"), ("source", "text", "example")),
}
_SENTENCE_WORDS = 2.5
_BOILERPLATE_CHARACTERS = 20
_REGION = re.compile(r"[-_](?:[a-z]{2}|\d{3})$")


def read_rows(file: SourceFile, rows: Sequence[Row], role: Role | None = None, are_tagged: bool = False) -> None:
    if not rows:
        return
    columns = columns_of((cells for _, cells in rows), tag_label if are_tagged else str)
    choices = Choices(file, columns)
    if len(columns if file.source.fields else _usable(choices)) < 2:
        file.skip(None, "it needs a column for each language (for two files that match line by line, use --parallel)")
    elif _is_dictionary(choices, role or file.source.role):
        _read_entries(choices, rows)
    else:
        text, translation = _sides(choices, "text", "translation")
        gloss = fullest(choices.in_pivot([c for c in of_kind(columns, "gloss") if c is not translation]))
        morphemes = fullest([column for column in of_kind(columns, "morphemes") if column is not text])
        lines = choices.optional("morphemes", morphemes), choices.optional("gloss_line", gloss)
        _add_sentences(file, rows, text.name, translation.name, lines)


def read_translations(file: SourceFile, rows: Sequence[Row]) -> None:
    """Rows of a translation memory, which are sentences however short they are, unless the settings say otherwise."""
    read_rows(file, _regions_merged(rows), file.source.role or "sentences", are_tagged=True)


def _regions_merged(rows: Sequence[Row]) -> Sequence[Row]:
    """A memory put together from several has `en-us` in some units and `en-gb` in others: both become `en`."""
    layouts = {tuple(cells) for _, cells in rows}
    bare = {tag: _REGION.sub("", tag) for layout in layouts for tag in layout}
    languages = list(bare.values())
    contrasted = {bare[tag] for layout in layouts for tag in layout if [bare[t] for t in layout].count(bare[tag]) > 1}
    merged = {tag: code for tag, code in bare.items() if languages.count(code) > 1 and code not in contrasted}
    return [(line, {merged.get(tag, tag): cell for tag, cell in cells.items()}) for line, cells in rows]


def _is_dictionary(choices: Choices, role: Role | None) -> bool:
    source = choices.file.source
    if role:
        return role == "dictionary"
    if "headword" in source.fields or "text" in source.fields:
        return "headword" in source.fields
    if of_kind(choices.columns, "headword"):
        return True
    worded = of_kind(_usable(choices), "", "text", "example", "source", "target", "translation", "gloss")
    return not any(map(_is_punctuated, worded)) and any(column.mean_words < _SENTENCE_WORDS for column in worded)


def _is_punctuated(column: Column) -> bool:
    return 2 * sum(map(ends_a_sentence, column.sample)) > len(column.sample)


def _is_part_of_speech(column: Column) -> bool:
    tags = sum(bool(_PART_OF_SPEECH.fullmatch(fold(value))) for value in column.sample)
    return column.label.kind == "part_of_speech" or (not column.label.kind and 2 * tags > len(column.sample))


def _usable(choices: Choices) -> list[Column]:
    """The columns that could be one of the two languages: not notes, tags, numbers or the same value throughout."""
    worded = [
        column
        for column in choices.columns
        if column.label.kind not in ("other", "variant")
        and not _is_part_of_speech(column)
        and (column.label.kind or column.label.code or not column.is_numbering)
    ]
    if len(worded) == 1:
        # Beside a source alone, a reference is a translation and not a citation.
        worded += [c for c in choices.columns if fold(c.name) in ("ref", "reference") and not c.has_digits]
    varied = list(filter(_is_varied, worded))
    return varied if len(varied) >= 2 else worded


def _is_varied(column: Column) -> bool:
    """Not a few values over and over, nor a formula such as an attribution."""
    values = column.sample
    is_formula = len(os.path.commonprefix(values)) >= _BOILERPLATE_CHARACTERS
    return len(values) == 1 or (len(set(values)) > max(1, len(values) / 10) and not is_formula)


def _best_labelled(columns: Sequence[Column], field: str) -> list[Column]:
    return next(filter(None, (of_kind(columns, *kinds) for kinds in _KINDS[field])), list(columns))


def _sides(choices: Choices, field: str, pivot_field: str) -> tuple[Column, Column]:
    """The column in the language and the one in the pivot. Contents outrank labels such as source and target."""
    language, pivot = choices.given(field), choices.given(pivot_field)
    free = [column for column in _usable(choices) if column not in (language, pivot)]
    named = [column for column in free if column.label.names(choices.file.hints.language)]
    unnamed = [column for column in free if column not in named and not choices.names_pivot(column)]
    languages = [language] if language else _best_labelled(named or _not_third_language(choices, unnamed), field)
    pivots = [pivot] if pivot else _pivot_candidates(choices, [c for c in free if [c] != languages], pivot_field)
    if len(languages) == len(pivots) == 1 and not (language or pivot) and choices.are_swapped(*languages, *pivots):
        if named or choices.names_pivot(pivots[0]):
            raise choices.question(field, f"the columns {languages[0].name} and {pivots[0].name} look swapped")
        languages, pivots = pivots, languages
    first_senses = {_stem(column): column for column in reversed(pivots) if not choices.is_foreign(column)}
    pivot = choices.required(pivot_field, choices.in_pivot(list(first_senses.values()) or pivots))
    languages = [column for column in languages if column is not pivot]
    native = [column for column in languages if column.likeness(choices.pivot_code) < FLUENT]
    return choices.required(field, choices.in_language(native or languages)), pivot


def _stem(column: Column) -> str:
    """The columns `gloss 1` and `gloss 2` are senses of one field, but `text 1` and `text 2` are two languages."""
    is_meaning = column.label.kind in ("gloss", "definition", "translation") or column.label.code
    return column.name.rstrip("0123456789 _") if is_meaning else column.name


def _not_third_language(choices: Choices, columns: Sequence[Column]) -> list[Column]:
    unknown = [column for column in columns if column.label.code not in COMMON_PIVOTS]
    # Some programs know no code for the language, so it goes under that of another.
    borrowed = (column for column in columns if column.likeness(column.label.code) < FLUENT)
    return unknown or list(borrowed if choices.file.hints.language else columns)


def _pivot_candidates(choices: Choices, columns: Sequence[Column], field: str) -> list[Column]:
    if field == "gloss":
        columns = [column for column in columns if not column.label.of_example] or columns
    named = [column for column in columns if choices.names_pivot(column)]
    own_kind = [column for column in of_kind(columns, field) if not choices.is_foreign(column)]
    # Beside `gloss`, a dictionary's "English translation" is of its example; beside "English", the gloss is a line.
    best = of_kind(named, field) or of_kind(named, "") or own_kind
    return best or _best_labelled(named or columns, field)


def _read_entries(choices: Choices, rows: Sequence[Row]) -> None:
    headword, gloss = _sides(choices, "headword", "gloss")
    rest = [column for column in choices.columns if column not in (headword, gloss)]
    definition = choices.optional("definition", fullest(choices.in_pivot(of_kind(rest, "definition"))))
    part_of_speech = choices.optional("part_of_speech", fullest(list(filter(_is_part_of_speech, rest))))
    variant = choices.optional("variant", fullest(of_kind(rest, "variant")))
    maker = next((column.name for column in rest if fold(column.name) == "made by"), "")
    further = [c.name for c in rest if _stem(c) == _stem(gloss) and not choices.is_foreign(c)]
    for line, cells in rows:
        tag = cells.get(part_of_speech, "")
        senses = make_sense(cells.get(gloss.name, ""), tag, cells.get(definition, ""))
        senses += [sense for name in further for sense in make_sense(cells.get(name, ""), tag)]
        variants, model_made = split_variants(cells.get(variant, "")), fold(cells.get(maker, "").strip()) == "model"
        choices.file.add_entry(line, cells.get(headword.name, ""), senses, variants, model_made)
    _read_examples(choices, rows, rest)


def _read_examples(choices: Choices, rows: Sequence[Row], columns: Sequence[Column]) -> None:
    examples = of_kind(columns, "example")
    translation = choices.surely_in_pivot(of_kind(columns, "translation", "example"))
    text = fullest([c for c in examples if c is not translation and c.label.code not in COMMON_PIVOTS])
    if (text or choices.given("text")) and (translation or choices.given("translation")):
        names = choices.optional("text", text), choices.optional("translation", translation)
        _add_sentences(choices.file, rows, *names, ("", ""))


def _add_sentences(file: SourceFile, rows: Sequence[Row], text: str, translation: str, lines: tuple[str, str]) -> None:
    for line, cells in rows:
        morphemes, gloss = (cells.get(name, "") for name in lines)
        sentence = cells.get(text, "")
        file.add_sentence(line, sentence, cells.get(translation, ""), align_lines(sentence, morphemes, gloss))
