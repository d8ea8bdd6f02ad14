"""Every reply, kept as it arrives, so that nothing is paid for twice."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import orjson

from glossator.asking.reply import Reply
from glossator.indexes.saved import SAVED_FOLDER, SavedDatabase
from glossator.prompts.request import Message
from glossator.translation import Usage

_MIGRATIONS = [
    [
        """CREATE TABLE replies (
            request TEXT NOT NULL, attempt INTEGER NOT NULL, text TEXT NOT NULL, ending TEXT NOT NULL,
            input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, PRIMARY KEY (request, attempt))"""
    ]
]


def request_key(model_identity: object, messages: Sequence[Message]) -> str:
    shaped_by = orjson.dumps(
        [model_identity, messages], default=str, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS
    )
    return hashlib.sha256(shaped_by).hexdigest()[:40]


class ReplyStore:
    def __init__(self, pack_folder: Path) -> None:
        self._database = SavedDatabase(pack_folder / SAVED_FOLDER / "replies.sqlite", _MIGRATIONS)

    def check_writable(self) -> None:
        """Fail now, rather than after a reply has been paid for."""
        with self._database.writing():
            pass

    def replies(self, key: str) -> dict[int, Reply]:
        """What has come for a request, by attempt, oldest first."""
        query = "SELECT attempt, text, ending, input_tokens, output_tokens FROM replies WHERE request = ? ORDER BY 1"
        rows = self._database.read(query, [key])
        return {attempt: Reply(text, ending, Usage(*usage)) for attempt, text, ending, *usage in rows}

    def save(self, key: str, attempt: int, reply: Reply) -> None:
        row = (key, attempt, reply.text, reply.ending, reply.usage.input_tokens, reply.usage.output_tokens)
        with self._database.writing() as database:
            database.execute("INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?, ?)", row)
