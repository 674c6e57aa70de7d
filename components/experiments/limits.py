"""How much one visitor may ask of a shared server. The command line has no such limits."""

from netsec_core.errors import InputError
from netsec_core.experiments.cost import in_words, nominal_seconds, samples_of, size_of
from netsec_core.experiments.design import Point, Sweep
from netsec_core.experiments.pools import all_cores

__all__ = ["IN_WORDS", "MAX_POINTS", "MAX_SWEEPS", "START_SECONDS", "check_limits", "page_workers"]

MAX_POINTS = 400
MAX_SWEEPS = 30
START_SECONDS = 2  # of a job's process

_MAX_RUNS = 20_000
_MAX_NODES, _MAX_EDGES = 20_000, 100_000
_MAX_SECONDS = 3600  # on one core
_MAX_KEPT_BYTES = 100 * 10**6
_MAX_SAMPLES = 20_000  # of one run, which are all in memory at once
_MAX_THREADS = 8  # more would only queue for the interpreter's lock

IN_WORDS = (
    f"Here a sweep may have {MAX_POINTS} points, {_MAX_RUNS:,} runs, networks of {_MAX_NODES:,} nodes and "
    f"{_MAX_EDGES:,} links, {_MAX_SECONDS // 60} minutes of one core’s time and "
    f"{_MAX_KEPT_BYTES // 10**6} MB of kept data, and you can keep {MAX_SWEEPS} sweeps. "
    "The command line goes further."
)


def page_workers() -> int:
    return min(all_cores(), _MAX_THREADS)


def _kept_bytes(sweep: Sweep, point: Point) -> float:
    keep = sweep.protocol.keep
    series = 200 * samples_of(sweep, point) if "series" in keep else 0
    networks = 10_000 + 20 * sum(size_of(sweep, point)) if "networks" in keep else 0
    return series + networks + (2000 if "distributions" in keep else 0)


def check_limits(sweep: Sweep) -> None:
    points = sweep.points
    nodes, edges = map(max, zip(*(size_of(sweep, point) for point in points), strict=True))
    kept = sweep.replicates * sum(_kept_bytes(sweep, point) for point in points)
    for amount, limit, things in (
        (nodes, _MAX_NODES, "nodes in a network"),
        (edges, _MAX_EDGES, "links in a network"),
        (sweep.runs, _MAX_RUNS, "runs"),
        (max(samples_of(sweep, point) for point in points), _MAX_SAMPLES, "samples in a run"),
        (kept / 10**6, _MAX_KEPT_BYTES // 10**6, "MB of kept data"),
    ):
        if amount > limit:
            raise InputError(f"That makes {amount:,.0f} {things}, and this page allows {limit:,}.")
    seconds = sweep.replicates * sum(nominal_seconds(sweep, point) for point in points)
    if seconds > _MAX_SECONDS:
        raise InputError(
            f"That takes {in_words(seconds)} of one core’s time, "
            f"and this page allows {_MAX_SECONDS // 60} minutes."
        )
