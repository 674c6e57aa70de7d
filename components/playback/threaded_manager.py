"""Dash's background callbacks, on threads.

Dash's own manager forks a process for each job, which takes too much memory for a classroom, is not
there on every system, and now and then inherits a held lock and never starts.
"""

import itertools
import threading
from collections.abc import Callable
from typing import Any

from dash import DiskcacheManager

from ..frame_cache import FrameCache

__all__ = ["ThreadedManager", "when_cancelled"]


class _JobThread(threading.Thread):
    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__(target=work, daemon=True)
        self.cancelled = False
        self.on_cancel: Callable[[], None] = lambda: None


def when_cancelled(action: Callable[[], None]) -> None:
    """A thread cannot be killed, so a background callback says here how to ask it to stop."""
    thread = threading.current_thread()
    if isinstance(thread, _JobThread):
        thread.on_cancel = action
        if thread.cancelled:
            action()


class ThreadedManager(DiskcacheManager):
    def __init__(self, cache: FrameCache) -> None:
        cache.use(super().__init__)
        self.handle = cache
        self._threads: dict[int, _JobThread] = {}
        self._numbers = itertools.count(1)

    def get_or_create_signing_secret(self, generate: Callable[[], bytes]) -> bytes:
        """Jobs end with the process, and so may the secret that signs their handles."""
        return generate()

    def call_job_fn(self, key: str, job_fn: Callable[..., None], args: Any, context: Any) -> int:
        number = next(self._numbers)

        def work() -> None:
            try:
                job_fn(key, self._make_progress_key(key), args, context, expire=60)  # type: ignore[no-untyped-call]
            except OSError, RuntimeError:
                pass  # The job has told its viewer that the cache cannot be written, or the server is ending.
            finally:
                del self._threads[number]

        self._threads[number] = thread = _JobThread(work)
        thread.start()
        return number

    def job_running(self, job: Any) -> bool:
        return int(job) in self._threads

    def terminate_job(self, job: Any) -> None:
        if job is not None and (thread := self._threads.get(int(job))):
            thread.cancelled = True
            thread.on_cancel()

    def terminate_unhealthy_job(self, job: Any) -> bool:
        return False
