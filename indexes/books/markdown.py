"""Markdown, with tables and Pandoc's small capitals and example lists."""

from collections.abc import Iterator, Sequence

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from glossator.indexes.books.lines import Book, Kind, Line, check_size, styled
from glossator.indexes.readers.decoding import read_text
from glossator.indexes.records import Origin
from glossator.indexes.sources import Source

MEGABYTES = 10
_FRONT_MATTER = regex.compile(r"\A---\n\w+:.*?\n(?:---|\.\.\.)\n", regex.DOTALL)
_SMALL_CAPS = regex.compile(r"\[([^\[\]]*)\]\{\.(?:smallcaps|sc)\}")
_PANDOC_ONLY = regex.compile(r" ?\[-?@[^\[\]]*\]|\[\^[^\[\]]*\]:?| \{[#.][^{}]*\}$|^:::.*")
_PANDOC_NUMBER = regex.compile(r"^\(@[\w-]*\)")
# Left to Markdown, the star of an ungrammatical example would start a list item or italics, and vanish.
_STAR = regex.compile(
    r"(?m)^([ >]*(?:\(@?[\w.-]*\)[ \t]+)?(?:[a-z][.)][ \t]+)?)\*(?=[^*\s][^*\n]*$)(?![^*\n]*\n[^*\n]*\w\*)"
)
_TAG = regex.compile(r"<!--.*?-->|</?[a-zA-Z][^<>]*>", regex.DOTALL)
_STYLE_TAGS = {"i": "italic", "em": "italic", "sub": "subscript", "sc": "small_caps"}


def read(source: Source) -> Book:
    check_size(source.path, source.path.stat().st_size, MEGABYTES)
    text, encoding = read_text(source.path, source.encoding)
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text.replace("\u00a0", " "))
    tokens = MarkdownIt("commonmark").enable("table").parse(_STAR.sub(r"\1∗", text))
    return Book(list(_lines(tokens, source.path.name)), [source.path], encoding)


def _lines(tokens: Sequence[Token], file: str) -> Iterator[Line]:
    cells: list[str] = []
    first = 0
    marker = ""
    for position, token in enumerate(tokens):
        first = token.map[0] + 1 if token.map else first
        before = tokens[position - 1]
        if token.type == "list_item_open":
            marker = f"{token.info}. " if token.info else ""
        elif token.type == "tr_close":
            yield Line("\t".join(cells), Origin(file, first), Kind.ROW, opens=before.type == "th_close")
            cells = []
        elif token.type == "inline" and before.type in ("th_open", "td_open"):
            cells.append(" ".join(_inline(token).splitlines()))
        elif token.type == "inline" and before.type == "heading_open":
            yield Line(_inline(token), Origin(file, first), Kind.HEADING, level=int(before.tag[1]))
        elif token.type == "inline":
            yield from _paragraph(marker + _inline(token), file, first)
            marker = ""
        elif token.type in ("fence", "code_block"):
            yield from _paragraph(token.content.replace("∗", "*"), file, first + (token.type == "fence"))
        elif token.type == "html_block":
            yield from _paragraph(_TAG.sub("", token.content), file, first)


def _paragraph(text: str, file: str, first: int) -> Iterator[Line]:
    opens = True
    for number, line in enumerate(text.splitlines(), first):
        yield Line(_PANDOC_NUMBER.sub("(0)", line), Origin(file, number), opens=opens)
        opens = not line.strip()


def _inline(token: Token) -> str:
    parts = []
    open_styles: list[str] = []
    for child in token.children or []:
        if child.type in ("softbreak", "hardbreak") or child.content.startswith("<br"):
            parts.append("\n")
        elif child.type in ("em_open", "em_close", "html_inline"):
            _follow_style(child, open_styles)
        elif child.type in ("text", "code_inline"):
            text = _PANDOC_ONLY.sub("", _SMALL_CAPS.sub(lambda match: match[1].upper(), child.content))
            styles = [*open_styles, "italic"] if child.type == "code_inline" else open_styles
            parts.append(styled(text.replace("∗", "*"), **dict.fromkeys(filter(None, styles), True)))
    return "".join(parts)


def _follow_style(token: Token, open_styles: list[str]) -> None:
    if token.nesting < 0 or token.content.startswith("</"):
        del open_styles[-1:]
    elif regex.search("small-?caps", token.content):
        open_styles.append("small_caps")
    elif not token.content.startswith(("<!", "<img")):
        open_styles.append(_STYLE_TAGS.get(token.tag or token.content.strip("<>"), ""))
