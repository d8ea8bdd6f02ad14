"""Turning expanded LaTeX into lines: styles, headings, tables, and the examples of gb4e, linguex and expex."""

from collections.abc import Callable
from dataclasses import replace
from string import ascii_lowercase
from typing import ClassVar

from glossator.indexes.books.latex import standard
from glossator.indexes.books.latex.macros import Expander
from glossator.indexes.books.latex.page import Page, Style
from glossator.indexes.books.latex.tokens import PARAGRAPH
from glossator.indexes.books.lines import TIE, Kind, Line

Action = Callable[["Typesetter", str], None]
_COMMANDS: dict[str, Action] = {}
_HEADINGS = {"\\chapter": 1, "\\addchap": 1, "\\section": 2, "\\addsec": 2, "\\subsection": 3} | {
    "\\subsubsection": 4,
    "\\subsubsubsection": 5,
}
_STYLES = {
    "\\itshape": {"italic": True},
    "\\scshape": {"small_caps": True},
    "\\upshape": {"italic": False, "small_caps": False},
    "\\subscript": {"subscript": True},
    "\\tipaencoding": {"tipa": True},
    "\\singleline": {"single_line": True},
}
_EXAMPLE_LISTS = ("exe", "xlist", "xlista", "xlisti", "xlistn", "xlistA", "xlistI", "subexamples", "examples")


def _handles(*tokens: str) -> Callable[[Action], Action]:
    def register(action: Action) -> Action:
        _COMMANDS.update(dict.fromkeys(tokens, action))
        return action

    return register


class Typesetter:
    COMMANDS: ClassVar = _COMMANDS

    def __init__(self, expander: Expander) -> None:
        self._expander = expander
        self._stream = expander.stream
        self._page = Page()
        self._styles = [Style()]
        self._environments: list[str] = []
        self._tables = 0
        self._footnotes: list[str] = []
        self._unknown: set[str] = set()
        self._in_math = self._in_preamble = False
        self._depth = 0  # of example lists
        self._ends_at_paragraph = False  # as linguex's examples do
        self._tiers = 0  # in the gloss being read
        self._tier_group = 0

    def run(self) -> list[Line]:
        while (token := self._expander.take()) or self._footnotes:
            if not token:
                self._depth = self._tables = 0
                self._paragraph(token)
            elif action := _COMMANDS.get(token):
                action(self, token)
            elif token[0] == "\\":
                self._symbol(token)
            else:
                self._write(token)
        return self._page.finish()

    def _write(self, text: str) -> None:
        tied = self._page.kind is Kind.TIER and len(self._styles) > self._tier_group
        self._page.write(text, self._styles[-1], self._stream.origin, tied)

    def _surrounding_kind(self) -> Kind:
        return Kind.ROW if self._tables else Kind.EXAMPLE if self._depth else Kind.PROSE

    # Characters and styles

    def _symbol(self, command: str) -> None:
        if (character := standard.symbol(command)) is not None:
            self._write(character)
        elif self._page.kind is Kind.TIER and self._stream.peek() != "{":
            self._write("?")
            if command not in self._unknown:
                self._unknown.add(command)
                self._expander.skip(f"{command} is not defined, so its gloss is '?': give the book's main file")

    @_handles(*(f"\\{mark}" for mark in standard.ACCENTS), "\\>")
    def _accent(self, command: str) -> None:
        if command == "\\>" or (command == "\\=" and "tabbing" in self._environments[-1:]):
            self._write("\t")
        elif command[1].isalpha() and self._ends_at_paragraph and self._stream.peek().startswith("."):
            self._linguex_item(command)
        else:
            letters = [{"\\i": "i", "\\j": "j"}.get(token, token) for token in self._stream.argument() if token] or [""]
            first, mark = letters[0], standard.ACCENTS[command[1]]
            accented = [*letters, mark] if first.startswith("\\") else [first[:1] + mark + first[1:], *letters[1:]]
            self._stream.push(accented if first else [command[1]] * (not command[1].isalpha()))

    @_handles("{")
    def _open_group(self, _: str) -> None:
        if self._page.kind is Kind.TIER and self._stream.peek() == "}":
            self._write(TIE)
        self._styles.append(self._styles[-1])

    @_handles("}")
    def _close_group(self, _: str) -> None:
        if len(self._styles) > 1:
            self._styles.pop()

    @_handles(*_STYLES)
    def _restyle(self, command: str) -> None:
        self._styles[-1] = replace(self._styles[-1], **_STYLES[command])

    @_handles("\\textipa")
    def _textipa(self, _: str) -> None:
        self._stream.push(["{", "\\tipaencoding", *self._stream.argument(), "}"])

    @_handles("~")
    def _tie(self, _: str) -> None:
        self._write(TIE if self._page.kind is Kind.TIER else " ")

    @_handles("\\xspace")
    def _xspace(self, _: str) -> None:
        if self._stream.peek()[:1] not in ",.'’/?;:!~-)]}= ":
            self._write(" ")

    @_handles("$", "\\(", "\\)", "\\[", "\\]")
    def _math(self, _: str) -> None:
        self._in_math = not self._in_math

    @_handles("_", "^")
    def _script(self, mark: str) -> None:
        if not self._in_math:
            self._write(mark)
        elif mark == "_":
            self._stream.push(["{", "\\subscript", *self._stream.argument(), "}"])

    # Structure

    @_handles(PARAGRAPH)
    def _paragraph(self, _: str) -> None:
        self._in_math = False
        if self._ends_at_paragraph:
            self._depth, self._ends_at_paragraph = 0, False
        if self._depth or self._tables:
            if self._page.kind in (Kind.EXAMPLE, Kind.TRANSLATION):
                self._page.start_line(Kind.EXAMPLE)
        elif self._page.kind is not Kind.TIER:
            self._page.start_block(Kind.PROSE)
            self._stream.push(self._footnotes)
            self._footnotes = []

    @_handles("\\footnote")
    def _footnote(self, _: str) -> None:
        self._footnotes += ["{", "\\upshape", *self._expander.arguments("om")[1], "}", PARAGRAPH]

    @_handles(*_HEADINGS)
    def _heading(self, command: str) -> None:
        star, _, title = self._expander.arguments("som")
        self._depth = self._tables = 0
        if self._footnotes:  # they belong to the section that is ending
            self._stream.push([PARAGRAPH, command, *star, "{", *title, "}"])
            self._page.start_block(Kind.PROSE)
            return
        self._page.start_block(Kind.HEADING, _HEADINGS[command])
        self._page.prefix = ""
        if not star and not command.startswith("\\add"):
            self._page.count_section(_HEADINGS[command])
        self._stream.push(["{", "\\singleline", *title, "}", "\\endheading"])

    @_handles("\\endheading")
    def _end_heading(self, _: str) -> None:
        self._page.start_block(Kind.PROSE)

    @_handles("\\caption")
    def _caption(self, _: str) -> None:
        kind = "Table" if any("table" in name for name in self._environments) else "Figure"
        title = self._expander.arguments("som")[2]
        self._page.end_line()
        self._stream.push(["{", "\\singleline", f"{kind} {self._page.count(kind)}: ", *title, "}", "\\\\", "\\relax"])

    @_handles("\\label")
    def _label(self, _: str) -> None:
        self._page.labels[self._stream.name()] = self._page.number

    @_handles("\\ref")
    def _ref(self, _: str) -> None:
        self._page.refer("".join(self._expander.arguments("sm")[1]).strip(), self._stream.origin)

    @_handles("\\documentclass")
    def _documentclass(self, _: str) -> None:
        """Read the preamble for its definitions only."""
        self._expander.arguments("om")
        while (token := self._expander.take()) and (token != "\\begin" or self._stream.name() != "document"):
            pass

    @_handles("\\begin")
    def _begin(self, _: str) -> None:
        name = self._stream.name()
        if name in standard.DRAWINGS:
            while (token := self._stream.take()) and (token != "\\end" or self._stream.name() != name):
                pass
            return
        self._environments.append(name)
        self._styles.append(self._styles[-1])
        if name in _EXAMPLE_LISTS:
            self._stream.optional()
            self._open_list()
        elif name in standard.TABLES:
            self._expander.arguments(standard.TABLES[name])
            self._tables += 1
            self._page.start_line(Kind.ROW)
        elif not self._expander.expand(f"\\begin{{{name}}}"):
            self._expander.arguments(standard.LAYOUTS.get(name, "o"))
            self._paragraph(name)

    @_handles("\\end")
    def _end(self, _: str) -> None:
        name = self._stream.name()
        del self._environments[-1:]
        self._close_group(name)
        if name in _EXAMPLE_LISTS:
            self._close_list(name)
        elif name in standard.TABLES:
            self._tables = max(self._tables - 1, 0)
            self._page.start_line(self._surrounding_kind())
        elif not self._expander.expand(f"\\end{{{name}}}"):
            self._paragraph(name)

    @_handles("\\item")
    def _item(self, _: str) -> None:
        label = self._stream.optional()
        if self._depth:
            self._page.start_line(Kind.EXAMPLE)
        else:
            self._page.start_block(Kind.PROSE)
        self._stream.push(["{", *label, "}", "\t"] if label else [])

    # Tables

    @_handles("&")
    def _cell(self, _: str) -> None:
        self._write("\t")
        self._reset_style()

    @_handles("\\multicolumn")
    def _multicolumn(self, _: str) -> None:
        span, _layout, content = self._expander.arguments("mmm")
        count = "".join(span).strip()
        self._stream.push(["{", *content, "}", "\t" * (int(count) - 1 if count.isdecimal() and len(count) < 3 else 0)])

    @_handles("\\cmidrule")
    def _partial_rule(self, _: str) -> None:
        self._stream.until("{")
        self._stream.until("}")

    @_handles("\\kill")
    def _kill(self, _: str) -> None:
        self._page.discard_line()

    @_handles("\\\\")
    def _line_break(self, _: str) -> None:
        page = self._page
        if self._stream.peek() == "[":
            length = self._stream.optional() or []
            if not "".join(length).lstrip("-.")[:1].isdigit():
                self._stream.push(["[", *length, "]"])
        if self._styles[-1].single_line:
            self._write(" ")
        elif page.kind is Kind.TIER and page.level + 1 < self._tiers:
            page.start_line(Kind.TIER, page.level + 1)
            self._reset_style()
        else:
            page.start_line(self._surrounding_kind())
            if self._tables:
                self._reset_style()

    def _reset_style(self) -> None:
        self._styles[-1] = self._styles[-2] if len(self._styles) > 1 else Style()

    # Examples

    def _open_list(self) -> None:
        self._depth += 1
        self._page.counters[f"example {self._depth}"] *= self._depth == 1
        self._page.start_block(Kind.EXAMPLE)

    @_handles("\\z", "\\zlast", "\\zl", "\\xe")
    def _close_list(self, command: str) -> None:
        if self._ends_at_paragraph and self._stream.peek().startswith("."):
            self._stream.argument()
        self._depth = 0 if command in ("\\zl", "\\xe", "exe") else max(self._depth - 1, 0)
        self._page.start_block(self._surrounding_kind())
        self._page.prefix = ""

    def _number_example(self) -> None:
        page = self._page
        page.start_block(Kind.EXAMPLE)
        page.count(f"example {self._depth}")
        letters = (ascii_lowercase[(page.counters[f"example {n}"] - 1) % 26] for n in range(2, min(self._depth, 4) + 1))
        page.number = f"{page.counters['example 1']}{''.join(letters)}"
        page.prefix = f"({page.number}) "

    @_handles("\\ea", "\\eal", "\\ex", "\\exi", "\\exr", "\\exp", "\\sn", "\\pex", "\\a")
    def _example(self, command: str) -> None:
        if self._stream.peek().startswith(".") and command in ("\\ex", "\\a"):
            self._linguex_item(command)
            return
        if command == "\\a" and not self._depth:
            return
        if command in ("\\exi", "\\exr", "\\exp"):
            self._stream.argument()
        if command in ("\\ea", "\\eal") or not self._depth:
            self._open_list()
        self._number_example()
        if command in ("\\eal", "\\pex"):
            self._open_list()
        self._stream.accept("~")
        self._judgement()
        if self._stream.peek().startswith("<") and ">" in self._stream.peek():
            label, _, rest = self._stream.take()[1:].partition(">")
            self._page.labels[label] = self._page.number
            self._stream.push([rest])

    def _judgement(self) -> None:
        """Read gb4e's [*] or expex's [options]. Any other bracket opens the example's own text."""
        if (option := self._stream.optional()) is None:
            return
        text = "".join(option)
        if self._stream.peek().strip() in ("{", "") and len(text) < 12 and not any(map(str.isalpha, text)):
            self._page.prefix += text.strip("{}$^ ").replace("\\", "")
        elif "=" not in text or not text.split("=")[0].isascii():
            self._stream.push(["[", *option, "]"])

    @_handles("\\ljudge", "\\judge")
    def _expex_judgement(self, _: str) -> None:
        self._page.prefix += self._stream.name().replace("\\", "")

    @_handles("\\exg", "\\ag", "\\bg", "\\cg", "\\dg", "\\eg.", "\\e", "\\f", "\\fg")
    def _linguex_item(self, command: str) -> None:
        if not self._stream.peek().startswith("."):
            return
        self._stream.argument()
        if command.startswith("\\ex"):
            self._depth = 0
        if command[1] == "a" or not self._depth:
            self._open_list()
        self._ends_at_paragraph = True
        self._number_example()
        if command.endswith("g"):
            self._gloss("\\gll")

    @_handles(*("\\g" + "l" * count for count in range(2, 7)))
    def _gloss(self, command: str) -> None:
        self._tiers, self._tier_group = command.count("l"), len(self._styles)
        self._page.start_line(Kind.TIER)

    @_handles("\\gla", "\\glb", "\\glc")
    def _expex_tier(self, command: str) -> None:
        if self._stream.peek() == "[":
            self._judgement()
        self._tiers, self._tier_group = 0, len(self._styles)
        self._page.start_line(Kind.TIER, 0 if command == "\\gla" else self._page.level + 1)

    @_handles("//")
    def _expex_end(self, mark: str) -> None:
        if not self._depth or self._tiers:
            self._write(mark)

    @_handles("\\begingl", "\\endgl", "\\glpreamble", "\\glend")
    def _expex_frame(self, _: str) -> None:
        if self._stream.peek() == "[":
            self._judgement()
        self._page.start_line(self._surrounding_kind())

    @_handles("\\glt", "\\trans", "\\glft", "\\gln")
    def _translation(self, _: str) -> None:
        self._page.start_line(Kind.TRANSLATION)
