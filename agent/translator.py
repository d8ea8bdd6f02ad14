"""The one object behind the Python API, the command line, the chat and the page."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from glossator.comparisons import with_differences
from glossator.indexes.errors import GlossatorError
from glossator.indexes.lookup import WordReport
from glossator.indexes.memory import Lesson
from glossator.indexes.pack import Pack
from glossator.indexes.progress import Progress, silent
from glossator.models import OFFLINE, open_drafter, open_model
from glossator.pipeline import Pipeline
from glossator.prompts.methods import Method, method_named
from glossator.prompts.request import Line, Request
from glossator.translation import Translation

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.tools import BaseTool

    from glossator.asking.asker import Asker
    from glossator.chat import Conversation
    from glossator.neural import Seq2SeqTranslator
    from glossator.retrievers import Retrievers
    from glossator.runnable import TranslationRunnable


@dataclass(frozen=True)
class Translator:
    """A pack, a method and a model. `to` is always the name of the language to translate into."""

    pack: Pack
    method: Method
    asker: Asker | None = None
    neural: Seq2SeqTranslator | None = None

    @classmethod
    def open(
        cls,
        pack: str | os.PathLike[str],
        model: str | BaseChatModel = OFFLINE,
        *,
        method: str | None = None,
        base_url: str | None = None,
        drafter: str = OFFLINE,
        concurrency: int = 8,
        price: tuple[float, float] | None = None,
        max_cost: float | None = None,
        context_window: int | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> Translator:
        """Open a pack, building it first if its files have changed. `settings` are the method's, such as `budget`."""
        opened = Pack.open(pack, progress)
        given = {name: value for name, value in {"method": method, **settings}.items() if value is not None}
        chosen = {**opened.settings.translation, **given}
        settled = method_named(chosen.pop("method", None), **chosen)
        chat, neural = open_model(model, base_url or "")
        if chat is None:
            return cls(opened, settled, None, neural or open_drafter(drafter))
        from glossator.asking.asker import Asker
        from glossator.asking.cost import Price
        from glossator.asking.store import ReplyStore

        asker = Asker(chat, ReplyStore(opened.folder), concurrency, price and Price(*price), max_cost, context_window)
        return cls(opened, settled, asker, open_drafter(drafter))

    def translate(self, text: str, *, to: str) -> Translation:
        return self.translate_many([text], to=to)[0]

    def translate_many(self, lines: Iterable[str], *, to: str) -> list[Translation]:
        """One result for each line. Neighbours share a request."""
        return list(self.run(numbered(lines), to=to))

    def correct(self, source: str, draft: str | None = None, *, to: str) -> Translation:
        """Improve a draft: the one given, or the drafter's."""
        return self.correct_many([source], [draft or ""], to=to)[0]

    def correct_many(
        self, sources: Iterable[str], drafts: Iterable[str] | None = None, *, to: str
    ) -> list[Translation]:
        return list(self.run(numbered(sources, drafts), to=to, correcting=True))

    def run(self, lines: Sequence[Line], *, to: str, correcting: bool = False) -> Iterator[Translation]:
        """Results as they come, in order, holding only a few at a time."""
        pipeline = self.pipeline(to, correcting)
        return pipeline.run(with_differences(pipeline, lines))

    def requests(self, lines: Sequence[Line], *, to: str, correcting: bool = False) -> Iterator[Request]:
        """What would be sent. Blank and approved lines need no request."""
        pipeline = self.pipeline(to, correcting)
        jobs = pipeline.jobs(with_differences(pipeline, lines), pipeline.composer.group)
        return (job.request for job in jobs if job.request)

    def pipeline(self, to: str, correcting: bool = False) -> Pipeline:
        return Pipeline(self.pack, self.pack.source_side(to), self.method, self.asker, self.neural, correcting)

    def lookup(self, text: str, *, to: str | None = None) -> list[WordReport]:
        """What the pack knows about each word. Without `to`, the text's language is told from its words."""
        return self.pack.lookup.words(text, self.pack.source_side(to) if to else self.pack.lookup.side_of(text))

    def approve(self, source: str, translation: str, *, to: str) -> Lesson:
        """Remember a person's translation. It comes back exactly, and is evidence for other sentences."""
        return self.pack.memory.add("sentence", self.pack.source_side(to), source, translation)

    def add_word(
        self, word: str, translation: str, *, to: str, binding: bool = False, part_of_speech: str = ""
    ) -> Lesson:
        """Add a word or phrase. A result that ignores a binding one is flagged."""
        side = self.pack.source_side(to)
        return self.pack.memory.add("term" if binding else "word", side, word, translation, part_of_speech)

    def chat(self, resume: int | None = None) -> Conversation:
        """A new conversation, or a saved one by its number."""
        from glossator.chat import Conversation

        return Conversation(self, resume)

    def as_runnable(self, *, to: str) -> TranslationRunnable:
        from glossator.runnable import TranslationRunnable

        return TranslationRunnable(self, to)

    def as_retrievers(self, *, to: str) -> Retrievers:
        from glossator.retrievers import retrievers_for

        return retrievers_for(self.pack, self.pack.source_side(to), self.method)

    def as_tools(self) -> list[BaseTool]:
        from glossator.chat.tools import pack_tools

        return pack_tools(self.pack)


def numbered(sources: Iterable[str], drafts: Iterable[str] | None = None) -> list[Line]:
    """Lines from texts, which may still have their line ends."""
    if isinstance(sources, str):
        raise GlossatorError("A list of lines was expected, and one string was given. Use text.splitlines().")
    texts = [text.rstrip("\r\n") for text in sources]
    given = [""] * len(texts) if drafts is None else [draft.rstrip("\r\n") for draft in drafts]
    if len(given) != len(texts):
        raise GlossatorError(f"There are {len(texts)} lines and {len(given)} drafts. Give one draft for each line.")
    return [Line(number, *pair) for number, pair in enumerate(zip(texts, given, strict=True), 1)]
