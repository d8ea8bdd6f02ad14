"""The command line's entry point: the only place that turns errors into exit statuses."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import NoReturn

from glossator.commands import COMMANDS
from glossator.indexes.errors import GlossatorError, RunStoppedError

UNFINISHED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, as a dozen lines of usage would bury it."""
        self.exit(BAD_INPUT, f"{self.prog}: {message.rstrip('.')}. See `{self.prog} --help`.\n")


def command_parser(name: str) -> argparse.ArgumentParser:
    """The parser of one command. Its module's docstring gives the examples under the options."""
    module = import_module(f"glossator.commands.{name}")
    parser = _Parser(
        prog=f"glossator {name}",
        description=COMMANDS[name],
        epilog=(module.__doc__ or "").partition("\n\n")[2],
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
    return parser


def _main_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<11}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="glossator",
        usage="glossator COMMAND ...",
        description=f"Translate with a dictionary, sentences and a grammar book.\n\ncommands:\n{listing}",
        epilog="`glossator COMMAND --help` gives a command's options, with examples.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", nargs="?", default="help", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    return parser


def _parsed(words: list[str]) -> argparse.Namespace:
    parser = _main_parser()
    first = parser.parse_args(words[:1])
    if first.version:
        from importlib.metadata import version

        print("glossator", version("glossator"))
        parser.exit()
    if first.command == "help":
        return _parsed([*words[1:2], "--help"])
    if first.command not in COMMANDS:
        guess = "".join(f"; the closest is {close}" for close in get_close_matches(first.command, COMMANDS, 1))
        parser.error(f"there is no command {first.command!r}{guess}")
    parser = command_parser(first.command)
    arguments, extra = parser.parse_known_intermixed_args(words[1:])
    if extra:
        remedy = "Put a text or path with spaces in quotes, and repeat an option for each of its files"
        parser.error(f"did not expect {' '.join(extra)}. {'' if extra[0].startswith('-') else remedy}".strip())
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows would otherwise use a code page that lacks most of these letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = _parsed(words)
        return int(arguments.run(arguments))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except GlossatorError as error:
        print(f"glossator: {error}", file=sys.stderr)
        return UNFINISHED if isinstance(error, RunStoppedError) else BAD_INPUT
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        remedy = "Check the path, its permissions and the disk's free space."
        print(f"glossator: {place}{error.strerror or error}. {remedy}", file=sys.stderr)
    except KeyboardInterrupt:
        print("glossator: interrupted. Run the same command to carry on.", file=sys.stderr)
        return INTERRUPTED
    return BAD_INPUT
