"""The lines that have been set so far, and the one being written."""

from collections import Counter
from dataclasses import dataclass

import regex

from glossator.indexes.books.latex.standard import TIPA
from glossator.indexes.books.lines import TIE, Kind, Line, plain, styled
from glossator.indexes.records import Origin

_LIGATURES = {
    "```": "‘“",
    "``": "“",
    "''": "”",
    "`": "‘",
    "---": "—",
    "--": "–",
    '"=': "-",
    '"~': "-",
    "?`": "¿",
    "!`": "¡",
}
_LIGATURE = regex.compile(r"\L<all>", all=list(_LIGATURES))
_REFERENCE = regex.compile("\ufdd5([^\ufdd5]*)\ufdd5")
_LEFT_EMPTY = regex.compile(r" ?\((?:see|cf\.|e\.g\.|[ ,;:§–-])*+\)|(?<! ) ++(?=[,.;](?: |$))")
_IDLE_TIE = regex.compile(rf"(?<=\S){TIE}+(?![^\s\-=.])|(?<![^\s\-=.]){TIE}+(?=\S)")
_CLOSING_QUOTE = regex.compile(r"(‘(?:[^‘’']|'(?=\w))*+)'")


@dataclass(frozen=True, slots=True)
class Style:
    italic: bool = False
    small_caps: bool = False
    subscript: bool = False
    tipa: bool = False
    single_line: bool = False


class Page:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.kind = Kind.PROSE
        self.level = 0
        self.prefix = ""  # an example's number or an item's label, held until there is text to put it before
        self.counters: Counter[str] = Counter()
        self.number = ""  # what a label set now would refer to
        self.labels: dict[str, str] = {}
        self.table_start = 0
        self._parts: list[str] = []
        self._origin: Origin | None = None
        self._opens = True
        self._sections: list[int] = []

    def count(self, counter: str) -> str:
        self.counters[counter] += 1
        self.number = str(self.counters[counter])
        return self.number

    def count_section(self, level: int) -> None:
        self._sections = [*self._sections, 0, 0, 0, 0, 0][:level]
        self._sections[-1] += 1
        self.number = ".".join(map(str, self._sections)).removeprefix("0.")
        if level == 1:
            self.counters.clear()

    def write(self, text: str, style: Style, origin: Origin, tied: bool) -> None:
        if self._origin is None:
            if text.isspace() and "\t" not in text:
                return
            self._origin = origin
        text = _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text.translate(TIPA) if style.tipa else text)
        if tied:
            text = text.replace(" ", TIE)
        self._parts.append(styled(text, italic=style.italic, small_caps=style.small_caps, subscript=style.subscript))

    def refer(self, label: str, origin: Origin) -> None:
        self._origin = self._origin or origin
        self._parts.append(f"\ufdd5{label}\ufdd5")

    def discard_line(self) -> None:
        self._parts, self._origin = [], None

    def end_line(self) -> None:
        text = _IDLE_TIE.sub("", "".join(self._parts)) if self.kind is Kind.TIER else "".join(self._parts)
        if self._origin and plain(text):
            self.lines.append(Line(self.prefix + text, self._origin, self.kind, self._opens, self.level))
            self.prefix, self._opens = "", False
        self.discard_line()

    def start_line(self, kind: Kind, level: int = 0) -> None:
        self.end_line()
        self.kind, self.level = kind, level

    def start_block(self, kind: Kind, level: int = 0) -> None:
        self.start_line(kind, level)
        self._opens = True

    def stack_as_tiers(self) -> None:
        """Take a table of one column and two rows for what it is in an example: a word over its gloss."""
        rows = self.lines[max(self.table_start, len(self.lines) - 3) :]
        if len(rows) == 2 and not any("\t" in row.text for row in rows):
            for level, row in enumerate(rows):
                row.kind, row.level = Kind.TIER, level

    def finish(self) -> list[Line]:
        """The lines, with references resolved and the holes left by citations closed."""
        self.end_line()
        for line in self.lines:
            line.text = _REFERENCE.sub(lambda match: self.labels.get(match[1], ""), line.text)
            line.text = _CLOSING_QUOTE.sub(r"\1’", line.text) if line.kind is not Kind.TIER else line.text
            if line.kind is Kind.PROSE:
                line.text = _LEFT_EMPTY.sub("", line.text)
        return self.lines
