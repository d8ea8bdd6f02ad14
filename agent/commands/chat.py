"""The `chat` command.

examples:
  glossator chat demo
  glossator chat demo --model openai:gpt-4o-mini --resume
  glossator chat demo --list
  glossator chat demo --export 1 > conversation.txt
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from glossator.chat import Conversation
from glossator.chat.commands import COMMANDS, help_row
from glossator.chat.conversation import model_status
from glossator.chat.terminal import printable, typed_messages
from glossator.cli import UNFINISHED
from glossator.commands.options import add_method_options, add_model_options, add_pack, open_translator
from glossator.indexes.errors import GlossatorError

_LATEST = 0
_HISTORY = 500
_OWN_COMMANDS = {"export": ("FILE", "write this conversation to a new file"), "quit": ("", "leave; so does Ctrl-D")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)
    parser.add_argument("--to", metavar="NAME", help="the language to translate into (default: tell from each text)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--resume", type=int, nargs="?", const=_LATEST, metavar="N", help="carry on a conversation (default: the last)")
    add("--list", action="store_true", help="list the saved conversations")
    add("--export", type=int, metavar="N", help="print a saved conversation")
    add_model_options(parser)
    add_method_options(parser)


def run(arguments: argparse.Namespace) -> int:
    conversation = open_translator(arguments).chat(arguments.export)
    if arguments.list or arguments.export:
        print(printable(conversation.saved.listing() if arguments.list else conversation.transcript().rstrip()))
        return 0
    if arguments.resume is not None:
        latest = [summary.number for summary in conversation.saved.summaries()[-1:]]
        conversation.switch(arguments.resume or next(iter(latest), None))
    if arguments.to:
        conversation.send(f"/to {arguments.to}")
    if not sys.stdin.isatty():
        lines = (line.decode(errors="surrogateescape") for line in sys.stdin.buffer)
        return UNFINISHED if _converse(conversation, lines, is_typed=False) else 0
    _greet(conversation)
    history = conversation.saved.recent_messages(_HISTORY)
    _converse(conversation, typed_messages([*COMMANDS, *_OWN_COMMANDS], history), is_typed=True)
    if conversation.number:
        print(f"Saved. To carry on: glossator chat {arguments.pack} --resume {conversation.number}")
    return 0


def _greet(conversation: Conversation) -> None:
    pack, (model, destination) = conversation.translator.pack, model_status(conversation.translator)
    privacy = f"Text is sent to {destination}." if destination else "Text stays on this machine."
    print(printable(f"{pack.language} and {pack.pivot}, with {model}. {privacy}"))
    print("Send a sentence or a question. /help lists the commands, and Ctrl-D leaves.\n")
    for turn in conversation.turns[-3:]:
        print(printable(f"> {turn.message}\n{turn}\n"))


def _converse(conversation: Conversation, messages: Iterable[str], is_typed: bool) -> int:
    """Reply to each message, and count those that failed."""
    failures = 0
    for message in filter(None, map(str.strip, messages)):
        if message.lower() in ("/quit", "/exit"):
            break
        try:
            _reply(conversation, message, is_typed)
        except (GlossatorError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise
            failures += 1
            print(printable(f"glossator: {error}"), file=sys.stderr)
        except KeyboardInterrupt:
            if not is_typed:
                raise
            print("\nCancelled.")
        print(flush=True)
    return failures


def _reply(conversation: Conversation, message: str, is_typed: bool) -> None:
    command, _, argument = message.partition(" ")
    if command == "/export":
        print(_export(conversation, argument.strip().strip('"')))
        return
    if is_typed:
        print("…", end="\r", flush=True)  # A sign of work, which the reply overwrites.
    turn = conversation.send(message, on_text=_show if is_typed else None)
    _show("\n".join(["" if is_typed else turn.text, *turn.details()]) + "\n")
    if turn.results and message.lower() in {*COMMANDS, *_OWN_COMMANDS, "exit"}:
        print(f"  Taken as a word to translate. The command is /{message.lower()}.")
    if command == "/help":
        print("\n".join(help_row(f"/{name} {usage}", summary) for name, (usage, summary) in _OWN_COMMANDS.items()))


def _show(text: str) -> None:
    print(printable(text), end="", flush=True)


def _export(conversation: Conversation, name: str) -> str:
    path = Path(name).expanduser()
    if not name or path.exists():
        raise GlossatorError("Give the name of a file that does not exist yet: /export FILE.")
    path.write_text(conversation.transcript(), encoding="utf-8")
    return f"Wrote {path}."
