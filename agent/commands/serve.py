"""The `serve` command.

examples:
  glossator serve demo
  glossator serve demo --port 0 --model openai:gpt-4o-mini
"""

import argparse
import logging
import socket
import sys

from waitress.server import create_server

from glossator.commands.options import add_method_options, add_model_options, add_pack, open_translator
from glossator.indexes.errors import GlossatorError
from glossator.page import create_app

_LOOPBACK = "127.0.0.1"
_THREADS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack(parser)
    parser.add_argument("--port", type=int, default=8765, metavar="N", help="0 takes a free one (default: 8765)")
    add_model_options(parser)
    add_method_options(parser)


def run(arguments: argparse.Namespace) -> int:
    app = create_app(open_translator(arguments))
    try:
        listener = socket.create_server((_LOOPBACK, arguments.port))
    except (OSError, OverflowError):
        raise GlossatorError(f"Port {arguments.port} is taken or not allowed. Give another --port, or 0.") from None
    # Waitress warns whenever a request has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(app, sockets=[listener], threads=_THREADS, channel_request_lookahead=1)
    print(f"http://{_LOOPBACK}:{listener.getsockname()[1]}/", flush=True)
    print("Open that address in a browser. Leave this window open; Ctrl-C stops the page.", file=sys.stderr)
    server.run()
    return 0
