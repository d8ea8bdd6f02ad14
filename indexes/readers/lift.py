"""LIFT, the dictionary format of FieldWorks, WeSay and The Combine."""

import re
from collections.abc import Iterable

from glossator.indexes.readers.choices import Choices
from glossator.indexes.readers.column import Column, gather
from glossator.indexes.readers.interlinear import mark_affix
from glossator.indexes.readers.lexicon import Lexeme, add_lexemes
from glossator.indexes.readers.source_file import SourceFile, make_sense
from glossator.indexes.readers.xml_tree import Element, line_of, parse_xml, text_of
from glossator.indexes.records import Sense

_FORMS = "lexical-unit/form|citation/form"
_MEANINGS = "sense/gloss|sense/definition/form|sense/subsense/gloss|sense/subsense/definition/form"
_TRAILING_REMARK = re.compile(r" \[[^][]*\]\s*$")


def read(file: SourceFile) -> None:
    root = parse_xml(file)
    if root.find("entry[lexical-unit]") is None and root.find("entry[citation]") is None:
        return
    spellings, meanings = _languages(root, _FORMS), _languages(root, _MEANINGS)
    spelling = Choices(file, spellings).writing_system("headword", spellings)
    choices = Choices(file, meanings)
    glossed = [column for column in meanings if column.name != spelling] or meanings
    reader = _EntryReader(file, spelling, choices.required("gloss", choices.in_pivot(glossed)).name)
    lexemes = []
    for entry in root.iterchildren("entry"):
        if entry.get("dateDeleted"):
            file.skip(line_of(entry), "a deleted entry")
        else:
            lexemes.append(reader.lexeme(entry))
    add_lexemes(file, lexemes)


def _languages(root: Element, paths: str) -> list[Column]:
    forms = (form for path in paths.split("|") for form in root.iterfind(f"entry/{path}"))
    return gather((form.get("lang", ""), _text(form)) for form in forms)


def _text(form: Element) -> str:
    for child in form:
        if child.tag == "text":
            return text_of(child)
    return form.text or ""


def _written(forms: Iterable[Element], language: str) -> str:
    for form in forms:
        if form.get("lang") == language:
            return _text(form).strip()
    return ""


class _EntryReader:
    """Reads entries in one writing system and one gloss language, visiting each element once."""

    def __init__(self, file: SourceFile, spelling: str, pivot: str) -> None:
        self._file = file
        self._spelling = spelling
        self._pivot = pivot

    def lexeme(self, entry: Element) -> Lexeme:
        lexeme = Lexeme(line_of(entry), "", keys=[key for key in (entry.get("id"), entry.get("guid")) if key])
        form = citation = morph_type = ""
        variants = []
        for child in entry:
            tag = child.tag
            if tag == "sense":
                lexeme.senses += self._senses(child, "")
                lexeme.keys += filter(None, [child.get("id")])
            elif tag == "lexical-unit":
                form = self._form(child)
            elif tag == "citation":
                citation = self._form(child)
            elif tag == "trait" and child.get("name") == "morph-type":
                morph_type = child.get("value", "")
            elif tag == "variant":
                variants.append(child)
            elif tag == "relation" and _points_to_main_entry(child):
                lexeme.main_entries.append(child.get("ref", ""))
        lexeme.headword = mark_affix(citation or form, morph_type)
        lexeme.variants = [mark_affix(form, morph_type), *(self._variant(child, morph_type) for child in variants)]
        return lexeme

    def _form(self, forms: Element) -> str:
        return _TRAILING_REMARK.sub("", _written(forms, self._spelling))

    def _variant(self, variant: Element, morph_type: str) -> str:
        own = variant.find("trait[@name='morph-type']")
        return mark_affix(self._form(variant), morph_type if own is None else own.get("value", ""))

    def _senses(self, sense: Element, part_of_speech: str) -> list[Sense]:
        glosses, subsenses, definition = [], [], ""
        for child in sense.iterchildren("gloss", "definition", "grammatical-info", "example", "subsense"):
            tag = child.tag
            if tag == "gloss":
                if child.get("lang") == self._pivot and (gloss := _text(child).strip()):
                    glosses.append(gloss)
            elif tag == "grammatical-info":
                part_of_speech = child.get("value", "")
            elif tag == "definition":
                definition = _written(child, self._pivot)
            elif tag == "example":
                self._example(child)
            else:
                subsenses.append(child)
        senses = make_sense("; ".join(glosses), part_of_speech, definition)
        for subsense in subsenses:
            senses += self._senses(subsense, part_of_speech)
        return senses

    def _example(self, example: Element) -> None:
        translations = sorted(example.iterchildren("translation"), key=_is_not_free)
        translation = next(filter(None, (_written(forms, self._pivot) for forms in translations)), "")
        self._file.add_sentence(line_of(example), _written(example, self._spelling), translation)


def _is_not_free(translation: Element) -> bool:
    return not translation.get("type", "free").lower().startswith("free")


def _points_to_main_entry(relation: Element) -> bool:
    """FieldWorks links both variants and compounds to their components; a trait tells which."""
    if relation.get("type") == "_component-lexeme":
        return relation.find("trait[@name='complex-form-type']") is None
    return relation.get("type", "").lower() in ("main", "minorentry", "variant", "variant of")
