"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, Self

import loky

from ..errors import InputError, ParameterError
from .cost import machine_pace
from .workers import Threads, serve

__all__ = ["Pool", "Progress", "all_cores", "open_pool", "thread_pool"]


Progress = Callable[[int, int], None]
"""Is told the amount done and the total, at least twice a second. To cancel, raise from it."""

MAX_WORKERS = 1024

# A process takes about this long to start, so less work is done without one.
_START_SECONDS = 1.0


class Pool(ABC):
    """Runs jobs, which are picklable functions of no arguments. Leaving its `with` ends them."""

    size: int  # jobs at a time

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _room(self, busy: list[Executor], seconds: float) -> Executor | None:
        """Who can take a job now, given who has the running ones and how long the work is."""

    @abstractmethod
    def _plain_errors(self) -> AbstractContextManager[None]:
        """Turns the loss of workers into an InputError."""

    def unordered[Result](
        self, jobs: Iterable[Callable[[], Result]], seconds: float = 0
    ) -> Iterator[list[Result]]:
        """Yield results as they arrive, and an empty list when none has for a moment.

        Jobs are drawn as room comes free. `seconds` is the work expected on one core.
        """
        waiting, began = iter(jobs), time.monotonic()
        running: dict[Future[Result], Executor] = {}
        finished: list[Result] = []
        job = next(waiting, None)
        while True:
            known = max(seconds, time.monotonic() - began)
            with self._plain_errors():
                while job and (executor := self._room(list(running.values()), known)):
                    running[executor.submit(job)] = executor
                    job = next(waiting, None)
            # Only now, so that no worker idles while the caller stores results.
            yield finished
            if not running:
                return
            finished = []
            for future in wait(running, 0.25, FIRST_COMPLETED).done:
                del running[future]
                with self._plain_errors():
                    finished.append(future.result())

    def map[Item, Result](
        self, function: Callable[[Item], Result], items: Sequence[Item], progress: Progress | None = None
    ) -> list[Result]:
        """`[function(item) for item in items]`. An item should be worth ten milliseconds or more.

        >>> with open_pool() as pool:
        ...     pool.map(abs, [-1, -2, 3])
        [1, 2, 3]
        """
        results: dict[int, Result] = {}
        jobs = (partial(_numbered, number, function, item) for number, item in enumerate(items))
        for finished in self.unordered(jobs):
            results.update(finished)
            if progress:
                progress(len(results), len(items))
        return [results[number] for number in range(len(items))]


def _numbered[Item, Result](
    number: int, function: Callable[[Item], Result], item: Item
) -> tuple[int, Result]:
    return number, function(item)


class _LocalPool(Pool):
    """One worker is a thread of this process, so work begins at once while the others start.

    They are loky's processes, which need no `__main__` guard and do not fork.
    """

    def __init__(self, size: int, threads: int = 1) -> None:
        self.size, self._threads = size, threads
        self._here = Threads()
        self._processes: Any = None
        self._starts: list[Future[None]] = []

    def _room(self, busy: list[Executor], seconds: float) -> Executor | None:
        if busy.count(self._here) < self._threads:
            return self._here
        if self._processes is None and self.size > self._threads and seconds > _START_SECONDS:
            self._processes = loky.ProcessPoolExecutor(
                self.size - self._threads,
                initializer=serve,
                initargs=(os.getpid(),),
                env={"OPENBLAS_NUM_THREADS": "1"},
            )
            self._starts = [self._processes.submit(_warm_up) for _ in range(self.size - self._threads)]
        started = sum(start.done() for start in self._starts)
        return self._processes if busy.count(self._processes) < started else None

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor:
            raise InputError("A worker was killed, perhaps for lack of memory. Try fewer workers.") from None

    def close(self) -> None:
        self._here.shutdown()
        if self._processes:
            self._processes.shutdown(kill_workers=True)


def _warm_up() -> None:
    """Load the kernels, so that no job waits in a process that is still starting."""
    machine_pace()


def all_cores() -> int:
    """Those that this process may use, in a container or a batch job too."""
    return int(loky.cpu_count())


def thread_pool(threads: int) -> Pool:
    """Takes no more memory than one worker, but only the kernels run side by side."""
    return _LocalPool(threads, threads)


def open_pool(workers: int | None = None, scheduler: str | None = None) -> Pool:
    """So many workers here, by default one a core, or those of the Dask scheduler at an address."""
    if scheduler is not None:
        if workers is not None:
            raise ParameterError({"workers": "The cluster has its own; leave this out."})
        from .cluster import ClusterPool

        return ClusterPool(scheduler)
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MAX_WORKERS):
        raise ParameterError({"workers": f"Must be a whole number from 1 to {MAX_WORKERS:,}."})
    return _LocalPool(workers or all_cores())
