"""What people have taught a pack, laid out for reading and for other programs."""

import re
from collections.abc import Callable, Sequence
from importlib.metadata import version

from glossator.indexes.languages import language_code
from glossator.indexes.memory import Lesson
from glossator.indexes.pack import Pack

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def lesson_line(lesson: Lesson) -> str:
    part_of_speech = f" ({lesson.part_of_speech})" if lesson.part_of_speech else ""
    return f"{lesson.kind} {lesson.number}: {lesson.text}{part_of_speech} = {lesson.translation}"


def lessons_listing(lessons: Sequence[Lesson]) -> str:
    return "\n".join(map(lesson_line, lessons)) or "Nothing has been approved or added yet."


def lessons_tsv(pack: Pack) -> bytes:
    from glossator.documents.cells import delimited

    header = [pack.language, pack.pivot, "kind", "part of speech", "date"]
    rows = [[each.text, each.translation, each.kind, each.part_of_speech, each.added] for each in pack.memory.lessons()]
    # Without a byte-order mark, Excel reads the file in the system's code page.
    return delimited([header, *rows], "\t").encode("utf-8-sig")


def lessons_tmx(pack: Pack) -> bytes:
    """TMX 1.4. A unit's `x-kind` says whether it is a sentence, a word or a binding term."""
    from lxml import etree

    tags = _tag(pack.language), _tag(pack.pivot)
    root = etree.Element("tmx", version="1.4")
    tool = {"creationtool": "Glossator", "creationtoolversion": version("glossator"), "o-tmf": "Glossator"}
    etree.SubElement(root, "header", tool, segtype="sentence", adminlang="en", srclang=tags[0], datatype="plaintext")
    body = etree.SubElement(root, "body")
    for lesson in pack.memory.lessons():
        unit = etree.SubElement(body, "tu", tuid=str(lesson.number), creationdate=re.sub("[-:]", "", lesson.added))
        for name, value in {"x-kind": lesson.kind, "x-part-of-speech": lesson.part_of_speech}.items():
            if value:
                etree.SubElement(unit, "prop", type=name).text = _NOT_IN_XML.sub(" ", value)
        for tag, text in zip(tags, (lesson.text, lesson.translation), strict=True):
            etree.SubElement(etree.SubElement(unit, "tuv", {_XML_LANG: tag}), "seg").text = _NOT_IN_XML.sub(" ", text)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _tag(name: str) -> str:
    """A language with no code gets a private-use tag, as BCP 47 provides."""
    return language_code(name) or f"und-x-{re.sub('[^a-z0-9]', '', name.lower())[:8] or 'language'}"


EXPORTS: dict[str, Callable[[Pack], bytes]] = {"tsv": lessons_tsv, "tmx": lessons_tmx}
