"""Running ensembles on the sweeps' engine, each only once, and handing them to the figures."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...graph.arrays import Floats, Integers
from ...graph.network import Network
from ...models.base import Table
from ...runs.recipe import Recipe
from ..cost import nominal_seconds
from ..design import Sweep
from ..observing import Outcome
from ..pools import Pool, Progress
from ..results import Finished, Results
from ..running import complete
from .estimates import Estimate, mean

__all__ = ["Effort", "Ensemble", "Lab", "Runs", "Series"]

_PROGRESS_STEPS = 100


@dataclass(frozen=True)
class Effort:
    """How many runs each point gets."""

    name: str
    by_size: Mapping[int, int]  # the seceder, by N; half the largest N must be there too
    runs: int  # the seceder, at any other point
    null: int  # samples of the null model for each run
    small_runs: int  # of figure 2's 50 nodes
    histories: int  # of figure 9
    networks: int  # splitting

    @property
    def summary(self) -> str:
        first, last = min(self.by_size), max(self.by_size)
        return (
            f"The seceder is sampled after 10N steps, in {self.by_size[first]:,} runs at N = {first:,} "
            f"down to {self.by_size[last]:,} at N = {last:,}, each with {self.null} samples of the null "
            "model, and in half as many with spare = nearby. "
            f"Splitting uses {self.networks:,} networks a case."
        )


@dataclass(frozen=True)
class Ensemble:
    model: str
    parameters: tuple[tuple[str, Any], ...]
    runs: int
    null: int = 0
    distances: bool = False
    observe: Callable[[Recipe], Outcome] | None = None  # for what a sweep does not measure

    def kept_nearby(self) -> Ensemble:
        """With `spare=nearby`. That is a side remark, and gets half the runs."""
        if self.model != "seceder":
            return self
        return replace(self, parameters=(*self.parameters, ("spare", "nearby")), runs=max(2, self.runs // 2))

    def sweep(self, seed: int) -> Sweep:
        return Sweep.parse(
            self.model,
            dict(self.parameters),
            replicates=self.runs,
            seed=seed,
            null=self.null,
            measures=["distances"] if self.distances else [],
            keep="distributions",
        )


Series = Callable[[Effort], Mapping[Any, Ensemble]]
"""The ensembles along one axis of a chart, by their place on it."""


@dataclass(frozen=True, eq=False)
class Runs:
    """An ensemble's runs. The nth has the same seed in every ensemble, so differences can be paired."""

    outcomes: list[Outcome]
    table: Table  # a row a run: parameters, seed and measures

    def __getitem__(self, measure: str) -> Floats:
        return np.array(self.table[measure], np.float64)

    def _distribution(self, table: str, column: str) -> list[Integers]:
        kept = (outcome.tables[table] for outcome in self.outcomes)
        return [np.repeat(np.array(one[column], np.int64), one["count"]) for one in kept]

    @property
    def degrees(self) -> list[Integers]:
        return self._distribution("degrees", "degree")

    @cached_property
    def other_fragments(self) -> list[Integers]:
        """The sizes of all but the hub's."""
        return self._distribution("sizes", "size")


@dataclass(frozen=True, eq=False)
class Lab:
    effort: Effort
    seed: int
    blogs: Network | None = None
    is_nearby: bool = False
    _done: dict[Ensemble, Runs] = field(default_factory=dict)

    @property
    def nearby(self) -> Lab:
        """The same, with the seceder's spare links kept nearby."""
        return replace(self, is_nearby=True)

    def _ensembles(self, series: Series) -> dict[Any, Ensemble]:
        return {
            place: one.kept_nearby() if self.is_nearby else one for place, one in series(self.effort).items()
        }

    def __getitem__(self, series: Series) -> dict[Any, Runs]:
        return {place: self._done[ensemble] for place, ensemble in self._ensembles(series).items()}

    def means(self, series: Series, measure: str) -> dict[Any, Estimate]:
        return {place: mean(runs[measure]) for place, runs in self[series].items()}

    def has_run(self, wanted: Iterable[Series]) -> bool:
        return all(ensemble in self._done for ensemble in self._under_both_rules(wanted))

    def table(self, series: Series) -> Table:
        """Every run of a series, under both rules for spare links where they differ."""
        ensembles = dict.fromkeys(self._under_both_rules([series]))
        tables = [self._done[ensemble].table for ensemble in ensembles]
        return {name: [cell for table in tables for cell in table[name]] for name in tables[0]}

    def _under_both_rules(self, wanted: Iterable[Series]) -> list[Ensemble]:
        return [
            one for series in wanted for lab in (self, self.nearby) for one in lab._ensembles(series).values()
        ]

    def run(self, wanted: Iterable[Series], pool: Pool, progress: Progress | None = None) -> None:
        """Progress is in hundredths of the work, as runs differ a thousandfold in cost."""
        missing = dict.fromkeys(one for one in self._under_both_rules(wanted) if one not in self._done)
        with ExitStack() as stack:
            results = {
                one: stack.enter_context(Results(one.sweep(self.seed)))
                for one in sorted(missing, key=lambda one: one.observe is not None)
            }
            _complete(results, pool, progress or (lambda done, total: None))
            for ensemble, finished in results.items():
                table = {name: column for name, column in finished.replicates().items() if name != "point"}
                self._done[ensemble] = Runs(list(finished.outcomes(0).values()), table)


def _complete(results: Mapping[Ensemble, Results], pool: Pool, progress: Progress) -> None:
    """Those with an observer of their own come last in `results`, and are done last."""
    costs = np.repeat(
        [_seconds(one, results[one].sweep) for one in results], np.array([one.runs for one in results], int)
    )
    share_done = np.cumsum([0, *costs]) / (costs.sum() or 1)
    own = [(one, replicate) for one in results if one.observe for replicate in range(one.runs)]

    def report(runs_left: int) -> None:
        progress(int(_PROGRESS_STEPS * share_done[len(costs) - runs_left]), _PROGRESS_STEPS)

    sweeps = [results[one] for one in results if one.observe is None]
    complete(sweeps, pool, lambda done, total: report(total - done + len(own)))
    jobs = [(one, results[one].sweep.recipe(0, replicate)) for one, replicate in own]
    outcomes = pool.map(_observe, jobs, lambda done, total: report(total - done))
    for (one, replicate), outcome in zip(own, outcomes, strict=True):
        results[one].add([Finished(0, replicate, outcome)])
    progress(_PROGRESS_STEPS, _PROGRESS_STEPS)


def _seconds(ensemble: Ensemble, sweep: Sweep) -> float:
    """An observer of its own takes the communities at every step."""
    point = sweep.points[0]
    return nominal_seconds(sweep, point) + (5e-4 * (point.steps or 0) if ensemble.observe else 0)


def _observe(job: tuple[Ensemble, Recipe]) -> Outcome:
    ensemble, recipe = job
    assert ensemble.observe is not None
    return ensemble.observe(recipe)
