"""Commands for letters, accents and styles."""

from dataclasses import replace

import regex

from glossator.indexes.books.latex import standard
from glossator.indexes.books.latex.state import State, handles
from glossator.indexes.books.lines import TIE, Kind

_STYLES = {
    "\\itshape": {"italic": True},
    "\\scshape": {"small_caps": True},
    "\\upshape": {"italic": False, "small_caps": False},
    "\\subscript": {"subscript": True},
    "\\tipaencoding": {"tipa": True},
    "\\singleline": {"single_line": True},
}
_DOTLESS = {"\\i": "i", "\\j": "j"}


def other_command(state: State, command: str) -> None:
    """Print a symbol. Any other command is taken for layout, except in a gloss, where it must stand for something."""
    if state.page.kind is Kind.TIER and state.page.level and command[1:].istitle() and not state.in_math:
        state.write(standard.LEIPZIG_PERSONS.get(command[1:], command[1:]).upper())
    elif (character := standard.symbol(command)) is not None:
        state.write(character)
    elif state.page.kind is Kind.TIER and not regex.match(r"[{\w]", state.stream.peek()):
        state.write("?")
        if command not in state.undefined:
            state.undefined.add(command)
            state.expander.skip(f"{command} is not defined, so it reads as '?': give the book's main file or folder")


@handles(*(f"\\{mark}" for mark in standard.ACCENTS))
def accent(state: State, command: str) -> None:
    if command == "\\=" and state.environments[-1:] == ["tabbing"]:
        state.write("\t")
        return
    letters = [_DOTLESS.get(token, token) for token in state.stream.argument() if token]
    mark = standard.ACCENTS[command[1]]
    if not letters:
        state.write("" if command[1].isalpha() else command[1])
    elif letters[0].startswith(("\\", "{")):
        state.stream.push([*letters, mark])
    else:
        state.stream.push([letters[0][:1] + mark + letters[0][1:], *letters[1:]])


@handles("{")
def _open_group(state: State, _: str) -> None:
    if state.page.kind is Kind.TIER and state.stream.peek() == "}":
        state.write(TIE)  # an empty column
    state.open_group()


@handles("}")
def _close_group(state: State, _: str) -> None:
    state.close_group()


@handles(*_STYLES)
def _restyle(state: State, command: str) -> None:
    state.styles[-1] = replace(state.styles[-1], **_STYLES[command])


@handles("~")
def _tie(state: State, _: str) -> None:
    state.write(TIE if state.page.kind is Kind.TIER else " ")


@handles("\\xspace")
def _xspace(state: State, _: str) -> None:
    if state.stream.peek()[:1] not in ",.'’/?;:!~-)]}= ":
        state.write(" ")


@handles("$", "\\(", "\\)", "\\[", "\\]")
def _math(state: State, _: str) -> None:
    state.in_math = not state.in_math


@handles("_", "^")
def _script(state: State, mark: str) -> None:
    if not state.in_math:
        state.write(mark)
    elif mark == "_":
        state.stream.push(["{", "\\subscript", *state.stream.argument(), "}"])
