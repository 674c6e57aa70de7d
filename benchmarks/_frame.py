"""What every benchmark shares: a row of the table, and timing beside a peer."""

import gc
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from typing import Any, NamedTuple

__all__ = ["SEEDS", "Race", "Row", "compare", "require", "timed"]

SEEDS = (1, 2, 3)

# Windows counts processor time only in ticks of 16 ms.
_clock = time.perf_counter if os.name == "nt" else time.process_time


@dataclass(frozen=True)
class Row:
    """With a peer, `target` is the least ratio to it. Without, it is the worst value allowed."""

    work: str
    ours: float
    unit: str = "s"
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None
    more_is_better: bool = False

    @property
    def ratio(self) -> float | None:
        """How many times better than the peer."""
        if self.peer is None:
            return None
        return self.ours / self.peer if self.more_is_better else self.peer / self.ours

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        if self.ratio is not None:
            return self.ratio >= self.target
        return self.ours >= self.target if self.more_is_better else self.ours <= self.target


class Race(NamedTuple):
    """One input, made ready for both sides."""

    ours: Callable[[], Any]
    peer: Callable[[], Any]
    agree: Callable[[Any, Any], bool]  # given our answer and the peer's


def require(condition: bool, fault: str) -> None:
    """A wrong answer ends the run: its time means nothing."""
    if not condition:
        raise SystemExit(f"Wrong answer: {fault}")


def timed[Answer](work: Callable[[], Answer], repeats: int = 5, budget: float = 1.0) -> tuple[float, Answer]:
    """The least processor time of several calls, in seconds, and the answer.

    Calls stop early once they have used the budget. Compile kernels beforehand.
    """
    times: list[float] = []
    gc.collect()
    while len(times) < repeats and sum(times) < budget:
        start = _clock()
        answer = work()
        times.append(_clock() - start)
    return min(times), answer


def compare(work: str, peer_name: str, target: float, races: Iterable[Race], per: int = 1) -> Row:
    """Median times over the races, each divided by `per`, after checking that the answers agree."""
    our_times, peer_times = [], []
    for race in races:
        race.ours()  # loads the kernels
        # The sides take turns, so that a busy spell of the machine slows both.
        turns: list[tuple[float, float]] = []
        while len(turns) < 5 and sum(map(sum, turns)) < 1:
            our_time, our_answer = timed(race.ours, budget=0.1)
            peer_time, peer_answer = timed(race.peer, budget=0.1)
            turns.append((our_time, peer_time))
        our_time, peer_time = map(min, zip(*turns, strict=True))
        require(race.agree(our_answer, peer_answer), f"{work} differs from {peer_name}")
        our_times.append(our_time / per)
        peer_times.append(peer_time / per)
    return Row(work, median(our_times), peer_name=peer_name, peer=median(peer_times), target=target)
