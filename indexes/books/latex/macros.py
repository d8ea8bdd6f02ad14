"""Expanding macros and following includes, until only text and the typesetter's own commands are left."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import regex

from glossator.indexes.books.latex.conditions import CONDITIONS
from glossator.indexes.books.latex.files import Files, NotIncludedError
from glossator.indexes.books.latex.standard import MACROS, RESERVED
from glossator.indexes.books.latex.tokens import Stream, split
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Skipped

# Characters that macros may make: from one place in the source, and in the whole book.
_RUNAWAY = 300_000
_ALL_EXPANSIONS = 20_000_000
_DEEPEST = 40
_XPARSE_ARGUMENT = regex.compile(r"([smo])|O\{([^{}]*)\}")


@dataclass(frozen=True, slots=True)
class Macro:
    signature: str
    body: list[str]
    default: tuple[str, ...] = ()


_STANDARD = {f"\\{name}": Macro(key[0], split(key[1])) for key, names in MACROS.items() for name in names.split()}


class Expander:
    def __init__(self, files: Files) -> None:
        self.stream = Stream()
        self.skipped: list[Skipped] = []
        self.abbreviations: dict[str, str] = {}
        self._files = files
        self._sizes: dict[str, int] = {}
        self._macros = dict(_STANDARD)
        self._made_here = self._made_in_all = 0
        self._definers: dict[str, Callable[[], None]] = {
            "\\let": self._let,
            "\\newif": self._newif,
            "\\newleipzig": self._leipzig,
            "\\newacronym": self._acronym,
            **_each("def gdef edef xdef", self._def),
            **_each("newcommand renewcommand DeclareRobustCommand", self._newcommand),
            **_each("providecommand", lambda: self._newcommand(replace=False)),
            **_each("newenvironment renewenvironment", self._newenvironment),
            **_each("NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand", self._document_command),
        }
        self._actions = self._definers | {
            "\\endinput": self.stream.end_file,
            **_each("input include subfile includepaper", self._input),
            **_each("usepackage RequirePackage", self._usepackage),
        }
        self.stream.include(files.first())

    def take(self) -> str:
        """The next token that is not a macro; empty at the end."""
        while True:
            if not self.stream.made:
                self._made_here = 0
            token = self.stream.take()
            if token in self._actions:
                self._actions[token]()
            elif token in CONDITIONS:
                CONDITIONS[token](self.stream)
            elif not self.expand(token):
                return token

    def expand(self, name: str) -> bool:
        """Replace a macro's arguments with its body, if there is such a macro."""
        if (macro := self._macros.get(name)) is None:
            return False
        arguments = self.arguments(macro.signature, macro.default)
        parts = [_substituted(token, arguments) for token in macro.body]
        sizes = {id(argument): sum(map(len, argument)) for argument in arguments}
        size = 10 + sum(sizes.get(id(part)) or sum(map(len, part)) for part in parts)
        self._made_here += size
        self._made_in_all += size
        if self._made_in_all > _ALL_EXPANSIONS:
            raise GlossatorError(f"{self.stream.origin}: the macros expand to too much text. Check {name}.")
        if macro is _STANDARD.get(name) or max(self._made_here, self._size(name)) < _RUNAWAY:
            self.stream.push([token for part in parts for token in part])
            return True
        self.skip(f"{name} expands without end, and was left out")
        self._macros[name] = Macro("", [])
        if self._made_here >= _RUNAWAY:
            self.stream.made.clear()
        return True

    def _size(self, token: str, depth: int = 0) -> int:
        """How much text a token comes to, arguments aside. This catches most runaways before they print."""
        if token not in self._macros:
            return 1 + len(token)
        if token not in self._sizes:
            self._sizes[token] = _RUNAWAY  # stands if the macro calls itself
            if depth < _DEEPEST:
                self._sizes[token] = sum(self._size(part, depth + 1) for part in self._macros[token].body)
        return self._sizes[token]

    def arguments(self, signature: str, default: tuple[str, ...] = ()) -> list[list[str]]:
        found = []
        for kind in signature:
            if kind == "m":
                found.append(self.stream.argument())
            elif kind == "o":
                found.append(list(default) if (given := self.stream.optional()) is None else given)
            else:
                found.append(["*"] if self.stream.accept("*") else [])
        return found

    def skip(self, reason: str) -> None:
        self.skipped.append(Skipped(self.stream.origin, reason))

    def _define(self, name: str, macro: Macro) -> None:
        # Code that calls LaTeX's internals does layout, and would print nonsense here.
        is_internal = any(token[:1] == "\\" and "@" in token and len(token) > 2 for token in macro.body)
        if not is_internal and not RESERVED.fullmatch(name):
            self._macros[name] = macro
            self._sizes.clear()

    def _parameters(self) -> tuple[str, tuple[str, ...]]:
        count = "".join(self.stream.optional() or []).strip()
        signature = "m" * int(count) if regex.fullmatch("[0-9]", count) else ""
        default = self.stream.optional()
        return (signature, ()) if default is None else ("o" + signature[1:], tuple(default))

    def _body(self) -> list[str]:
        return [token for token in self.stream.argument() if token]

    def _newcommand(self, replace: bool = True) -> None:
        self.stream.accept("*")
        name = self.stream.name()
        signature, default = self._parameters()
        body = self._body()
        if name.startswith("\\") and (replace or name not in self._macros):
            self._define(name, Macro(signature, body, default))

    def _newenvironment(self) -> None:
        self.stream.accept("*")
        name = self.stream.name()
        signature, default = self._parameters()
        self._define(f"\\begin{{{name}}}", Macro(signature, self._body(), default))
        self._define(f"\\end{{{name}}}", Macro("", self._body()))

    def _document_command(self) -> None:
        name = self.stream.name()
        found = _XPARSE_ARGUMENT.findall(self.stream.name())
        default = next((split(default) for _, default in found if default), [])
        self._define(name, Macro("".join(kind or "o" for kind, _ in found), self._body(), tuple(default)))

    def _def(self) -> None:
        name = self.stream.take()
        parameters = [token for token in self.stream.up_to("{") or [] if token.strip()]
        body = [token for token in self.stream.group() if token]
        if name.startswith("\\") and all(token.startswith("#") for token in parameters):
            self._define(name, Macro("m" * len(parameters), body))

    def _let(self) -> None:
        name = self.stream.name()
        meaning = self.stream.name()
        meaning = self.stream.name() if meaning == "=" else meaning
        if name.startswith("\\"):
            self._define(name, self._macros.get(meaning, Macro("", [meaning])))

    def _leipzig(self) -> None:
        _, name, label, meaning = self.arguments("ommm")
        self._list(label, meaning)
        self._define("\\" + "".join(name).capitalize(), Macro("", ["{", "\\scshape", *label, "}"]))

    def _acronym(self) -> None:
        _, _, label, meaning = self.arguments("ommm")
        self._list(label, meaning)

    def _list(self, label: list[str], meaning: list[str]) -> None:
        short, long = ("".join(token for token in tokens if token[:1] not in "\\{}") for tokens in (label, meaning))
        self.abbreviations[short.upper()] = long

    def _newif(self) -> None:
        """A switch is off until the book sets it."""
        switch = self.stream.name().removeprefix("\\if")
        self._define(f"\\if{switch}", Macro("", ["\\iffalse"]))
        for value in "true", "false":
            self._define(f"\\{switch}{value}", Macro("", ["\\let", "{", "\\", f"if{switch}", "}", f"\\if{value}"]))

    def _input(self) -> None:
        tokens = self.stream.group() if self.stream.accept("{") else [self.stream.take()]
        for _ in range(3):  # a path may be spelt with macros
            tokens = [part for t in tokens[:100] for part in (self._macros[t].body if t in self._macros else [t])]
        name = "".join(token for token in tokens if token not in ("{", "}")).strip(' "')
        try:
            self.stream.include(self._files.include(name, self.stream.origin.file))
        except NotIncludedError as reason:
            self.skip(str(reason))

    def _usepackage(self) -> None:
        """Take the definitions, and nothing else, from packages that lie in the book's folder."""
        for name in "".join(self.arguments("om")[1]).split(","):
            book, self.stream = self.stream, Stream()
            with suppress(NotIncludedError):
                self.stream.include(self._files.include(name.strip(), "", ".sty"))
            while token := self.stream.take():
                if token in self._definers:
                    self._definers[token]()
            self.stream = book


def _each(names: str, action: Callable[[], None]) -> dict[str, Callable[[], None]]:
    return {f"\\{name}": action for name in names.split()}


def _substituted(token: str, arguments: list[list[str]]) -> list[str]:
    if token.startswith("##"):
        return [token[1:]]
    if token[:1] == "#" and token[1:].isdecimal() and 0 < int(token[1:]) <= len(arguments):
        return arguments[int(token[1:]) - 1]
    return [token]
