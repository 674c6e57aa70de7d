"""Fair turns at the processor for all live views.

Work comes in slices, which queue in one of three lanes by how long the stream's slices take. So a huge
run holds up only other huge runs, and only three threads compete with the browsers' pulls.
"""

import bisect
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

__all__ = ["Turns"]

_LANE_LIMITS = 0.06, 0.6  # seconds a slice
_LANES = [ThreadPoolExecutor(1, f"lane-{lane}") for lane in range(len(_LANE_LIMITS) + 1)]


class Turns:
    """One stream's place in the lanes."""

    def __init__(self, usual_seconds: float, first_seconds: float) -> None:
        self._least, self._expected = usual_seconds, usual_seconds + first_seconds

    def take[T](self, work: Callable[[], T]) -> T:
        def timed() -> T:
            began = time.thread_time()
            result = work()
            self._expected = max(self._least, 0.7 * self._expected, time.thread_time() - began)
            return result

        return _LANES[bisect.bisect(_LANE_LIMITS, self._expected)].submit(timed).result()
