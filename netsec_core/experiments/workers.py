"""What goes on inside a worker. Nothing heavy is imported, so that a new process gets here at once."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextvars import ContextVar
from typing import Any

import psutil

__all__ = ["Threads", "belong_to", "give_way", "serve", "stop_if_cancelled"]

_CANCELLED: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


def stop_if_cancelled() -> None:
    """A thread cannot be killed, so long jobs call this now and then."""
    cancelled = _CANCELLED.get()
    if cancelled is not None and cancelled.is_set():
        raise CancelledError


class Threads(Executor):
    """A thread for each job. Unlike ThreadPoolExecutor's, one in a long kernel does not hold up Ctrl-C."""

    def __init__(self) -> None:
        self._cancelled = threading.Event()

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def work() -> None:
            _CANCELLED.set(self._cancelled)
            try:
                future.set_result(job(*arguments, **named))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = True) -> None:
        self._cancelled.set()


def give_way() -> None:
    """From now on this process gets only the processor time that no other wants."""
    with contextlib.suppress(psutil.AccessDenied):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            psutil.Process().nice(19)
    if sys.platform == "linux":
        # Without this, Linux takes the process's core for busy, and puts two live views on the other.
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def serve(owner: int) -> None:
    """Make this process a worker of low priority."""
    give_way()
    belong_to(owner)


def belong_to(owner: int) -> None:
    """This process leaves Ctrl-C to its owner, and ends however the owner does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(owner,), daemon=True).start()


def _end_with(owner: int) -> None:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(owner)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    os._exit(1)
