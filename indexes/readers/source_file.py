"""A source while it is being read: its text, and the records gathered so far."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

from glossator.indexes.errors import GlossatorError
from glossator.indexes.readers.decoding import decode, read_bytes
from glossator.indexes.records import Contents, Entry, Origin, Reading, Sense, Sentence, Skipped
from glossator.indexes.sources import Hints, Source

_DECLARED_CODE_PAGE = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf|unicode)([\w-]+)""", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x1f\x7f\ufeff]")
_REMARK = re.compile(r"\s\([^()]*\)|\s\[[^][]*\]")


def clean(text: str) -> str:
    """One line, with single spaces and composed accents."""
    line = " ".join(text.split())
    return unicodedata.normalize("NFC", line if line.isprintable() else _CONTROL.sub("", line).strip())


def make_sense(gloss: str, part_of_speech: str = "", definition: str = "") -> list[Sense]:
    """One sense, or none if it has no meaning."""
    gloss, definition = clean(gloss), clean(definition)
    return [Sense(gloss or definition, clean(part_of_speech), definition)] if gloss or definition else []


def split_variants(forms: str) -> list[str]:
    """The forms in a list such as `ama (coast); amma, ma`."""
    return re.split("[;,]", _REMARK.sub("", forms))


class SourceFile:
    """What a format's `read` is given, and adds its records to."""

    def __init__(self, source: Source, hints: Hints) -> None:
        self.source = source
        self.hints = hints
        self.name = source.path.name
        self.suffix = source.path.suffix.lower()
        self.reading = Reading(Contents(), source.format, files=[source.path])

    @cached_property
    def text(self) -> str:
        data = read_bytes(self.source.path)
        declared = _DECLARED_CODE_PAGE.match(data)
        encoding = self.source.encoding or (declared[1].decode() if declared else "")
        text, self.reading.encoding = decode(data, self.name, encoding)
        return text

    def sibling(self, source: Source) -> "SourceFile":
        """Another file of the same source, whose records join these."""
        other = SourceFile(source, self.hints)
        other.reading = self.reading
        self.reading.files.append(source.path)
        return other

    def add_entry(
        self,
        line: int | None,
        headword: str,
        senses: Iterable[Sense],
        variants: Sequence[str] = (),
        model_made: bool = False,
    ) -> None:
        headword, senses = clean(headword), tuple(senses)
        if headword and senses:
            others = (
                tuple(form for form in dict.fromkeys(map(clean, variants)) if form and form != headword)
                if variants
                else ()
            )
            self.reading.contents.entries.append(Entry(headword, senses, Origin(self.name, line), others, model_made))
        else:
            self.skip(line, "no gloss or definition" if headword else "no headword")

    def add_sentence(
        self, line: int | None, text: str, translation: str, interlinear: tuple[str, str] = ("", ""), section: str = ""
    ) -> None:
        text, translation = clean(text), clean(translation)
        if text and translation:
            morphemes, gloss = map(clean, interlinear)
            origin = Origin(self.name, line, section)
            self.reading.contents.sentences.append(Sentence(text, translation, origin, morphemes, gloss))
        elif text or translation:
            self.skip(line, "a sentence with no translation" if text else "a translation with no sentence")

    def skip(self, line: int | None, reason: str) -> None:
        self.reading.skipped.append(Skipped(Origin(self.name, line), reason))

    def error(self, message: str, line: int | None = None) -> GlossatorError:
        return GlossatorError(f"{Origin(self.name, line)}: {message}")
