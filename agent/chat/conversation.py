"""A conversation: understand a message, carry it out, save the turn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from glossator.chat.commands import command_named
from glossator.chat.intent import understand
from glossator.chat.occasion import Occasion
from glossator.chat.saved import SavedConversations
from glossator.chat.teaching import approved
from glossator.chat.turn import Turn
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.pipeline import LONGEST_LINE

if TYPE_CHECKING:
    from glossator.translator import Translator


class Conversation:
    """`number` is the one to resume it by. A new conversation gets its number with its first turn."""

    def __init__(self, translator: Translator, resume: int | None = None) -> None:
        self.translator = translator
        self.saved = SavedConversations(translator.pack.folder)
        self.number: int | None = None
        self._turns: list[Turn] = []
        self.switch(resume)

    def switch(self, number: int | None) -> None:
        """Go to a saved conversation, or to a new one."""
        if number is not None:
            self.saved.check(number)
        self.number, self._turns = number, []

    @property
    def turns(self) -> list[Turn]:
        """Every turn so far, including any that another process has added."""
        if self.number is not None:
            self._turns += self.saved.turns(self.number, self._turns[-1].number if self._turns else 0)
        return list(self._turns)

    @property
    def to(self) -> str:
        """The language that /to has fixed, or empty while the direction is told from each text."""
        return next((turn.to for turn in reversed(self.turns) if turn.kind == "direction"), "")

    def send(self, message: str, *, to: str | None = None, on_text: Callable[[str], object] | None = None) -> Turn:
        """Reply to a message or a slash command. `to` sets the direction for this message only.

        `on_text` is given the reply's text as it comes. If it raises, the reply is cancelled and is not saved.
        """
        message = _checked(message)
        self.translator = up_to_date(self.translator)
        pieces: list[str] = []

        def say(piece: str) -> None:
            pieces.append(piece)
            if on_text:
                on_text(piece)

        occasion = Occasion(self, self.turns, to or self.to, say if on_text else None)
        intent = understand(message, occasion.pack, occasion.latest)
        turn = command_named(intent.command).run(replace(occasion, to=intent.to or occasion.to), intent.argument)
        if not "".join(pieces).rstrip().endswith(turn.text):
            say("\n" * bool(pieces) + turn.text)
        return self._kept(replace(turn, message=message, notes=(*turn.notes, *filter(None, [intent.hint]))))

    def approve(self, turn: int, line: int, text: str) -> Turn:
        """Approve a person's `text` as the translation of one line of an earlier turn."""
        for earlier in self.turns:
            for result in earlier.results:
                if (earlier.number, result.line) == (turn, line):
                    approval = approved(self.translator, earlier.to, [replace(result, text=_checked(text))], turn)
                    return self._kept(replace(approval, message="/approve"))
        raise GlossatorError(f"Turn {turn} of this conversation has no translation on line {line}. Translate it again.")

    def transcript(self) -> str:
        """The whole conversation as plain text."""
        pack = self.translator.pack
        exchanges = ("> " + turn.message.replace("\n", "\n> ") + f"\n{turn}" for turn in self.turns)
        return "\n\n".join([f"{pack.language} and {pack.pivot}: conversation {self.number or 1}", *exchanges]) + "\n"

    def _kept(self, turn: Turn) -> Turn:
        if turn.kind == "listing":
            return turn
        self.number, number = self.saved.add(self.number, turn)
        return replace(turn, number=number)


def up_to_date(translator: Translator) -> Translator:
    """The translator, with its pack opened again if the pack's files have changed."""
    pack = translator.pack
    return translator if pack.manifest.holds(pack.folder) else replace(translator, pack=Pack.open(pack.folder))


def model_status(translator: Translator) -> tuple[str, str]:
    """The model's name, and where text is sent: empty if it stays on this machine."""
    if translator.asker:
        return translator.asker.model.label, translator.asker.model.destination
    return "local translation model" if translator.neural else "offline drafter", ""


def _checked(message: str) -> str:
    if len(message) > LONGEST_LINE:
        raise GlossatorError(
            f"The message has {len(message):,} characters, over the limit of {LONGEST_LINE:,}. "
            "Use `glossator translate` or the page's review table for a long text."
        )
    if any("\ud800" <= character <= "\udfff" for character in message):
        raise GlossatorError("The message is not valid Unicode. Set the terminal to UTF-8, and send it again.")
    if not (text := message.replace("\r\n", "\n").lstrip("\ufeff").strip()):
        raise GlossatorError("The message is empty. Send a sentence, a question or /help.")
    return text
