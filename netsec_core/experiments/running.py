"""Doing the runs that sweeps still lack, in batches, on a pool of workers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from .. import __version__
from ..errors import InputError
from ..runs.recipe import Recipe
from .cost import nominal_seconds
from .design import Sweep
from .observing import observe
from .pools import Pool, Progress
from .recording import Protocol
from .results import Finished, Results

__all__ = ["complete", "run_sweeps"]

# Long enough to hide the cost of handing a batch over, and short enough to lose little to a kill.
_BATCH_SECONDS = 0.1

Batch = Callable[[], tuple[int, list[Finished]]]


def run_sweeps(sweeps: Sequence[Sweep], pool: Pool, progress: Progress | None = None) -> list[Results]:
    """Run sweeps in memory, sharing the workers. For points that form no grid, give each a sweep.

    >>> from netsec_core.experiments.pools import open_pool
    >>> sweeps = [
    ...     Sweep.parse("seceder", {"nodes": [50, 100]}, replicates=4, null=2, seed=1),
    ...     Sweep.parse("splitting", {"nodes": 200}, replicates=4, keep="distributions", seed=1),
    ... ]
    >>> with open_pool() as pool:
    ...     seceder, splitting = run_sweeps(sweeps, pool)
    >>> len(seceder.summary()["null_modularity_mean"]), len(seceder.replicates()["l_intra"])
    (2, 8)
    >>> list(splitting.outcomes(point=0)[3].tables["sizes"])  # without the hub's fragment
    ['size', 'count']
    """
    results = [Results(sweep) for sweep in sweeps]
    complete(results, pool, progress)
    return results


def complete(results: Sequence[Results], pool: Pool, progress: Progress | None = None) -> None:
    """Do the missing runs, and store each batch as it arrives."""
    missing = [one.missing() for one in results]
    costs = [[nominal_seconds(one.sweep, point) for point in one.sweep.points] for one in results]
    seconds = sum(cost[point] for cost, runs in zip(costs, missing, strict=True) for point, _ in runs)
    total = sum(one.sweep.runs for one in results)
    done = total - sum(map(len, missing))
    batches = (
        batch
        for number, one in enumerate(results)
        for batch in _batches(number, one.sweep, missing[number], costs[number])
    )
    for arrived in pool.unordered(batches, seconds):
        for number, runs in arrived:
            results[number].add(runs)
            done += len(runs)
        if progress:
            progress(done, total)


def _batches(number: int, sweep: Sweep, runs: list[tuple[int, int]], costs: list[float]) -> Iterator[Batch]:
    first, seconds = 0, 0.0
    for last, (point, _) in enumerate(runs, 1):
        seconds += costs[point]
        if seconds >= _BATCH_SECONDS or last == len(runs):
            # A network caches what is worked out from it, so one thread must not pickle what another uses.
            own = replace(sweep, network=sweep.network and replace(sweep.network))
            recipes = {run: own.recipe(*run) for run in runs[first:last]}
            yield partial(_run_batch, __version__, number, recipes, sweep.protocol)
            first, seconds = last, 0.0


def _run_batch(
    version: str, number: int, recipes: dict[tuple[int, int], Recipe], protocol: Protocol
) -> tuple[int, list[Finished]]:
    if version != __version__:
        raise InputError(
            f"A worker has netsec {__version__}, and this is {version}. Install the same on all."
        )
    return number, [Finished(*run, observe(recipe, protocol)) for run, recipe in recipes.items()]
