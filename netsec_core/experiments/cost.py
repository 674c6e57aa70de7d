"""How long runs will take, roughly: enough to size batches and to warn before a long wait.

The constants are seconds, fitted to timings over sizes and densities. `machine_pace` carries them over to
the machine at hand.
"""

import math
import time
from collections.abc import Iterable
from functools import cache

from ..runs.recipe import Recipe
from .design import Point, Sweep
from .observing import observe

__all__ = ["in_words", "machine_pace", "nominal_seconds", "samples_of", "seconds_left", "size_of"]


def size_of(sweep: Sweep, point: Point) -> tuple[int, int]:
    """Its nodes and links."""
    size = Recipe(sweep.model, point.parameters, sweep.seed, sweep.network).size
    return size or (point.parameters["nodes"], 0)


def samples_of(sweep: Sweep, point: Point) -> float:
    """About how many samples a run takes on its way."""
    if "series" not in sweep.protocol.keep and "tracking" not in sweep.protocol.measures:
        return 0
    nodes, edges = size_of(sweep, point)
    if sweep.model == "splitting":
        return edges / (sweep.every or max(1, edges / 100)) + 2 * math.sqrt(nodes)
    usual = nodes if sweep.model == "traits" else max(1, nodes / 100)
    return 1 + (point.steps or 0) / (sweep.every or usual)


def nominal_seconds(sweep: Sweep, point: Point) -> float:
    """Of one run on one core."""
    (nodes, edges), protocol = size_of(sweep, point), sweep.protocol
    size, steps, samples = nodes + edges, point.steps or 0, samples_of(sweep, point)
    writing = 1e-6 * size if "networks" in protocol.keep else 0
    if sweep.model == "splitting":
        splitting = 1.5e-4 + 1.5e-8 * math.pow(edges + 1, 1.45)
        return writing + (1 + protocol.null) * splitting + samples * (3e-5 + 2e-8 * size)
    if sweep.model != "seceder":
        return writing + 2e-4 + 3.4e-8 * steps + (1 + samples) * (1.6e-5 + 2e-8 * nodes)
    measuring = 6e-5 + 1.3e-7 * math.pow(size, 1.1)
    distances = 3e-5 + 1.3e-10 * nodes * size if "distances" in protocol.measures else 0
    searching = 6.5e-10 * size * math.pow(point.parameters["candidates"] / 3, 0.7)
    moving = 1e-6 + 4e-9 * math.pow(edges / nodes, 1.9)
    return (
        writing
        + steps * (moving + searching)
        + (2 + protocol.null) * (measuring + distances)
        + samples * (2.5e-4 + measuring)
    )


@cache
def machine_pace() -> float:
    """The time that a small run takes here, over its nominal time."""
    sweep, times = Sweep.parse("seceder", {"nodes": 200}, seed=0), []
    for replicate in range(4):
        began = time.perf_counter()
        observe(sweep.recipe(0, replicate), sweep.protocol)
        times.append(time.perf_counter() - began)
    return min(times) / nominal_seconds(sweep, sweep.points[0])


def seconds_left(sweep: Sweep, workers: int, finished: Iterable[tuple[int, int]] = ()) -> float:
    """On so many workers like this machine's cores, given the (point, replicate) of finished runs."""
    left = [sweep.replicates] * len(sweep.points)
    for point, _ in finished:
        left[point] -= 1
    runs = [(nominal_seconds(sweep, point), count) for point, count in zip(sweep.points, left, strict=True)]
    longest = max((seconds for seconds, count in runs if count), default=0)
    return machine_pace() * max(longest, sum(seconds * count for seconds, count in runs) / workers)


def in_words(seconds: float) -> str:
    """
    >>> in_words(0.2), in_words(47), in_words(1000)
    ('about a second', 'about 45 seconds', 'about 15 minutes')
    """
    for unit, length in (
        ("years", 31_557_600),
        ("days", 86_400),
        ("hours", 3600),
        ("minutes", 60),
        ("seconds", 1),
    ):
        if (count := seconds / length) >= 1.5:
            return f"about {round(count) if count < 15 else 5 * round(count / 5):,} {unit}"
    return "about a second"
