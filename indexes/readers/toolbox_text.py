"""Interlinear text in backslash fields: SIGMORPHON's four lines, and Toolbox's blocks that wrap."""

import itertools
import re
from collections.abc import Iterator, Sequence

from glossator.indexes.readers.backslash import Field, parse_fields
from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.column import Column, ends_a_sentence, gather
from glossator.indexes.readers.interlinear import align_blocks
from glossator.indexes.readers.labels import parse_label
from glossator.indexes.readers.source_file import SourceFile

_MARKERS = {
    "text": "t|tx|txt|text|trs|or|orth|po|ut|utt|xv|utterance|transcription",
    "morphemes": "m|mb|mr|mph|morph|morphemes?|xvm",
    "gloss_line": "g|g[elnr]|gl[ens]|gloss|xeg|mgl",
    "translation": "l|f|f[efnrst]|ft[a-z]|t[efln]|tr|trans|translation|free|e|en|eng|x[enr]",
}
_RECORD_MARKERS = frozenset({"ref", "id", "rf", "no", "nr", "num", "name"})
_NOT_SENTENCES = re.compile(r"_.*|ELAN.*|nt|n[a-z]|notes?|com|cmt|lit|lt|dt|p|ps|pos")


def read(file: SourceFile) -> None:
    # ELAN exports the tiers of each speaker under markers of their own, such as `tx@Ana`.
    fields = [field._replace(marker=field.marker.partition("@")[0]) for field in parse_fields(file.text)]
    choices = Choices(file, gather((field[:2] for field in fields), lambda marker: _label(marker, file.hints.pivot)))
    text, morphemes, gloss, translation = _choose(choices)
    starters = _record_markers(choices.columns, text, translation)
    wraps = any(field.marker in ("_sh", "ref", "ELANBegin") for field in fields)
    if not wraps:
        fields = [_without_stray_text(file, field) for field in fields]
    for record in _records(fields, (text, morphemes, gloss, translation), starters, wraps):
        texts, forms, glosses, translations = (
            [field.value for field in record if field.marker == marker]
            for marker in (text, morphemes, gloss, translation)
        )
        if not any(texts + translations):
            file.skip(record[0].line, "a record with no sentence and no translation")
        sentence = " ".join(texts)
        file.add_sentence(record[0].line, sentence, " ".join(translations), align_blocks(sentence, forms, glosses))


def _label(marker: str, pivot: str) -> str:
    """The part of a marker that may name a language."""
    return marker if parse_label(marker).names(pivot) else marker.partition("_")[2]


def _record_markers(columns: Sequence[Column], text: str, translation: str) -> set[str]:
    """Those that come before the text: after it, an `\\id` is one more interlinear line."""
    above = list(itertools.takewhile(lambda c: c.name != text, (c for c in columns if not c.name.startswith("_"))))
    numbered = [c.name for c in above[:1] if c.has_digits and c.name != translation]
    return {"ref", *numbered, *_RECORD_MARKERS.intersection(column.name for column in above)}


def _without_stray_text(file: SourceFile, field: Field) -> Field:
    """Outside Toolbox a blank line ends a record, so unmarked text after one is not a continuation."""
    value, _, stray = field.value.partition("\n\n")
    if stray:
        file.skip(field.line + value.count("\n") + 2, "text with no backslash marker")
    return field._replace(value=value)


def _choose(choices: Choices) -> tuple[str, str, str, str]:
    worded = [column for column in choices.columns if column.label.kind != "other"]
    marked = {
        field: [c for c in worded if re.fullmatch(markers, c.name.partition("_")[0], re.IGNORECASE)]
        for field, markers in _MARKERS.items()
    }
    unknown = [
        column
        for column in worded
        if column not in itertools.chain(*marked.values())
        and not (column.name in _RECORD_MARKERS or _NOT_SENTENCES.fullmatch(column.name) or column.is_numbering)
    ]
    named = [column for column in unknown if parse_label(column.name).kind == "" and choices.names_pivot(column)]
    translation = choices.required("translation", choices.in_pivot(marked["translation"] + named or unknown))
    marked["gloss_line"] = marked["gloss_line"] or [c for c in unknown if parse_label(c.name).kind == "gloss"]
    texts = marked["text"] or marked["morphemes"] or [column for column in unknown if column is not translation]
    text = choices.required("text", choices.in_language(texts)[: 1 if marked["text"] else None])
    if not choices.given("text") and choices.are_swapped(text, translation):
        raise choices.question("text", f"\\{text.name} and \\{translation.name} look swapped")
    morphemes = choices.optional("morphemes", fullest(marked["morphemes"]))
    gloss = choices.optional("gloss_line", fullest(choices.in_pivot(marked["gloss_line"]) or marked["gloss_line"]))
    return text.name, morphemes, gloss, translation.name


def _records(
    fields: Sequence[Field], markers: tuple[str, str, str, str], starters: set[str], wraps: bool
) -> Iterator[list[Field]]:
    """The chosen fields of each sentence. Where blocks wrap, a sentence runs on until it has been translated."""
    text, *_, translation = markers
    first = next((field.marker for field in fields if field.marker in markers), "")
    record: list[Field] = []
    seen: set[str] = set()
    for field in fields:
        if wraps:
            is_translated = translation in seen and record[0].marker != translation
            starts = field.marker in starters or (field.marker == text and is_translated)
        elif field.marker == text == first and _runs_on(record, markers):
            starts, seen = False, set()
        else:
            starts = field.marker == first or field.marker in seen or field.marker in starters
        if starts and record:
            yield record
            record, seen = [], set()
        if field.marker in markers:
            record.append(field)
            seen.add(field.marker)
    if record:
        yield record


def _runs_on(record: Sequence[Field], markers: tuple[str, str, str, str]) -> bool:
    """Whether a glossed block breaks off in mid-sentence. SIGMORPHON's, translated in `\\l`, never wrap."""
    text, _, gloss, translation = markers
    last = {field.marker: field.value for field in record}
    is_open = not ends_a_sentence(last.get(text, "."))
    return is_open and gloss in last and translation not in last and translation != "l"
