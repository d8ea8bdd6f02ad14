"""The commands that teach the pack. Only a person's slash command or button reaches them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from glossator.chat.occasion import Occasion
from glossator.chat.pairs import is_clearly_on, language_of_second, split_pair
from glossator.chat.turn import Turn
from glossator.exports import lesson_line, lessons_listing
from glossator.indexes.errors import GlossatorError
from glossator.indexes.memory import Lesson
from glossator.indexes.pack import Pack
from glossator.translation import Translation

if TYPE_CHECKING:
    from glossator.translator import Translator


def approve(occasion: Occasion, argument: str) -> Turn:
    if pair := split_pair(argument):
        to = language_of_second(occasion.pack, *pair, occasion.to)
        return approved(occasion.translator, to, [Translation(1, *pair, "approved")])
    turn = occasion.translated()
    results = turn.results
    if argument or turn.kind == "edit":
        side, result = occasion.sentence()
        wording = argument or result.text
        if is_clearly_on(occasion.pack, side, wording):
            raise GlossatorError(
                f"Nothing was saved: that looks like {occasion.pack.name(side)}, and the last translation is into "
                f"{turn.to}. To be sure of the pair, write /approve SOURCE = TRANSLATION."
            )
        results = (replace(result, text=wording),)
    return approved(occasion.translator, turn.to, [result for result in results if result.text], turn.number)


def approved(translator: Translator, to: str, results: Sequence[Translation], amends: int = 0) -> Turn:
    """Approving the same text twice makes one lesson, so that one undo withdraws it."""
    pack = translator.pack
    lessons = [approval_of(pack, to, r) or translator.approve(r.source, r.text, to=to) for r in results]
    text = "\n".join(f"Approved {lesson_line(lesson)}" for lesson in lessons)
    settled = (Translation(r.line, r.source, r.text, "approved", r.evidence, confidence=1) for r in results)
    return Turn("approval", text, to, tuple(settled), amends=amends)


def approval_of(pack: Pack, to: str, result: Translation) -> Lesson | None:
    """The lesson by which this very translation is approved now."""
    side = pack.source_side(to)
    lesson = pack.memory.recall(side).approved(result.source)
    return lesson if lesson and lesson.on(side.other) == result.text.strip() else None


def add_word(occasion: Occasion, argument: str, binding: bool = False) -> Turn:
    is_bare_pair = argument.count("=") == 1 and not argument.startswith("=")
    if not (pair := split_pair(argument) or (is_bare_pair and split_pair(argument.replace("=", " = ")))):
        raise GlossatorError("Nothing was saved. Give the word and its meaning, as WORD = MEANING.")
    to = language_of_second(occasion.pack, *pair, occasion.to)
    return Turn("notice", f"Added {lesson_line(occasion.translator.add_word(*pair, to=to, binding=binding))}")


def add_term(occasion: Occasion, argument: str) -> Turn:
    return add_word(occasion, argument, binding=True)


def memory(occasion: Occasion, _: str) -> Turn:
    return Turn("listing", lessons_listing(occasion.pack.memory.lessons()))


def undo(occasion: Occasion, argument: str) -> Turn:
    lesson = occasion.pack.memory.undo(number_in(argument, "/undo 3") if argument else None)
    return Turn("notice", f"Withdrew {lesson_line(lesson)}")


def remind(*_: object) -> Turn:
    return Turn("notice", "Nothing was saved. /approve remembers the last translation; or send the next sentence.")


def number_in(argument: str, example: str) -> int:
    if not (argument.isdecimal() and len(argument) < 10):
        raise GlossatorError(f"A number was expected, as in {example}.")
    return int(argument)
