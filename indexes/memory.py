"""What people have taught a pack: approved translations and added words. They count at once, with no rebuild."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from glossator.indexes.dictionary import entry_keys
from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Entry, Origin, Sense, Sentence, Side
from glossator.indexes.saved import SAVED_FOLDER, SavedDatabase
from glossator.indexes.spelling import Spelling, Spellings

MEMORY_FILE = "memory.sqlite"
LessonKind = Literal["sentence", "word", "term"]

_MIGRATIONS = [
    [
        """CREATE TABLE lessons (
            number INTEGER PRIMARY KEY, kind TEXT NOT NULL, side TEXT NOT NULL, text TEXT NOT NULL,
            translation TEXT NOT NULL, part_of_speech TEXT NOT NULL, added TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0)"""
    ]
]


@dataclass(frozen=True, slots=True)
class Lesson:
    """An approved sentence, an added word or a binding term.

    `text` is in the language and `translation` in the pivot, whichever `side` it was taught from.
    """

    number: int
    kind: LessonKind
    side: Side
    text: str
    translation: str
    part_of_speech: str
    added: str

    def on(self, side: Side) -> str:
        return self.text if side is Side.LANGUAGE else self.translation

    def as_sentence(self) -> Sentence:
        return Sentence(self.text, self.translation, Origin("approved", self.number))

    def as_entry(self) -> Entry:
        return Entry(self.text, (Sense(self.translation, self.part_of_speech),), Origin("added", self.number))


class Recall:
    """The lessons in force at one moment, from one side. One taught from that side outranks one taught in reverse."""

    def __init__(self, lessons: Iterable[Lesson], side: Side, spellings: Spellings) -> None:
        self._spelling = spellings[side]
        self._sentences: dict[str, Lesson] = {}
        self.words: dict[str, Lesson] = {}
        for lesson in sorted(lessons, key=lambda lesson: lesson.side is side):
            if lesson.kind == "sentence":
                self._sentences[_key(lesson.on(side), self._spelling)] = lesson
            else:
                self.words |= dict.fromkeys(entry_keys(lesson.as_entry(), side, self._spelling), lesson)
        self._by_word: defaultdict[str, list[Lesson]] = defaultdict(list)
        for text, lesson in reversed(self._sentences.items()):
            for key in dict.fromkeys(self._spelling.keys(text)):
                self._by_word[key].append(lesson)

    def approved(self, text: str) -> Lesson | None:
        """The approval of this very sentence. Punctuation counts, as a question is not a statement."""
        return self._sentences.get(_key(text, self._spelling)) if self._sentences else None

    def sentences_with(self, key: str) -> list[Lesson]:
        """The approved sentences with a folded word, newest first."""
        return self._by_word.get(key, [])


def _key(text: str, spelling: Spelling) -> str:
    return " ".join(spelling.fold(text).split())


class Memory:
    """Nothing is ever deleted: an undone lesson is only marked, so that the one it replaced holds again."""

    def __init__(self, folder: Path, spellings: Spellings) -> None:
        self._database = SavedDatabase(folder / SAVED_FOLDER / MEMORY_FILE, _MIGRATIONS)
        self._spellings = spellings
        self._recalled: dict[Side, tuple[object, Recall]] = {}

    def add(self, kind: LessonKind, side: Side, source: str, target: str, part_of_speech: str = "") -> Lesson:
        """Save what a source on one side is to be translated as. It is on disk when this returns."""
        text, translation = (source, target) if side is Side.LANGUAGE else (target, source)
        if not (text.strip() and translation.strip()):
            raise GlossatorError(f"Nothing was saved: a {kind} needs both its text and its translation. Give both.")
        values = (
            kind,
            side,
            text.strip(),
            translation.strip(),
            part_of_speech,
            f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        )
        with self._database.writing() as database:
            number = database.execute("INSERT INTO lessons VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)", values).lastrowid
        return Lesson(number or 0, *values)

    def lessons(self) -> list[Lesson]:
        """All that are in force, oldest first. A later lesson for the same source replaces an earlier one."""
        query = "SELECT number, kind, side, text, translation, part_of_speech, added FROM lessons WHERE NOT undone"
        latest = {}
        for number, kind, side, *texts in self._database.read(f"{query} ORDER BY number"):
            lesson = Lesson(number, kind, Side(side), *texts)
            latest[kind == "sentence", side, _key(lesson.on(lesson.side), self._spellings[lesson.side])] = lesson
        return sorted(latest.values(), key=lambda lesson: lesson.number)

    def undo(self, number: int | None = None) -> Lesson:
        """Withdraw a lesson: by default the latest."""
        found = [lesson for lesson in self.lessons() if number in (None, lesson.number)]
        if not found:
            what = "nothing to undo" if number is None else f"no lesson {number}"
            raise GlossatorError(f"{self._database.path}: there is {what}. `glossator memory PACK list` shows them.")
        with self._database.writing() as database:
            database.execute("UPDATE lessons SET undone = 1 WHERE number = ?", (found[-1].number,))
        return found[-1]

    def recall(self, side: Side) -> Recall:
        """What is in force now, including what another process has just saved."""
        revision = self._database.revision()
        if side not in self._recalled or self._recalled[side][0] != revision:
            self._recalled[side] = (revision, Recall(self.lessons(), side, self._spellings))
        return self._recalled[side][1]
