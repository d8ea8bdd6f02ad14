"""Interlinear texts as FieldWorks exports them, in .flextext or its generic XML."""

from collections.abc import Iterable

from glossator.indexes.readers.choices import Choices, fullest
from glossator.indexes.readers.column import Column, gather
from glossator.indexes.readers.interlinear import Morph, join_words, mark_affix, run_together
from glossator.indexes.readers.labels import tag_label
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.readers.xml_tree import Element, line_of, parse_xml, text_of


def read(file: SourceFile) -> None:
    # The generic export calls a sentence <word>, and .flextext calls it <phrase>.
    phrases = parse_xml(file).findall(".//phrases/*")
    if not phrases:
        return
    words = [word for phrase in phrases for word in phrase.iterfind("words/word")]
    morphs = [morph for word in words for morph in word.iterfind("morphemes/morph")]
    spellings = _languages(phrases + words, "txt")
    spelling = Choices(file, spellings).writing_system("text", spellings)
    translations, glosses = _languages(phrases, "gls"), _languages(words + morphs, "gls")
    if not translations:
        raise file.error("has no free translations. Export it again with the Free Translation line shown.")
    choices = Choices(file, translations)
    pivot = choices.required("translation", choices.in_pivot(translations)).name
    gloss = Choices(file, glosses).optional("gloss_line", fullest([c for c in glosses if c.name == pivot] or glosses))
    for phrase in phrases:
        words = phrase.findall("words/word")
        text = _item(phrase, "txt", spelling) or run_together(_token(word, spelling) for word in words)
        morphemes, gloss_line = join_words(_morphs(word, spelling, gloss) for word in words)
        is_analysed = bool(gloss_line) or phrase.find("words/word/morphemes") is not None
        lines = (morphemes if is_analysed else "", gloss_line)
        file.add_sentence(line_of(phrase), text, _item(phrase, "gls", pivot), lines)


def _languages(elements: Iterable[Element], kind: str) -> list[Column]:
    items = (item for element in elements for item in element.iterchildren("item") if item.get("type") == kind)
    return gather(((item.get("lang", ""), text_of(item)) for item in items), tag_label)


def _item(element: Element, kind: str, language: str | None = None) -> str:
    for item in element.iterchildren("item"):
        if item.get("type") == kind and language in (None, item.get("lang")):
            return text_of(item).strip()
    return ""


def _token(word: Element, spelling: str) -> str:
    return _item(word, "txt", spelling) or _item(word, "punct") or _item(word, "txt")


def _morphs(word: Element, spelling: str, gloss: str) -> list[Morph]:
    morphs = [
        (
            mark_affix(_item(morph, "txt", spelling) or _item(morph, "cf", spelling), morph.get("type", "")),
            _item(morph, "glsPrepend", gloss) + _item(morph, "gls", gloss) + _item(morph, "glsAppend", gloss),
        )
        for morph in word.iterfind("morphemes/morph")
    ]
    if any(form for form, _ in morphs):
        return morphs
    return [(_item(word, "txt", spelling), _item(word, "gls", gloss))]
