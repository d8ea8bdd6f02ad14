"""Send the events of a slow job as lines of JSON, and stop the job when the reader goes."""

import queue
import threading
from collections.abc import Callable, Iterator
from typing import Any

import orjson
from flask import Response

from glossator.indexes.errors import GlossatorError

Emit = Callable[[dict[str, Any]], None]
_HEARTBEAT_SECONDS = 0.25


class _ReaderGoneError(Exception):
    pass


def streamed(job: Callable[[Emit], None]) -> Response:
    """The last event is `done` or `error`, so a reader can tell a whole stream from one that was cut."""
    events: queue.Queue[dict[str, Any] | None] = queue.Queue()
    gone = threading.Event()

    def emit(event: dict[str, Any]) -> None:
        if gone.is_set():
            raise _ReaderGoneError
        events.put(event)

    def work() -> None:
        try:
            job(emit)
            events.put({"done": True})
        except GlossatorError as error:
            events.put({"error": str(error)})
        except _ReaderGoneError:
            pass
        finally:
            events.put(None)

    def lines() -> Iterator[bytes]:
        threading.Thread(target=work, daemon=True).start()
        try:
            yield from _with_heartbeat(events)
        finally:
            gone.set()

    return Response(lines(), mimetype="application/x-ndjson")


def _with_heartbeat(events: queue.Queue[dict[str, Any] | None]) -> Iterator[bytes]:
    """A server learns that a reader has gone only by writing to it."""
    while True:
        try:
            event = events.get(timeout=_HEARTBEAT_SECONDS)
        except queue.Empty:
            yield b"\n"
            continue
        if event is None:
            return
        yield orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE)
