"""A language pack, open for searching."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from glossator.indexes.corpus import Corpus
from glossator.indexes.dictionary import Dictionary
from glossator.indexes.drafter.lexicon import InducedLexicon
from glossator.indexes.errors import GlossatorError
from glossator.indexes.gather import hints_from, merged
from glossator.indexes.languages import language_code
from glossator.indexes.lemmas import Lemmas
from glossator.indexes.lookup import Lookup
from glossator.indexes.manifest import INDEX_FOLDER, Manifest
from glossator.indexes.memory import Memory
from glossator.indexes.morphology import Analyser
from glossator.indexes.passage_matching import PassageMatcher
from glossator.indexes.progress import Progress, silent
from glossator.indexes.records import Contents, Sentence, Side
from glossator.indexes.rows import read_contents
from glossator.indexes.settings import SETTINGS_FILE, Settings, read_settings
from glossator.indexes.sources import Source
from glossator.indexes.spelling import fold
from glossator.indexes.stages import VECTOR_CACHE, build_indexes, spellings_for
from glossator.indexes.table import Table

if TYPE_CHECKING:
    from glossator.indexes.drafter.drafter import Drafter
    from glossator.indexes.grammar import Grammar


class Pack:
    """A pack's settings, indexes and memory. Opening one reads none of its records."""

    def __init__(self, folder: Path, settings: Settings, manifest: Manifest, stand_in: Contents | None = None) -> None:
        self.folder = folder
        self.settings = settings
        self.manifest = manifest
        self.language, self.pivot = settings.language, settings.pivot
        self._stand_in = stand_in
        self.spellings = spellings_for(settings, Table(self._index("unspaced") / "words.sqlite"))
        self.dictionary = Dictionary(self._index("dictionary"), self.spellings)
        self.corpus = Corpus(self._index("sentences"), self.spellings)
        self.analyser = Analyser(self._index("analyser"), self.spellings[Side.LANGUAGE])
        self.memory = Memory(folder if stand_in is None else self._index("sentences"), self.spellings)
        self.lookup = Lookup(
            self.dictionary,
            Dictionary(self._index("stems"), self.spellings),
            self.corpus,
            self.analyser,
            InducedLexicon(self._index("drafter")),
            Lemmas(self._index("lemmas")),
            self.memory,
            self.spellings,
            manifest.pivot_code,
        )

    @classmethod
    def open(cls, folder: str | os.PathLike[str], progress: Progress = silent) -> Pack:
        """Open a pack, first building whatever is missing or older than its files."""
        folder = Path(folder)
        settings = read_settings(folder)
        folder = folder.resolve()
        manifest = Manifest.read(folder)
        if not (manifest and manifest.holds(folder)):
            from glossator.indexes.build import build

            manifest = build(folder, progress)
        return cls(folder, settings, manifest)

    def with_contents(self, contents: Contents, settings: Settings | None = None, progress: Progress = silent) -> Pack:
        """A stand-in for this pack that knows only the given records, such as all but a test set."""
        from glossator.indexes.build import building

        settings = settings or self.settings
        with building(self.folder) as root:
            code = self.manifest.pivot_code
            names = build_indexes(root, root / VECTOR_CACHE, contents, settings, code, progress)
        return Pack(self.folder, settings, replace(self.manifest, indexes=names), contents)

    @cached_property
    def drafter(self) -> Drafter:
        from glossator.indexes.drafter.drafter import Drafter

        return Drafter(self._index("drafter"), self.spellings, self.analyser)

    @cached_property
    def grammar(self) -> Grammar:
        from glossator.indexes.grammar import Grammar

        return Grammar(self._index("grammar"), self.spellings, self.settings.embedding_model)

    @cached_property
    def passage_matcher(self) -> PassageMatcher:
        return PassageMatcher(self._index("passages"))

    def name(self, side: Side) -> str:
        return self.language if side is Side.LANGUAGE else self.pivot

    def source_side(self, to: str) -> Side:
        """The side to translate from, given the name or the code of the language to translate into."""
        for same in (fold, language_code):
            for side in Side:
                if same(to.strip()) and same(to.strip()) == same(self.name(side)):
                    return side.other
        raise GlossatorError(
            f"{self.folder / SETTINGS_FILE}: this pack has no language {to!r}. "
            f"Translate to {self.language!r} or to {self.pivot!r}."
        )

    def contents(self) -> Contents:
        """Every record, with what people have approved and added."""
        if self._stand_in is not None:
            return self._stand_in
        lessons = self.memory.lessons()
        taught = Contents(
            [lesson.as_entry() for lesson in lessons if lesson.kind != "sentence"],
            [lesson.as_sentence() for lesson in lessons if lesson.kind == "sentence"],
        )
        root = self.folder / INDEX_FOLDER
        return merged([*(read_contents(root / source.stored) for source in self.manifest.sources), taught])

    def read_sentences(self, path: Path, pivot_path: Path | None = None) -> list[Sentence]:
        """The sentences of a file that is not part of the pack, such as a test set."""
        from glossator.indexes.readers import read

        hints = hints_from(self.settings, [Contents(sentences=self.corpus.first(2000))])
        return read(Source(path, "sentences", pivot_path), hints).contents.sentences

    def source_files(self) -> list[Path]:
        """The user's own files, which nothing may write to."""
        stamps = [self.manifest.settings, *(stamp for source in self.manifest.sources for stamp in source.stamps)]
        return [self.folder / stamp.path for stamp in stamps]

    def _index(self, name: str) -> Path:
        return self.folder / INDEX_FOLDER / self.manifest.indexes[name]
