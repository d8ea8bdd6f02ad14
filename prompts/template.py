"""Prompt wording, read from a TOML file whose `$names` are filled in once, so that users' text stays text."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import starmap
from pathlib import Path
from string import Template as Pattern

from glossator.indexes.errors import GlossatorError
from glossator.indexes.spelling import fold
from glossator.prompts.request import Evidence, Kind, Line, Message, label

_FOLDER = Path(__file__).parent / "templates"
_BLOCKS: dict[Kind, str] = {
    "term": "terms",
    "entry": "words",
    "analysis": "words",
    "induced": "words",
    "sentence": "sentences",
    "passage": "grammar",
    "book": "whole_grammar",
}
_LANGUAGES = ("source_language", "target_language", "language")
_WHOLE = (*_BLOCKS.values(), "context", "lines", "source", "draft", "task")
# Each part of a template, and the names that it may use besides the languages'.
_PARTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["system", "user", "pooled_system"], _WHOLE),
    **dict.fromkeys(["task", "correction_task"], ()),
    **dict.fromkeys(["line", "pooled_line"], ("label", "source", "draft")),
    **dict.fromkeys(["draft", "context", "note", *_BLOCKS.values()], ("text",)),
    **dict.fromkeys([*_BLOCKS, "own_entry"], ("source", "target", "word", "note")),
    "word": ("word", "text"),
}


@cache
def _built_in(name: str) -> dict[str, str]:
    return _read(_FOLDER / f"{name}.toml")


def _read(path: Path) -> dict[str, str]:
    try:
        parts = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise GlossatorError(f"{path}: {error}. A template is a UTF-8 TOML file; see docs/methods.md.") from error
    base = parts.pop("extends", None)
    names = sorted(file.stem for file in _FOLDER.iterdir())
    if base is not None and base not in names:
        raise GlossatorError(f"{path}: it extends an unknown template {base!r}. Use one of {', '.join(names)}.")
    for part, text in parts.items():
        if part not in _PARTS or not isinstance(text, str):
            raise GlossatorError(f"{path}: `{part}` is not a text part. Use {', '.join(_PARTS)}.")
        allowed = {*_PARTS[part], *_LANGUAGES}
        if not Pattern(text).is_valid() or not allowed.issuperset(Pattern(text).get_identifiers()):
            raise GlossatorError(f"{path}: `{part}` may use only ${', $'.join(sorted(allowed))}. Write $$ for a $.")
    return (_built_in(base) if base else {}) | parts


class Template:
    """One template for one direction. A user's file replaces the parts that it gives."""

    def __init__(self, name: str, own_file: Path | None, languages: Mapping[str, str]) -> None:
        parts = _built_in("plain") | _built_in(name) | (_read(own_file) if own_file else {})
        self._parts = {part: _as_format(text, languages) for part, text in parts.items()}
        self._used = {name for part in ("system", "user") for name in Pattern(parts[part]).get_identifiers()}
        if not self._used & {"lines", "source"}:
            raise GlossatorError(f"{own_file}: the sentence is missing from `user`. Add $lines to it.")

    @property
    def can_pool(self) -> bool:
        return "lines" in self._used and bool(self._parts["pooled_system"])

    def shows(self, kind: Kind) -> bool:
        return _BLOCKS[kind] in self._used

    def item(self, evidence: Evidence) -> str:
        is_own = (
            evidence.kind == "entry" and "own_entry" in self._parts and fold(evidence.source) == fold(evidence.word)
        )
        values = {"source": evidence.source, "target": evidence.target, "word": evidence.word}
        return self._fill("own_entry" if is_own else evidence.kind, note=self._wrapped("note", evidence.note), **values)

    def headings(self, evidence: Evidence) -> list[str]:
        """The text that an item brings with it if it is the first of its block, or the first for its word."""
        return [self._fill(_BLOCKS[evidence.kind], text=""), self._under_word(self.word_of(evidence), "")]

    def word_of(self, evidence: Evidence) -> str:
        """The word under which an item is listed, in a template that lists them so."""
        return evidence.word if _BLOCKS[evidence.kind] == "words" and "word" in self._parts else ""

    def _under_word(self, word: str, text: str) -> str:
        return self._fill("word", word=word, text=text) if word else text

    def _blocks(self, evidence: Iterable[Evidence]) -> dict[str, str]:
        blocks: dict[str, dict[str, str]] = {block: {} for block in _BLOCKS.values()}
        for shown in evidence:
            block, word = blocks[_BLOCKS[shown.kind]], self.word_of(shown)
            block[word] = block.get(word, "") + self.item(shown)
        texts = {name: "".join(starmap(self._under_word, block.items())) for name, block in blocks.items()}
        return {name: self._wrapped(name, text) for name, text in texts.items()}

    def messages(self, lines: Sequence[Line], evidence: Iterable[Evidence]) -> tuple[Message, ...]:
        pooled = "pooled_" if len(lines) > 1 else ""
        drafts = [self._wrapped("draft", _one_line(line.draft)) for line in lines]
        sources = [_one_line(line.source) for line in lines]
        values = self._blocks(evidence) | {
            "lines": "\n".join(
                self._fill(f"{pooled}line", label=label(place), source=source, draft=draft)
                for place, (source, draft) in enumerate(zip(sources, drafts, strict=True))
            ),
            "source": sources[0],
            "draft": drafts[0],
            "context": self._wrapped("context", _one_line(lines[0].context)),
            "task": self._fill("correction_task" if any(drafts) and "correction_task" in self._parts else "task"),
        }
        texts = {"system": self._fill(f"{pooled}system", **values), "user": self._fill("user", **values)}
        return tuple(Message(role=role, content=text.strip()) for role, text in texts.items() if text.strip())

    def _wrapped(self, part: str, text: str) -> str:
        return self._fill(part, text=text) if text else ""

    def _fill(self, part: str, **values: str) -> str:
        return self._parts[part].format_map(values)


def _as_format(text: str, languages: Mapping[str, str]) -> str:
    """A part as a format string, which is several times faster to fill, with the languages' names already in."""

    marked = {name: f"\0{name}\1" for name in Pattern(text).get_identifiers()}
    braces = str.maketrans({"{": "{{", "}": "}}", "\0": "{", "\1": "}"})
    return Pattern(text).substitute({**marked, **languages}).translate(braces)


def _one_line(text: str) -> str:
    return " ".join(text.split())
