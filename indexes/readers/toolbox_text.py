"""Interlinear text in backslash fields: SIGMORPHON's four lines, and Toolbox's blocks that wrap."""

import itertools
import re
from collections.abc import Iterator, Sequence

from glossator.indexes.readers.backslash import Field, parse_fields
from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.column import Column, gather
from glossator.indexes.readers.interlinear import align_blocks
from glossator.indexes.readers.source_file import SourceFile

_MARKERS = {
    "text": "t|tx|txt|text|trs|or|orth|po|ut|utt|xv",
    "morphemes": "m|mb|mr|mph|morph|morphemes?|xvm",
    "gloss_line": "g|g[elnr]|gl[ens]|gloss|xeg",
    "translation": "l|f|f[efnrst]|ft[a-z]|t[efln]|tr|trans|translation|free|e|en|eng|x[enr]",
}
_RECORD_MARKERS = frozenset({"ref", "id", "rf", "no", "nr", "num", "name"})
_NOT_SENTENCES = re.compile(r"_.*|ELAN.*|nt|n[a-z]|notes?|com|cmt|lit|lt|dt|p|ps|pos")


def read(file: SourceFile) -> None:
    fields = parse_fields(file.text)
    choices = Choices(file, [Column(c.name, c.values, c.name.partition("_")[2]) for c in gather(f[:2] for f in fields)])
    text, morphemes, gloss, translation = _choose(choices)
    wraps = any(field.marker in ("_sh", "ref") for field in fields)
    if not wraps:
        fields = [_without_stray_text(file, field) for field in fields]
    for record in _records(fields, (text, morphemes, gloss, translation), wraps):
        texts, forms, glosses, translations = (
            [field.value for field in record if field.marker == marker]
            for marker in (text, morphemes, gloss, translation)
        )
        if not any(texts + translations):
            file.skip(record[0].line, "a record with no sentence and no translation")
        sentence = " ".join(texts)
        file.add_sentence(record[0].line, sentence, " ".join(translations), align_blocks(sentence, forms, glosses))


def _without_stray_text(file: SourceFile, field: Field) -> Field:
    """Outside Toolbox a blank line ends a record, so unmarked text after one is not a continuation."""
    value, _, stray = field.value.partition("\n\n")
    if stray:
        file.skip(field.line + value.count("\n") + 2, "text with no backslash marker")
    return field._replace(value=value)


def _choose(choices: Choices) -> tuple[str, str, str, str]:
    marked = {
        field: [c for c in choices.columns if re.fullmatch(markers, c.name.partition("_")[0], re.IGNORECASE)]
        for field, markers in _MARKERS.items()
    }
    unknown = [
        column
        for column in choices.columns
        if column not in itertools.chain(*marked.values())
        and not (column.name in _RECORD_MARKERS or _NOT_SENTENCES.fullmatch(column.name) or column.is_numbering)
    ]
    translation = choices.required("translation", choices.in_pivot(marked["translation"] or unknown))
    texts = marked["text"] or marked["morphemes"] or [column for column in unknown if column is not translation]
    text = choices.required("text", choices.in_language(texts)[: 1 if marked["text"] else None])
    if not choices.given("text") and choices.are_swapped(text, translation):
        raise choices.question("text", f"\\{text.name} and \\{translation.name} look swapped")
    morphemes = choices.optional("morphemes", fullest(marked["morphemes"]))
    gloss = choices.optional("gloss_line", fullest(choices.in_pivot(marked["gloss_line"]) or marked["gloss_line"]))
    return text.name, morphemes, gloss, translation.name


def _records(fields: Sequence[Field], markers: tuple[str, str, str, str], wraps: bool) -> Iterator[list[Field]]:
    """The chosen fields of each sentence. Where blocks wrap, a sentence runs on until it has been translated."""
    text, *_, translation = markers
    first = next((field.marker for field in fields if field.marker in markers), "")
    record: list[Field] = []
    seen: set[str] = set()
    for field in fields:
        if wraps:
            is_translated = translation in seen and record[0].marker != translation
            starts = field.marker in _RECORD_MARKERS or (field.marker == text and is_translated)
        else:
            starts = field.marker == first or field.marker in seen
        if starts and record:
            yield record
            record, seen = [], set()
        if field.marker in markers:
            record.append(field)
            seen.add(field.marker)
    if record:
        yield record
