"""XML, read with no entities, no DTD and no network."""

from typing import TypeAlias, cast

from lxml import etree

from glossator.indexes.readers.source_file import SourceFile

Element: TypeAlias = etree._Element
_LAST_STORED_LINE = 65535


def parse_xml(file: SourceFile) -> Element:
    if (position := file.text.find("<!ENTITY")) >= 0:
        line = file.text.count("\n", 0, position) + 1
        raise file.error("declares an XML entity, which is not read. Write its text out in its place.", line)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(file.text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        problem = " ".join(error.msg.partition(", line ")[0].split())
        raise file.error(f"broken XML ({problem}). Mend it, or export the file again.", error.lineno) from None


def line_of(element: Element) -> int:
    line = cast(int, element.sourceline)
    # Past the lines that it can store in an element, libxml2 gives the line where the element's first text ends.
    return line if line < _LAST_STORED_LINE else line - (element.text or "").count("\n")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element, without: frozenset[str] = frozenset()) -> str:
    """The element's text and that of the elements in it, except those named in `without`."""
    text = element.text or ""
    if len(element):
        for child in element:
            # The code for a line break is all that parts the words around it.
            text += " " if "lb" in (child.get("ctype"), child.get("type")) or child.get("subType") == "xlf:lb" else ""
            text += ("" if local_name(child) in without else text_of(child, without)) + (child.tail or "")
    return text
