"""Runs calls one at a time on the main thread, where a signal can cancel them.

There they also find what libraries keep for each thread, such as OpenMP's workers, as they left it.
"""

import signal
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue

CANCEL = signal.SIGINT


@dataclass
class Call:
    work: Callable[[], bytes]
    outcome: SimpleQueue[bytes | BaseException] = field(default_factory=SimpleQueue)
    cancelled: bool = False


class MainThread:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[Call | None] = SimpleQueue()
        self._running: Call | None = None

    def submit(self, call: Call | None) -> None:
        """Queues a call. None ends the loop."""
        self._waiting.put(call)

    def cancel(self, call: Call) -> None:
        """Does nothing to a call that has finished."""
        call.cancelled = True
        if self._running is call:
            signal.pthread_kill(threading.main_thread().ident or 0, CANCEL)

    def loop(self) -> None:
        signal.signal(CANCEL, self._interrupt)
        while call := self._waiting.get():
            try:
                call.outcome.put(self._run(call))
            except BaseException as error:  # noqa: BLE001 - The runner hears of it.
                call.outcome.put(error)

    def _run(self, call: Call) -> bytes:
        try:
            self._running = call
            self._interrupt()
            return call.work()
        finally:
            self._running = None

    def _interrupt(self, *_: object) -> None:
        if self._running and self._running.cancelled:
            self._running = None
            raise KeyboardInterrupt
