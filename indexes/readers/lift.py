"""LIFT, the dictionary format of FieldWorks, WeSay and The Combine."""

import re
from collections.abc import Sequence
from typing import cast

from lxml import etree

from glossator.indexes.readers.choices import AmbiguousField, Choices
from glossator.indexes.readers.column import Column, gather
from glossator.indexes.readers.interlinear import mark_affix
from glossator.indexes.readers.labels import tag_label
from glossator.indexes.readers.lexicon import Lexeme, add_lexemes
from glossator.indexes.readers.source_file import SourceFile, make_sense
from glossator.indexes.readers.xml_tree import Element, line_of, parse_xml, text_of
from glossator.indexes.records import Sense

_SAMPLE_ENTRIES = 500
_FORMS = etree.XPath("lexical-unit/form | citation/form")
_MEANINGS = etree.XPath("sense//gloss | sense//definition/form")
_TRAILING_REMARK = re.compile(r" \[[^][]*\]\s*$")


def read(file: SourceFile) -> None:
    entries = parse_xml(file).findall("entry")
    if not entries:
        return
    try:
        reader = _reader(file, entries[:: len(entries) // _SAMPLE_ENTRIES + 1])
    except AmbiguousField:
        # A language that few entries have may be missing from the sample.
        reader = _reader(file, entries)
    lexemes = []
    for entry in entries:
        if entry.get("dateDeleted"):
            file.skip(line_of(entry), "a deleted entry")
        else:
            lexemes.append(reader.lexeme(entry))
        # Freeing an entry while it is still in the processor's cache is quicker than freeing the whole tree later.
        entry.clear()
    add_lexemes(file, lexemes)


def _reader(file: SourceFile, entries: Sequence[Element]) -> "_EntryReader":
    spellings, meanings = _languages(entries, _FORMS), _languages(entries, _MEANINGS)
    spelling = Choices(file, spellings).writing_system("headword", spellings)
    choices = Choices(file, meanings)
    glossed = [column for column in meanings if column.name != spelling] or meanings
    return _EntryReader(file, spelling, choices.required("gloss", choices.in_pivot(glossed)).name)


def _languages(entries: Sequence[Element], path: etree.XPath) -> list[Column]:
    forms = (form for entry in entries for form in cast(list[Element], path(entry)))
    return gather(((form.get("lang", ""), _text(form)) for form in forms), tag_label)


def _text(form: Element) -> str:
    """A form's <text> comes before any annotations. Early versions of LIFT have the text directly in the form."""
    return text_of(form[0] if len(form) else form).strip()


def _written(forms: Element, language: str) -> str:
    for form in forms:
        if form.get("lang") == language:
            return _text(form)
    return ""


class _EntryReader:
    """Reads entries in one writing system and one gloss language, visiting each element once."""

    def __init__(self, file: SourceFile, spelling: str, pivot: str) -> None:
        self._file = file
        self._spelling = spelling
        self._pivot = pivot

    def lexeme(self, entry: Element) -> Lexeme:
        lexeme = Lexeme(line_of(entry), "", keys=[entry.get("id"), entry.get("guid")])
        form = citation = morph_type = ""
        variants = []
        for child in entry:
            tag = child.tag
            if tag == "sense":
                lexeme.senses += self._senses(child, "")
                lexeme.keys.append(child.get("id"))
            elif tag == "lexical-unit":
                form = self._form(child)
            elif tag == "citation":
                citation = self._form(child)
            elif tag == "trait" and child.get("name") in ("morph-type", "MorphType"):
                morph_type = child.get("value", "")
            elif tag == "variant":
                variants.append(child)
            elif tag == "relation" and _points_to_main_entry(child):
                lexeme.main_entries.append(child.get("ref", ""))
        lexeme.headword = mark_affix(citation or form, morph_type)
        lexeme.variants = [mark_affix(form, morph_type)] if citation and citation != form else []
        for variant in variants:
            lexeme.variants.append(self._variant(variant, morph_type))
        return lexeme

    def _form(self, forms: Element) -> str:
        form = _written(forms, self._spelling)
        return _TRAILING_REMARK.sub("", form) if form.endswith("]") else form

    def _variant(self, variant: Element, morph_type: str) -> str:
        own = variant.find("trait[@name='morph-type']")
        return mark_affix(self._form(variant), morph_type if own is None else own.get("value", ""))

    def _senses(self, sense: Element, part_of_speech: str) -> list[Sense]:
        glosses, subsenses, definition = [], [], ""
        for child in sense:
            tag = child.tag
            if tag == "gloss":
                if child.get("lang") == self._pivot and (gloss := _text(child)):
                    glosses.append(gloss)
            elif tag == "grammatical-info":
                part_of_speech = child.get("value", "")
            elif tag == "definition":
                definition = _written(child, self._pivot)
            elif tag == "example":
                self._example(child)
            elif tag == "subsense":
                subsenses.append(child)
        senses = make_sense("; ".join(glosses), part_of_speech, definition)
        for subsense in subsenses:
            senses += self._senses(subsense, part_of_speech)
        return senses

    def _example(self, example: Element) -> None:
        translations = sorted((child for child in example if child.tag == "translation"), key=_is_not_free)
        translation = next(filter(None, (_written(forms, self._pivot) for forms in translations)), "")
        self._file.add_sentence(line_of(example), _written(example, self._spelling), translation)


def _is_not_free(translation: Element) -> bool:
    return not translation.get("type", "free").lower().startswith("free")


def _points_to_main_entry(relation: Element) -> bool:
    """FieldWorks links both variants and compounds to their components; a trait tells which."""
    if relation.get("type") == "_component-lexeme":
        return relation.find("trait[@name='complex-form-type']") is None
    return relation.get("type", "").lower() in ("main", "minorentry", "variant", "variant of")
