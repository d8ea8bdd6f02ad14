"""What a command has to go on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from glossator.chat.turn import Turn
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.translation import Translation

if TYPE_CHECKING:
    from glossator.chat.conversation import Conversation
    from glossator.translator import Translator


@dataclass(frozen=True)
class Occasion:
    """`to` is the language to translate into, or empty to tell it from the text. `say` streams a reply's text."""

    conversation: Conversation
    earlier: Sequence[Turn]
    to: str
    say: Callable[[str], None] | None

    @property
    def translator(self) -> Translator:
        return self.conversation.translator

    @property
    def pack(self) -> Pack:
        return self.translator.pack

    @property
    def latest(self) -> Turn | None:
        """The last turn with a translation: what "it" means."""
        return next((turn for turn in reversed(self.earlier) if turn.results), None)

    def side_of(self, text: str) -> Side:
        return self.pack.source_side(self.to) if self.to else self.pack.lookup.side_of(text)

    def translated(self) -> Turn:
        if self.latest is None:
            raise GlossatorError("Nothing has been translated in this conversation yet. Send a sentence first.")
        return self.latest

    def sentence(self) -> tuple[Side, Translation]:
        """The one translation that can be changed, and the side of its source."""
        turn = self.translated()
        if len(turn.results) > 1:
            raise GlossatorError(f"The last reply has {len(turn.results)} lines. Send the one to change by itself.")
        return self.pack.source_side(turn.to), turn.results[0]

    def last_message(self) -> str:
        """What was last sent without a command, to be taken another way."""
        plain = (turn.message for turn in reversed(self.earlier) if not turn.message.startswith("/"))
        if not (message := next(plain, "")):
            raise GlossatorError("There is no earlier message to take another way. Put the text after the command.")
        return message
