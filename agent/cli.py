"""The command line's entry point: the only place that turns errors into exit statuses."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from glossator.commands import COMMANDS
from glossator.indexes.errors import GlossatorError, RunStoppedError

UNFINISHED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def command_parser(name: str) -> argparse.ArgumentParser:
    """The parser of one command. Its module's docstring gives the examples under the options."""
    module = import_module(f"glossator.commands.{name}")
    parser = argparse.ArgumentParser(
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
    parser = argparse.ArgumentParser(
        prog="glossator",
        usage="glossator COMMAND ...",
        description=f"Translate with a dictionary, sentences and a grammar book.\n\ncommands:\n{listing}",
        epilog="`glossator COMMAND --help` gives a command's options, with examples.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", metavar="COMMAND", choices=COMMANDS, help=argparse.SUPPRESS)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows would otherwise use a code page that lacks most of these letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    name = _main_parser().parse_args(words[:1] or ["--help"]).command
    try:
        arguments = command_parser(name).parse_intermixed_args(words[1:])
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
