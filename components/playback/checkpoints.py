"""Short cuts to any step of a run that somebody has watched before."""

import bisect
import hashlib
from dataclasses import replace
from typing import Any

from netsec_core import __version__
from netsec_core.figures.views import View

from ..addresses import Address, size_of
from ..frame_cache import FrameCache

__all__ = ["Checkpoints"]

# A checkpoint every so many samples: at most a twentieth of a second's work lies between two.
_MOST_SAMPLES, _SIZE_TIMES_SAMPLES = 100, 48_000


class Checkpoints:
    """A checkpoint is filed under the recipe as far as its step, so forks share their past."""

    def __init__(self, cache: FrameCache, address: Address, view: View[Any]) -> None:
        self._cache, self._address, self._view = cache, address, view
        samples = min(max(_SIZE_TIMES_SAMPLES // size_of(view.run.recipe), 1), _MOST_SAMPLES)
        self._spacing = view.run.every * samples

    def _key(self, step: int) -> str:
        past = replace(
            self._address, recipe=self._view.run.recipe.until(step), step=step, speed=None, versus={}
        )
        return hashlib.sha256(f"{__version__} {past.query()}".encode()).hexdigest()

    def next_after(self, step: int) -> int:
        return (step // self._spacing + 1) * self._spacing

    def save_if_due(self) -> None:
        step = self._view.run.step
        if step % self._spacing == 0 and step and not self._cache.has(self._key(step)):
            self._cache.write(self._key(step), self._view.checkpoint())

    def restore_before(self, step: int) -> None:
        """Take a view at its start to a late checkpoint before the step, if there is one."""
        steps = range(self._spacing, step, self._spacing)
        if not steps:
            return
        # Checkpoints are written in order, so those in the cache are nearly always the first ones.
        count = len(steps)
        if not self._cache.has(self._key(steps[-1])):
            count = bisect.bisect(steps, False, key=lambda at: not self._cache.has(self._key(at)))
        for at in reversed(steps[max(count - 3, 0) : count]):
            if checkpoint := self._cache.read(self._key(at)):
                self._view.restore(checkpoint)
                return
