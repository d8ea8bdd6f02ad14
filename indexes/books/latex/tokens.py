"""TeX source as a stream of tokens: commands, single special characters, and runs of text."""

from collections.abc import Sequence

import regex

from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Origin

PARAGRAPH = "\\par"
_TOKEN = regex.compile(r"(\\[a-zA-Z@]+)[ \t]*|(\\.?|%|#+\d?|//|[{}\[\]$&~^_*]|(?:[^\\{}\[\]$&~^_*%#/]|/(?!/))+)")
_URL = regex.compile(r"\\(?:url|href)\{[^{}]*\}")
_VERBATIM = regex.compile(r"\\verb\*?([^\w\s])(.*?)\1")
_NEAR = 1000  # tokens


class LineStart(str):
    """An empty token that says where in the source the following ones stand."""

    origin: Origin


class FileEnd(LineStart):
    """Where an included file ends, and the one that named it goes on."""


def tokenize(text: str, file: str) -> list[str]:
    tokens: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        start = LineStart()
        start.origin = Origin(file, number)
        tokens.append(start)
        tokens += _line_tokens(line.strip()) if line.strip() else [PARAGRAPH]
    return tokens


def _line_tokens(line: str) -> list[str]:
    if "%" in line:
        line = _URL.sub(lambda url: url[0].replace("\\%", "%").replace("%", "\\%"), line)
    if "\\verb" in line:
        line = _VERBATIM.sub(lambda verb: regex.sub(r"[\\{}%]", "", verb[2]), line)
    tokens = split(line)
    if "%" in tokens:
        return tokens[: tokens.index("%")]
    return tokens if _is_word_command(tokens[-1] if tokens else "") else [*tokens, " "]


def split(source: str) -> list[str]:
    return [command or other for command, other in _TOKEN.findall(source)]


def _is_word_command(token: str) -> bool:
    return token[:1] == "\\" and token[1:2].isalpha()


class Stream:
    """The tokens still to be read. Those that macros made are kept apart, so that a runaway can be thrown away."""

    def __init__(self) -> None:
        self.source: list[str] = []
        self.made: list[str] = []
        self.origin = Origin("")

    def push(self, tokens: Sequence[str]) -> None:
        self.made += reversed(tokens)

    def include(self, tokens: Sequence[str]) -> None:
        back = FileEnd()
        back.origin = self.origin
        self.source += [*self.made, back, *reversed(tokens)]
        self.made.clear()

    def end_file(self) -> None:
        while self.source and not isinstance(self.source[-1], FileEnd):
            self.source.pop()

    def take(self) -> str:
        """The next token; empty at the end."""
        while self.made or self.source:
            token = (self.made or self.source).pop()
            if token:
                return token
            if isinstance(token, LineStart):
                self.origin = token.origin
        return ""

    def peek(self) -> str:
        token = self.take()
        self.made.append(token)
        return token

    def is_near(self, wanted: str) -> bool:
        return wanted in self.made[-_NEAR:] or wanted in self.source[-_NEAR:]

    def accept(self, wanted: str) -> bool:
        """Take the next token that is not a space, if it is the one wanted."""
        first = self.take()
        second = self.take() if first.isspace() else ""
        if wanted in (first, second):
            return True
        self.push([first, second])
        return False

    def argument(self) -> list[str]:
        """A group without its braces, or else one command or character."""
        while (token := self.take()).isspace():
            pass
        if token == "{":
            return self.group()
        if token in ("}", PARAGRAPH):
            self.push([token])
            return []
        if token.startswith(("\\", "#")):
            return [token]
        token = token.lstrip()
        self.push([token[1:]])
        return [token[:1]]

    def optional(self) -> list[str] | None:
        if not self.accept("["):
            return None
        if (option := self.up_to("]")) is None:
            self.push(["["])  # the bracket was only text
        return option

    def name(self) -> str:
        return "".join(self.argument()).strip()

    def group(self) -> list[str]:
        """The rest of the group that has just opened, with its places in the source."""
        tokens: list[str] = []
        depth = 0
        while self.made or self.source:
            token = (self.made or self.source).pop()
            depth += (token == "{") - (token == "}")
            if depth < 0:
                return tokens
            tokens.append(token)
        raise GlossatorError(f"{self.origin}: a {{ here is never closed. Add the }}, as LaTeX would ask.")

    def up_to(self, closer: str) -> list[str] | None:
        """The tokens up to a closer outside any braces. If none is near, nothing is taken."""
        tokens: list[str] = []
        depth = 0
        while (self.made or self.source) and depth >= 0 and len(tokens) < _NEAR and tokens[-1:] != [PARAGRAPH]:
            token = (self.made or self.source).pop()
            if token == closer and not depth:
                return tokens
            tokens.append(token)
            depth += (token == "{") - (token == "}")
        self.push(tokens)
        return None
