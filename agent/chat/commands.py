"""The slash commands. Every message ends up as one of them."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from glossator.chat import questions, teaching, translating
from glossator.chat.intent import REMINDER
from glossator.chat.occasion import Occasion
from glossator.chat.turn import Turn
from glossator.indexes.errors import GlossatorError

_INTRODUCTION = (
    "Send a sentence in either language to translate it, a question about the language, or a change such as\n"
    '"make it plural". A command says for certain which you mean. Only /approve, /add and /term teach the pack.\n'
)


class Command(NamedTuple):
    run: Callable[[Occasion, str], Turn]
    argument: str
    summary: str


def _direction(occasion: Occasion, argument: str) -> Turn:
    pack = occasion.pack
    if argument.casefold() in ("", "auto"):
        return Turn("direction", "The direction is told from each text.")
    for name in (pack.language, pack.pivot):
        if argument.casefold().startswith((f"{name.casefold()} ", f"{name.casefold()}:")):
            return translating.translate(replace(occasion, to=name), argument[len(name) + 1 :].strip())
    name = pack.name(pack.source_side(argument).other)
    return Turn("direction", f"Translating into {name}, until /to auto.", name)


def _conversations(occasion: Occasion, _: str) -> Turn:
    return Turn("listing", occasion.conversation.saved.listing())


def _resume(occasion: Occasion, argument: str) -> Turn:
    conversation = occasion.conversation
    conversation.switch(teaching.number_in(argument, "/resume 2"))
    return Turn("listing", conversation.transcript().rstrip())


def _new(occasion: Occasion, _: str) -> Turn:
    occasion.conversation.switch(None)
    return Turn("listing", "This is a new conversation.")


def _help(*_: object) -> Turn:
    rows = (help_row(f"/{name} {command.argument}", command.summary) for name, command in COMMANDS.items())
    return Turn("listing", "\n".join([_INTRODUCTION, *rows]))


def help_row(usage: str, summary: str) -> str:
    return f"{usage:<28}{summary}"


COMMANDS = {
    "translate": Command(translating.translate, "[TEXT]", "translate this, or your last message"),
    "ask": Command(questions.ask, "[QUESTION]", "ask this, or your last message"),
    "to": Command(_direction, "LANGUAGE [TEXT]", "fix the direction; /to auto frees it"),
    "revise": Command(translating.revise, "REQUEST", "have the model change the translation"),
    "correct": Command(translating.correct, "[SOURCE =] DRAFT", "have the model correct a draft"),
    "edit": Command(translating.edit, "TEXT", "put your own wording in its place"),
    "approve": Command(teaching.approve, "[[SOURCE =] TEXT]", "remember the translation, or yours"),
    "add": Command(teaching.add_word, "WORD = MEANING", "add a word"),
    "term": Command(teaching.add_term, "WORD = MEANING", "add a word that must be used"),
    "memory": Command(teaching.memory, "", "list what was approved and added"),
    "undo": Command(teaching.undo, "[N]", "withdraw a lesson, by default the latest"),
    "lookup": Command(questions.lookup, "WORD", "analysis, entries, examples and passages"),
    "gloss": Command(questions.gloss, "[TEXT]", "show a sentence as interlinear text"),
    "evidence": Command(questions.evidence, "", "show what the translation rests on"),
    "conversations": Command(_conversations, "", "list the saved conversations"),
    "resume": Command(_resume, "N", "carry on a saved conversation"),
    "new": Command(_new, "", "start a new conversation"),
    "help": Command(_help, "", "show this list"),
}


def command_named(name: str) -> Command:
    if name == REMINDER:
        return Command(teaching.remind, "", "")
    if name not in COMMANDS:
        guess = "".join(f" Did you mean /{close}?" for close in get_close_matches(name, COMMANDS, 1))
        raise GlossatorError(f"There is no command /{name[:30]}.{guess} /help lists them.")
    return COMMANDS[name]
