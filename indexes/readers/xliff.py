"""XLIFF 1.2 and 2, without the units that still need translation."""

from collections.abc import Iterator

from glossator.indexes.readers.rows import Row, read_translations
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.readers.xml_tree import Element, line_of, parse_xml, text_of

_CODES = frozenset({"bpt", "ept", "it", "ph"})
_UNTRANSLATED = ("new", "needs-translation", "needs-l10n", "initial")


def read(file: SourceFile) -> None:
    read_translations(file, list(_rows(file, parse_xml(file))))


def _rows(file: SourceFile, root: Element) -> Iterator[Row]:
    for document in root.iterchildren("{*}file"):
        source = (document.get("source-language") or root.get("srcLang") or "source").lower()
        target = (document.get("target-language") or root.get("trgLang") or "target").lower()
        if source == target:
            source, target = "source", "target"
        for unit in document.iter("{*}trans-unit", "{*}segment"):
            original, translated = unit.find("{*}source"), unit.find("{*}target")
            if (
                original is None
                or translated is None
                or (translated.get("state") or unit.get("state")) in _UNTRANSLATED
            ):
                file.skip(line_of(unit), "still needs translation")
            elif not _is_translatable(unit):
                file.skip(line_of(unit), "marked as not to be translated")
            elif (text := text_of(original, _CODES)) == text_of(translated, _CODES) and " " in text.strip():
                file.skip(line_of(unit), "still needs translation: the target is a copy of the source")
            else:
                yield line_of(unit), {source: text, target: text_of(translated, _CODES)}


def _is_translatable(unit: Element) -> bool:
    """The nearest `translate` attribute holds."""
    return next(filter(None, (element.get("translate") for element in (unit, *unit.iterancestors()))), "yes") != "no"
