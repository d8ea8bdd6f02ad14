"""Toolbox dictionaries: MDF, and the variety that FieldWorks exports, whose markers end in a language (`\\g_Eng`)."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import langcodes

from glossator.indexes.readers.backslash import Field, parse_fields
from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.column import Column, gather
from glossator.indexes.readers.interlinear import align_blocks
from glossator.indexes.readers.labels import parse_label
from glossator.indexes.readers.lexicon import Lexeme, add_lexemes
from glossator.indexes.readers.source_file import SourceFile, clean, make_sense, split_variants

# MDF ends a marker in e for English, n for the national language, r for the regional and v for the vernacular.
_LANGUAGE = r"(?:(?P<letter>[a-uw-z]|eng|fra?|spa?|pt|por|rus?|ind)?(?:_(?P<name>.+))?)"
_MARKERS = {
    "headword": "lx(?:_.+)?|lex|lxm|hw",
    "gloss": f"(?:gloss|gl|g){_LANGUAGE}",
    "definition": f"(?!dt$)(?:def|d){_LANGUAGE}",
    "translation": f"x{_LANGUAGE}|tr|ft",
    "part_of_speech": "(?:ps|pos)(?:_.+)?",
    "variant": "va(?:_.+)?",
    "text": "(?:xv|ex)(?:_.+)?",
    "morphemes": "xv?m",
    "gloss_line": "xe?g",
}
_IN_PIVOT = ("gloss", "definition", "translation")
_OTHER_FORMS = ("a", "lc")
_STYLE = re.compile(r"\|[a-z]+\{([^{}]*)\}|\|[bir]\b|\bf[vens]:(?=\S)")
_JOINER = re.compile(r"(?<=[^\W\d_])_(?=[^\W\d_])")
_ESCAPE = re.compile(r"&(?:lt|gt|amp|quot);")


@dataclass(frozen=True)
class _Markers:
    """`spare_gloss` is a further marker in the pivot, for senses that have neither gloss nor definition."""

    headword: str
    gloss: str
    definition: str
    spare_gloss: str
    translation: str
    part_of_speech: str
    variant: str
    text: str
    morphemes: str
    gloss_line: str


def read(file: SourceFile) -> None:
    fields = [field._replace(value=_plain(field.value)) for field in parse_fields(file.text)]
    columns = [_labelled(c.name, c.values) for c in gather(field[:2] for field in fields) if not c.name.startswith("_")]
    choices = Choices(file, sorted(columns, key=lambda column: not _language(column.name)))
    markers = _choose(choices, columns[0].name if columns else "")
    lexemes = []
    for record in _records(fields, markers.headword):
        lexeme = _lexeme(record, markers)
        # A subentry with no meaning only lists a word that has a record of its own.
        if lexeme.senses or record[0].marker == markers.headword:
            lexemes.append(lexeme)
        _read_examples(choices, record, markers)
    add_lexemes(file, lexemes)


def _plain(value: str) -> str:
    """Without MDF's character styles. An asterisk alone says that the field is empty on purpose."""
    value = _STYLE.sub(lambda match: match[1] or "", value)
    return "" if value.strip() == "*" else _ESCAPE.sub(lambda match: html.unescape(match[0]), value)


def _language(marker: str) -> str:
    """The ending that tells which language a gloss, definition or translation is in."""
    match = next(filter(None, (re.fullmatch(_MARKERS[f], marker) for f in _IN_PIVOT)), None)
    return (match["name"] or match["letter"] or "") if match else ""


def _labelled(name: str, values: Sequence[str]) -> Column:
    language = _language(name)
    return Column(name, values, "English" if language == "e" else language if len(language) > 1 else "")


def _choose(choices: Choices, first: str) -> _Markers:
    """`first` is the file's first marker, which in Toolbox is the one that starts a record."""
    columns = choices.columns
    marked = {field: [c for c in columns if re.fullmatch(pattern, c.name)] for field, pattern in _MARKERS.items()}
    # Some projects add a letter for their own language, such as \gs for Spanish; other letters mean something else.
    pivot = choices.file.hints.pivot
    in_english = langcodes.get(choices.pivot_code).display_name() if pivot and choices.pivot_code else ""
    endings = ("e", "n", "r", pivot[:1].lower(), in_english[:1].lower())
    for field in _IN_PIVOT:
        marked[field] = [c for c in marked[field] if len(_language(c.name)) != 1 or _language(c.name) in endings]
    meanings = marked["gloss"] + marked["definition"]
    meanings = meanings or [c for c in columns if c.name != first and parse_label(c.name).names(pivot or "en")]
    headword = choices.required("headword", marked["headword"][:1] or [c for c in columns if c.name == first]).name
    gloss = choices.required("gloss", choices.in_pivot(_pooled_by_language(meanings))).name

    def in_same_language(field: str) -> str:
        others = [column for column in marked[field] if column.name != gloss]
        same = [column for column in others if _language(column.name) == _language(gloss)]
        return choices.optional(field, fullest(same) or choices.surely_in_pivot(others))

    definition, translation = in_same_language("definition"), in_same_language("translation")
    spare = choices.surely_in_pivot([column for column in meanings if column.name not in (gloss, definition)])
    plain = {
        field: choices.optional(field, fullest(marked[field]))
        for field in ("part_of_speech", "variant", "text", "morphemes", "gloss_line")
    }
    return _Markers(headword, gloss, definition, choices.optional("spare_gloss", spare), translation, **plain)


def _pooled_by_language(meanings: Sequence[Column]) -> list[Column]:
    """One column for each language, under its first marker: a few stray glosses say less than all its meanings."""
    languages: dict[str, list[Column]] = {}
    for column in meanings:
        languages.setdefault(_language(column.name), []).append(column)
    return [
        _labelled(same[0].name, [value for column in same for value in column.values]) for same in languages.values()
    ]


def _records(fields: Sequence[Field], headword: str) -> list[list[Field]]:
    """The fields of each entry and subentry, starting with its headword."""
    records: list[list[Field]] = []
    entry: list[Field] = []
    record = entry
    subentry = _spelled_like(headword, "se")
    for field in fields:
        if field.marker == headword or (field.marker in subentry and field.value):
            records.append(record := [])
            entry = record if field.marker == headword else entry
        elif field.marker == "sn" and _is_next_sense(entry, field) and not _is_next_sense(record, field):
            # In MDF's alternate hierarchy a subentry stands under a sense, and the entry goes on after it.
            record = entry
        record.append(field)
    return records


def _spelled_like(headword: str, *markers: str) -> set[str]:
    """The markers as they are, and for the headword's writing system: `se_Tvx` beside `lx_Tvx`."""
    return {marker + ending for marker in markers for ending in ("", "".join(headword.partition("_")[1:]))}


def _is_next_sense(record: Sequence[Field], number: Field) -> bool:
    last = next((field.value for field in reversed(record) if field.marker == "sn"), "")
    return last.isdecimal() and number.value == str(int(last) + 1)


def _lexeme(record: Sequence[Field], markers: _Markers) -> Lexeme:
    headword = clean(record[0].value)
    lexeme = Lexeme(record[0].line, headword, keys=[_key(headword)])
    for fields in _senses(record, markers):
        gloss, definition, spare, part_of_speech = (
            "; ".join(fields[marker])
            for marker in (markers.gloss, markers.definition, markers.spare_gloss, markers.part_of_speech)
        )
        # MDF joins the words of a gloss with underscores, for interlinear text, and prints them as spaces.
        gloss, spare = _JOINER.sub(" ", gloss), _JOINER.sub(" ", spare)
        lexeme.senses += make_sense(gloss, part_of_speech, definition) or make_sense(spare, part_of_speech)
    variants = {markers.variant, *_spelled_like(markers.headword, *_OTHER_FORMS)}
    for marker, value, _ in record:
        if marker in variants:
            lexeme.variants += split_variants(value)
        elif marker == "hm":
            lexeme.keys.append(_key(headword + value))
        elif marker == "mn":
            lexeme.main_entries.append(_key(value))
    return lexeme


def _key(reference: str) -> str:
    """`ama 2`, `ama_2` and `ama2` all name the second homonym."""
    return re.sub("[ _*]", "", clean(reference))


def _senses(record: Sequence[Field], markers: _Markers) -> Iterator[dict[str, list[str]]]:
    """A sense ends at a sense number or at another part of speech. A part of speech holds until the next one."""
    tag = markers.part_of_speech
    sense: dict[str, list[str]] = defaultdict(list)
    order = [field.marker for field in record if field.value and field.marker in (tag, markers.gloss)]
    tag_follows = order[:1] == [markers.gloss] and order[-1] == tag
    opener = markers.gloss if tag_follows else tag
    for marker, value, _ in record:
        has_meaning = sense[markers.gloss] or sense[markers.definition] or sense[markers.spare_gloss]
        if has_meaning and (marker == "sn" or (marker == opener and value and sense[tag])):
            yield sense
            sense = defaultdict(list, {} if tag_follows else {tag: sense[tag]})
        if value and marker == tag:
            sense[tag] = [value]
        elif value:
            sense[marker].append(value)
    yield sense


def _share_out(examples: Sequence[dict[str, list[str]]], marker: str) -> None:
    """Several examples in a row, and then as many translations, go together in order."""
    translations = examples[-1][marker]
    run = examples[-len(translations) :]
    if len(run) == len(translations) > 1 and not any(example[marker] for example in run[:-1]):
        for example, translation in zip(run, translations, strict=True):
            example[marker] = [translation]


def _read_examples(choices: Choices, record: Sequence[Field], markers: _Markers) -> None:
    # Text that comes straight after a gloss line is the same example, wrapped.
    starts = [
        n
        for n, field in enumerate(record)
        if field.marker == markers.text and record[n - 1].marker != markers.gloss_line
    ]
    examples: list[dict[str, list[str]]] = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        examples.append(defaultdict(list))
        for marker, value, _ in record[start:end]:
            examples[-1][marker].append(value)
        _share_out(examples, markers.translation)
    for start, parts in zip(starts, examples, strict=True):
        text = " ".join(parts[markers.text])
        others = [values[0] for marker, values in parts.items() if values and re.fullmatch("x[enr]|x_.+", marker)]
        translation = choices.righted(next(filter(None, parts[markers.translation]), ""), others)
        lines = align_blocks(text, parts[markers.morphemes], parts[markers.gloss_line])
        choices.file.add_sentence(record[start].line, text, translation, lines)
