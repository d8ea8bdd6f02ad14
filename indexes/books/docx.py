"""Word documents. Headings, italics and small capitals may be set on the text itself or by any style above it."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from zipfile import BadZipFile, ZipFile

import docx
import regex
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError, _Element

from glossator.indexes.books import printed
from glossator.indexes.books.lines import Book, Kind, Line, check_size, plain, styled
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin
from glossator.indexes.sources import Source

MEGABYTES = 200  # once unzipped
_HEADING_STYLE = regex.compile(r"(?i)(?:heading|section)\D?([1-9])")
_CONTENTS_STYLE = regex.compile(r"(?i)toc ?\d|table of figures|index ?\d")
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_VALUE = qn("w:val")
_LONGEST_HEADING = 80

Properties = dict[str, str]


def read(source: Source) -> Book:
    path = source.path
    try:
        with ZipFile(path) as archive:
            check_size(path, sum(part.file_size for part in archive.infolist()), MEGABYTES)
        document = docx.Document(str(path))
        parts = document.part.package.iter_parts()
        notes = [parse_xml(part.blob) for part in parts if part.partname.endswith(("footnotes.xml", "endnotes.xml"))]
    except (BadZipFile, OpcError, KeyError, ValueError, XMLSyntaxError) as error:
        raise GlossatorError(f"{path}: not a readable Word file. Save it again as .docx.") from error
    reader = _Reader(path.name, document.styles.element)
    lines = list(reader.lines(document.element.body))
    if note_lines := [line for part in notes for line in reader.lines(part) if plain(line.text)]:
        lines += [Line("Notes", note_lines[0].origin, Kind.HEADING, level=1), *note_lines]
    return Book(list(printed.without_contents(lines)), [path])


class _Reader:
    """Word has no lines to cite, so paragraphs and table rows are counted instead."""

    def __init__(self, file: str, styles: _Element) -> None:
        self._origins = (Origin(file, number) for number in count(1))
        self._styles = {style.get(qn("w:styleId"), ""): style for style in styles.iter(qn("w:style"))}
        self._inherited = cache(self._style_properties)

    def lines(self, parent: _Element) -> Iterator[Line]:
        for child in parent:
            if child.tag == qn("w:p"):
                yield from self._paragraph(child)
            elif child.tag == qn("w:tbl"):
                yield from self._table(child)
            else:
                yield from self.lines(child)

    def _paragraph(self, paragraph: _Element) -> Iterator[Line]:
        origin = next(self._origins)
        properties = self._properties(paragraph.find(qn("w:pPr")), "pStyle")
        if _CONTENTS_STYLE.match(properties.get("name", "")):
            return
        text = self._text(paragraph)
        if level := self._heading_level(paragraph, properties, plain(text)):
            yield Line(text, origin, Kind.HEADING, level=level)
            return
        # Word numbers examples itself, so the number is not in the text.
        kind = Kind.EXAMPLE if properties.get("numId", "0") != "0" else Kind.PROSE
        for position, line in enumerate(text.split("\n")):
            yield Line(line, origin, kind, opens=not position)

    def _heading_level(self, paragraph: _Element, properties: Properties, text: str) -> int:
        if named := _HEADING_STYLE.search(properties.get("name", "")):
            return int(named[1])
        if (outline := properties.get("outlineLvl", "")) in tuple("012345678"):
            return int(outline) + 1
        if len(text) > _LONGEST_HEADING or printed.ends_sentence(text) or not text[:1].isalnum():
            return 0
        runs = [run for run in paragraph.iter(qn("w:r")) if run.findtext(qn("w:t"), "").strip()]
        if all(_is_on(_own_properties(run.find(qn("w:rPr"))), "b") for run in runs):
            return printed.section_depth(text) or 9
        return 0

    def _table(self, table: _Element) -> Iterator[Line]:
        for position, row in enumerate(table.iterchildren(qn("w:tr"))):
            cells = []
            for cell in row.iterchildren(qn("w:tc")):
                cells.append(" ".join(" ".join(map(self._text, cell.iter(qn("w:p")))).split()))
                span = _own_properties(cell.find(qn("w:tcPr"))).get("gridSpan", "")
                cells += [""] * (int(span[:2]) - 1 if span.isdecimal() else 0)
            yield Line("\t".join(cells), next(self._origins), Kind.ROW, opens=not position)

    def _text(self, paragraph: _Element) -> str:
        base = self._properties(paragraph.find(qn("w:pPr")), "pStyle")
        parts = []
        for run in paragraph.iter(qn("w:r")):
            properties = base | self._properties(run.find(qn("w:rPr")), "rStyle")
            if _is_on(properties, "vanish") or next(run.iterancestors(qn("w:del"), qn("w:moveFrom")), None) is not None:
                continue
            text = "".join(c.text or "" if c.tag == qn("w:t") else _CHARACTERS.get(c.tag, "") for c in run)
            capitals = _is_on(properties, "smallCaps") or _is_on(properties, "caps")
            subscript = properties.get("vertAlign") == "subscript" and not text.isspace()
            parts.append(styled(text, italic=_is_on(properties, "i"), small_caps=capitals, subscript=subscript))
        return "".join(parts)

    def _properties(self, element: _Element | None, style_key: str) -> Properties:
        own = _own_properties(element)
        return self._inherited(own.get(style_key, "")) | own

    def _style_properties(self, style_id: str) -> Properties:
        properties: Properties = {}
        seen = set()
        while style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            style = self._styles[style_id]
            own = _own_properties(style) | _own_properties(style.find(qn("w:rPr")))
            properties = own | _own_properties(style.find(qn("w:pPr"))) | properties
            style_id = own.get("basedOn", "")
        return properties


def _own_properties(element: _Element | None) -> Properties:
    """Each setting's name and value, with a list's settings among them."""
    if element is None:
        return {}
    children = [*element.iterchildren("*"), *element.iterfind(qn("w:numPr") + "/*")]
    return {child.tag.rpartition("}")[2]: child.get(_VALUE, "1") for child in children}


def _is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off")
