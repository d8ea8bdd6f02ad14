"""Conversations, saved turn by turn."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from glossator.chat.turn import Turn
from glossator.indexes.errors import GlossatorError
from glossator.indexes.saved import SAVED_FOLDER, SavedDatabase

_MIGRATIONS = [
    [
        """CREATE TABLE turns (
            number INTEGER PRIMARY KEY, conversation INTEGER NOT NULL, added TEXT NOT NULL, message TEXT NOT NULL,
            turn TEXT NOT NULL)""",
        "CREATE INDEX by_conversation ON turns (conversation)",
    ]
]
_TURN = TypeAdapter(Turn)
_TITLE_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Summary:
    number: int
    started: str
    turns: int
    title: str

    def __str__(self) -> str:
        return (
            f"{self.number:>4}  {self.started[:10]}  {self.turns:>3} turn{'s' if self.turns > 1 else ' '}  {self.title}"
        )


class SavedConversations:
    """Turns are only ever added, so two processes can carry on one conversation."""

    def __init__(self, pack_folder: Path) -> None:
        self._database = SavedDatabase(pack_folder / SAVED_FOLDER / "conversations.sqlite", _MIGRATIONS)

    def summaries(self) -> list[Summary]:
        """Every conversation, the most recently used last."""
        rows = self._database.read(
            """SELECT conversation, added, size, message FROM turns JOIN (
                SELECT min(number) AS first, max(number) AS last, count(*) AS size FROM turns GROUP BY conversation
            ) ON number = first ORDER BY last"""
        )
        return [Summary(n, added, size, " ".join(first.split())[:_TITLE_LENGTH]) for n, added, size, first in rows]

    def listing(self) -> str:
        return "\n".join(map(str, self.summaries())) or "No conversation has been saved yet."

    def recent_messages(self, count: int) -> list[str]:
        """What was last typed, in any conversation, oldest first."""
        rows = self._database.read("SELECT message FROM turns ORDER BY number DESC LIMIT ?", [count])
        return [message for (message,) in reversed(rows)]

    def check(self, conversation: int) -> None:
        if conversation not in (summary.number for summary in self.summaries()):
            raise GlossatorError(f"There is no conversation {conversation}. `glossator chat PACK --list` shows them.")

    def turns(self, conversation: int, after: int = 0) -> list[Turn]:
        query = "SELECT number, turn FROM turns WHERE conversation = ? AND number > ? ORDER BY number"
        rows = self._database.read(query, [conversation, after])
        try:
            return [replace(_TURN.validate_json(stored), number=number) for number, stored in rows]
        except ValidationError:
            raise GlossatorError(
                f"{self._database.path}: conversation {conversation} is damaged. Start a new one, or restore a backup."
            ) from None

    def add(self, conversation: int | None, turn: Turn) -> tuple[int, int]:
        """Save a turn, in a new conversation if none is given. The numbers of the conversation and of the turn."""
        values = (f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", turn.message, _TURN.dump_json(turn).decode())
        with self._database.writing() as database:
            if conversation is None:
                conversation = int(database.execute("SELECT ifnull(max(conversation), 0) + 1 FROM turns").fetchone()[0])
            added = database.execute("INSERT INTO turns VALUES (NULL, ?, ?, ?, ?)", (conversation, *values))
        return conversation, added.lastrowid or 0
