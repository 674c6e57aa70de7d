"""Taking a run to its end while telling how far it is."""

from collections.abc import Callable, Iterator

from ..models.base import Sample
from ..runs.run import Run

__all__ = ["Progress", "no_progress", "play"]

Progress = Callable[[int, int], None]
"""Called with the amount done and the total. It may raise, to cancel."""

_REPORTS = 100


def no_progress(done: int, total: int) -> None:
    pass


def play(run: Run, progress: Progress, *, close: bool = True) -> Iterator[Sample]:
    """The samples of `run.replay()`, with reports also where samples lie far apart."""
    for part in range(_REPORTS + 1):
        for sample in run.advance_to(run.steps * part // _REPORTS):
            yield sample
            progress(run.step, run.steps)
        progress(run.step, run.steps)
    if close:
        yield from run.close()
