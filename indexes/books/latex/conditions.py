"""The tests that books' macros make, mostly of whether an argument is empty. Any other test is taken to be true."""

from collections.abc import Callable

from glossator.indexes.books.latex.tokens import Stream

_NOT_TEX_CONDITIONS = ("\\iff", "\\ifthenelse", "\\ifstrempty", "\\ifblank", "\\ifstrequal")


def skip_branch(stream: Stream) -> None:
    """Skip to the matching \\else or \\fi."""
    depth = 1
    while depth and (token := stream.take()) and (token, depth) != ("\\else", 1):
        depth += (token.startswith("\\if") and token not in _NOT_TEX_CONDITIONS) - (token == "\\fi")


def _ifx(stream: Stream) -> None:
    if stream.argument() != stream.argument():
        skip_branch(stream)


def _choose(stream: Stream, holds: bool) -> None:
    branches = stream.argument(), stream.argument()
    stream.push(branches[not holds])


def _ifthenelse(stream: Stream) -> None:
    test = stream.name()
    first, _, second = test.removeprefix("\\equal{").removesuffix("}").partition("}{")
    _choose(stream, first == second if test.startswith("\\equal") else test == "\\isempty{}")


def _if_value(stream: Stream) -> None:
    given, branch = stream.name(), stream.argument()
    stream.push(branch if given else [])


CONDITIONS: dict[str, Callable[[Stream], None]] = {
    "\\iffalse": skip_branch,
    "\\else": skip_branch,
    "\\ifx": _ifx,
    "\\ifthenelse": _ifthenelse,
    "\\ifstrequal": lambda stream: _choose(stream, stream.name() == stream.name()),
    "\\IfValueT": _if_value,
    **dict.fromkeys(["\\ifstrempty", "\\ifblank", "\\IfNoValueTF"], lambda stream: _choose(stream, not stream.name())),
    **dict.fromkeys(["\\IfValueTF", "\\IfBooleanTF"], lambda stream: _choose(stream, bool(stream.name()))),
}
