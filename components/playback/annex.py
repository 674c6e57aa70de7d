"""A second process for a full room, as one interpreter can make frames on only one core.

It takes two thirds of the small runs. If it loses a run, the stream ends, and the player orders the rest
as after any other gap.
"""

import gc
import itertools
import os
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal

from netsec_core.experiments.workers import belong_to
from netsec_core.warm_up import load_solvers, warm_up

from ..addresses import Address
from ..frame_cache import FrameCache
from .chunks import Request, chunks

__all__ = ["ALONE_UP_TO", "in_annex", "open_annex", "place_for"]

Place = Literal["here", "annex"]

ALONE_UP_TO = 10
"""So many small runs at once never need the annex."""

_STARTS_AT = 4

_running: Counter[Place] = Counter()
_lock = threading.Lock()
_numbers = itertools.count()


def open_annex() -> None:
    """Starting takes some seconds, which are best spent before the crowd comes."""
    _ask(_get_ready)


@contextmanager
def place_for(is_small: bool) -> Iterator[Place]:
    """Where a run should be made. Large ones stay here, in lanes of their own."""
    with _lock:
        crowded = _running["here"] >= max(ALONE_UP_TO, _running["annex"] / 2)
        place: Place = "annex" if is_small and crowded else "here"
        _running[place] += is_small
        filling = is_small and _running["here"] == _STARTS_AT
    try:
        if filling:
            open_annex()
        yield place
    finally:
        with _lock:
            _running[place] -= is_small


def in_annex(cache_folder: Path, address: Address, order: Request) -> Generator[bytes]:
    """As `chunks`."""
    number = next(_numbers)
    try:
        with suppress(BrokenExecutor):
            _ask(_begin, number, cache_folder, address, order).result()
            yield from iter(lambda: _ask(_next_slice, number).result(), None)
    finally:
        _ask(_forget, number)


def _ask(function: Callable[..., Any], *arguments: Any) -> Future[Any]:
    with _lock:
        try:
            return _annex().submit(function, *arguments)
        except BrokenExecutor:
            _annex.cache_clear()
            return _annex().submit(function, *arguments)


@cache
def _annex() -> Executor:
    import loky

    annex: Executor = loky.ProcessPoolExecutor(1, initializer=belong_to, initargs=(os.getpid(),))
    return annex


# The rest runs in the annex.

_runs: dict[int, Iterator[bytes]] = {}
_cache_in = cache(FrameCache)


def _get_ready() -> None:
    warm_up()
    load_solvers()
    gc.freeze()


def _begin(number: int, cache_folder: Path, address: Address, order: Request) -> None:
    _runs[number] = chunks(_cache_in(cache_folder), address, order)


def _next_slice(number: int) -> bytes | None:
    return next(_runs[number], None) if number in _runs else None


def _forget(number: int) -> None:
    _runs.pop(number, None)
