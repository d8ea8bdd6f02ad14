"""Do slow jobs side by side, and give their results in order."""

import contextvars
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from contextlib import suppress
from typing import Generic, TypeVar

from glossator.indexes.errors import RunStoppedError

Job = TypeVar("Job")
Done = TypeVar("Done")

# Enough finished work may wait behind one slow request that the other workers are not left idle.
_AHEAD = 16
# How long replies that are already paid for get to arrive and be stored: after Ctrl-C, and after a run stops itself.
_GRACE_SECONDS = 3
_PAID_REPLY_SECONDS = 120


class _Workers(Generic[Job, Done]):
    """Daemon threads, since those of an executor would keep the process alive for a request that hangs."""

    def __init__(self, work: Callable[[Job], Done], most: int) -> None:
        self._work, self._most = work, most
        self._waiting: queue.Queue[tuple[Job, Future[Done]] | None] = queue.Queue()
        self._threads: list[threading.Thread] = []
        self.failed: Future[Done] = Future()
        self._stopped = threading.Event()

    def submit(self, job: Job) -> Future[Done]:
        future: Future[Done] = Future()
        self._waiting.put((job, future))
        if len(self._threads) < self._most:
            self._threads.append(
                threading.Thread(target=contextvars.copy_context().run, args=[self._serve], daemon=True)
            )
            self._threads[-1].start()
        return future

    def stop(self, patience: float) -> None:
        self._stopped.set()
        deadline = time.monotonic() + patience
        for _ in self._threads:
            self._waiting.put(None)
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def _serve(self) -> None:
        while (item := self._waiting.get()) and not self._stopped.is_set():
            job, future = item
            try:
                future.set_result(self._work(job))
            except BaseException as error:
                self._stopped.set()
                with suppress(InvalidStateError):
                    self.failed.set_exception(error)


def in_order(work: Callable[[Job], Done], jobs: Iterable[Job], concurrency: int) -> Iterator[Done]:
    """`jobs` is read only a bounded way ahead. After an error no job starts, and those under way may finish."""
    workers = _Workers(work, concurrency)
    pending: deque[Future[Done]] = deque()

    def oldest() -> Done:
        # Windows delivers Ctrl-C only between waits.
        while not wait([pending[0], workers.failed], 0.5, FIRST_COMPLETED).done:
            pass
        return pending.popleft().result() if pending[0].done() else workers.failed.result()

    patience = _GRACE_SECONDS
    try:
        for job in jobs:
            pending.append(workers.submit(job))
            while pending and (pending[0].done() or workers.failed.done() or len(pending) > _AHEAD * concurrency):
                yield oldest()
        while pending:
            yield oldest()
    except RunStoppedError:
        patience = _PAID_REPLY_SECONDS
        raise
    finally:
        workers.stop(patience)
