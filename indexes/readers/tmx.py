"""TMX translation memories, 1.1 to 1.4."""

from glossator.indexes.readers.rows import read_translations
from glossator.indexes.readers.source_file import SourceFile
from glossator.indexes.readers.xml_tree import Element, line_of, parse_xml, text_of

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the formatting codes of the original document, not its text.
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})


def read(file: SourceFile) -> None:
    read_translations(file, [(line_of(unit), _segments(unit)) for unit in parse_xml(file).iter("{*}tu")])


def _segments(unit: Element) -> dict[str, str]:
    return {
        (variant.get(_XML_LANG) or variant.get("lang", "")).lower(): text_of(segment, _CODES)
        for variant in unit.iterchildren("{*}tuv", reversed=True)
        for segment in variant.iterchildren("{*}seg")
    }
