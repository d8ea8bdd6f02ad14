"""Reading messages from a terminal, and making replies safe to show on one."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def typed_messages(commands: Iterable[str], history: list[str]) -> Iterator[str]:
    """Each message until Ctrl-D. Ctrl-C drops the line being typed, and a paste of several lines is one message."""
    completer = WordCompleter([f"/{name}" for name in commands], sentence=True)
    session = PromptSession[str](
        "> ", history=InMemoryHistory(history), completer=completer, complete_while_typing=False
    )
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def printable(text: str) -> str:
    """An escape sequence in a model's reply or a pack's file must not reach the terminal."""
    return _CONTROL.sub("", text)
