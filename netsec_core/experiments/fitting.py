"""How closely the seceder model can imitate a given network."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, stdev
from typing import Any

import numpy as np

from ..errors import InputError, ParameterError
from ..files.csv_text import as_columns
from ..graph.arrays import Floats
from ..graph.draws import derived_seed
from ..graph.network import Network, NetworkLike, as_network
from ..measures.greedy import communities
from ..measures.null_model import null_sample
from ..models.base import Table
from .closeness import chance_of, closest
from .cost import nominal_seconds, seconds_left
from .design import MAX_RUNS, Sweep
from .fit_report import FITTED, PREDICTED, Fit
from .observing import network_measures
from .pools import Pool, Progress, open_pool
from .recording import Measures, Outcome
from .running import run_sweeps

__all__ = ["Fitting", "fit"]

# Closer together where Q and C change fastest.
_GRID = (0, 0.03, 0.07, 0.12, 0.2, 0.3, 0.42, 0.56, 0.75, 1)

_FEWEST_REPLICATES, _MOST_USUAL_REPLICATES = 8, 50
_SCAN_SECONDS = 10  # on one core; networks that take longer get fewer replicates
_CHECKS_PER_REPLICATE = 4


def fit(
    network: NetworkLike,
    *,
    replicates: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Fit:
    """Find the p and `spare` rule whose networks come closest to this one in Q and C.

    `replicates` are the runs at each value tried: 50, or fewer for a large network.

    >>> import networkx as nx
    >>> found = fit(nx.karate_club_graph(), replicates=20, seed=1)
    >>> found.interval[0] <= found.p <= found.interval[1]
    True
    """
    fitting = Fitting(as_network(network), replicates, seed)
    with open_pool(workers) as pool:
        return fitting.run(pool, progress)


class Fitting:
    """A scan over p and both rules, then fresh runs at the closest point, and null samples."""

    def __init__(self, network: Network, replicates: Any = None, seed: Any = None) -> None:
        if network.nodes < 4 or network.edges < 3 or network.degrees.max() < 2:
            raise InputError("A fit needs at least 4 nodes and 3 links, two of which meet.")
        self.network = network
        self._size = {"nodes": network.nodes, "edges": network.edges}
        grid = self._size | {"p": _GRID, "spare": "anywhere,nearby"}
        scan = Sweep.parse("seceder", grid, replicates=replicates, seed=seed, measures="none")
        if replicates is None:
            affordable = int(_SCAN_SECONDS / sum(nominal_seconds(scan, point) for point in scan.points))
            scan = replace(scan, replicates=min(max(affordable, _FEWEST_REPLICATES), _MOST_USUAL_REPLICATES))
        elif scan.replicates < _FEWEST_REPLICATES:
            raise ParameterError({"replicates": f"Must be at least {_FEWEST_REPLICATES}."})
        self.scan, self.seed, self.checks = scan, scan.seed, _CHECKS_PER_REPLICATE * scan.replicates
        self.runs = scan.runs + self.checks

    def seconds(self, workers: int) -> float:
        return seconds_left(self.scan, workers) * self.runs / self.scan.runs

    def run(self, pool: Pool, progress: Progress | None = None) -> Fit:
        def told(before: int, share: int = 1) -> Progress | None:
            return progress and (lambda done, _: progress(before + share * done, self.runs))

        observed = _measured(self.network)
        target = _pairs([observed])[0]
        with run_sweeps([self.scan], pool, told(0))[0] as scan:
            clouds: dict[str, list[Floats]] = {}
            for number, point in enumerate(self.scan.points):
                cloud = _pairs([outcome.measures for outcome in scan.outcomes(number).values()])
                clouds.setdefault(point.place["spare"], []).append(cloud)
        rules = sorted(
            (closest(spare, _GRID, clouds[spare], target) for spare in clouds), key=lambda r: r.distance
        )

        # Fresh seeds, or the luck that made this point win would count in its favour again.
        values = self._size | {"p": rules[0].p, "spare": rules[0].spare}
        seed = derived_seed(self.seed, MAX_RUNS)
        check = Sweep.parse(
            "seceder", values, replicates=self.checks, seed=seed, measures="none", keep="distributions"
        )
        with run_sweeps([check], pool, told(self.scan.runs))[0] as checked:
            outcomes = list(checked.outcomes(0).values())
        model = [outcome.measures for outcome in outcomes]
        shares = [range(first, self.checks, _CHECKS_PER_REPLICATE) for first in range(_CHECKS_PER_REPLICATE)]
        rewire = partial(_null_measures, replace(self.network), self.seed)
        null = [one for share in pool.map(rewire, shares, told(self.runs, 0)) for one in share]
        return Fit(
            title=self.network.title,
            nodes=self.network.nodes,
            edges=self.network.edges,
            seed=self.seed,
            replicates=self.scan.replicates,
            runs=self.checks,
            example_seed=check.seed_of(0),
            rules=rules,
            chance=chance_of(_pairs(model), target),
            comparison=_comparison(observed, model, null),
            degrees=_degrees(self.network, outcomes),
            scan=_scan_table(clouds),
        )


def _measured(network: Network) -> Measures:
    return network_measures(network, communities(network))


def _null_measures(network: Network, seed: int, samples: range) -> list[Measures]:
    network = replace(network)  # what this works out must not be cached in one that is being pickled
    return [_measured(null_sample(network, seed, sample)) for sample in samples]


def _pairs(runs: Sequence[Measures]) -> Floats:
    """(runs, 2): Q and C. Where no two links meet there is no triangle, so C counts as 0."""
    return np.array([[run[name] or 0.0 for name in FITTED] for run in runs])


def _comparison(observed: Measures, model: list[Measures], null: list[Measures]) -> Table:
    rows = []
    for name in (*FITTED, *PREDICTED):
        own = observed[name]
        row: dict[str, Any] = {
            "measure": name,
            "role": "fitted" if name in FITTED else "predicted",
            "network": own,
        }
        for kind, runs in ("model", model), ("null", null):
            values = [value for run in runs if (value := run[name]) is not None]
            mean, spread = (fmean(values), stdev(values)) if len(values) > 1 else (None, None)
            z = (own - mean) / spread if own is not None and mean is not None and spread else None
            row |= {f"{kind}_mean": mean, f"{kind}_sd": spread, f"{kind}_z": z}
        rows.append(row)
    return as_columns(rows)


def _degrees(network: Network, outcomes: list[Outcome]) -> Table:
    """Shares of the nodes. The null model's are the network's own."""
    tables = [outcome.tables["degrees"] for outcome in outcomes]
    length = 1 + max(int(network.degrees.max()), *(table["degree"][-1] for table in tables))
    shares = (
        np.array([np.bincount(table["degree"], table["count"], length) for table in tables]) / network.nodes
    )
    return {
        "degree": list(range(length)),
        "network": (np.bincount(network.degrees, minlength=length) / network.nodes).tolist(),
        "model_mean": shares.mean(axis=0).tolist(),
        "model_sd": shares.std(axis=0, ddof=1).tolist(),
    }


def _scan_table(clouds: dict[str, list[Floats]]) -> Table:
    return as_columns(
        {"spare": spare, "p": float(p)}
        | {
            f"{name}_{statistic}": take(values.tolist())
            for name, values in zip(FITTED, cloud.T, strict=True)
            for statistic, take in _STATISTICS.items()
        }
        for spare, along in clouds.items()
        for p, cloud in zip(_GRID, along, strict=True)
    )


_STATISTICS: dict[str, Callable[[list[float]], float]] = {"mean": fmean, "sd": stdev}
