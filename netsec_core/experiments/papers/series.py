"""The ensembles that the figures rest on. Each function's name is that of its table of runs."""

from collections.abc import Callable
from typing import Any

from ...runs.recipe import Recipe
from ..observing import Outcome
from .lab import Effort, Ensemble
from .observers import FOLLOWED_STEPS, follow_groups, split_in_three_orders

__all__ = [
    "ATTACH",
    "DEGREE_NODES",
    "FULL",
    "QUICK",
    "SEED",
    "by_candidates",
    "by_links",
    "by_p",
    "by_size",
    "degrees_by_p",
    "histories",
    "hub_by_size",
    "link_orders",
    "small_networks",
    "splitting_cases",
]

SEED = 1
"""Fixed, so that everybody's table is the one in the manual."""

QUICK = Effort(
    "quick",
    by_size={200: 120, 400: 80, 600: 60, 1000: 40, 1500: 30, 2500: 16, 5000: 8},
    runs=16,
    null=3,
    small_runs=1000,
    histories=8,
    networks=250,
)
FULL = Effort(
    "full",
    by_size={200: 400, 400: 300, 600: 200, 1000: 150, 1500: 100, 2500: 60, 3500: 40, 5000: 30, 7000: 20}
    | {10_000: 16},
    runs=60,
    null=10,
    small_runs=4000,
    histories=50,
    networks=1000,
)

ATTACH = (1, 2, 3)
DEGREE_NODES = 1800

_CUTS = ("oldest", "newest")


def _seceder(nodes: int, runs: int, null: int = 0, *, distances: bool = False, **parameters: Any) -> Ensemble:
    return Ensemble("seceder", (("nodes", nodes), *parameters.items()), runs, null, distances)


def _splitting(
    effort: Effort, nodes: int, attach: int, cut: str, observe: Callable[[Recipe], Outcome] | None = None
) -> Ensemble:
    parameters = ("nodes", nodes), ("attach", attach), ("cut", cut)
    return Ensemble("splitting", parameters, effort.networks, observe=observe)


def small_networks(effort: Effort) -> dict[int, Ensemble]:
    return {50: _seceder(50, effort.small_runs, p=0)}


def by_size(effort: Effort) -> dict[int, Ensemble]:
    return {
        nodes: _seceder(nodes, runs, effort.null, distances=True) for nodes, runs in effort.by_size.items()
    }


def by_links(effort: Effort) -> dict[int, Ensemble]:
    links = 900, 1200, 1800, 2700, 3600, 5400, 7200
    return {edges: _seceder(600, effort.runs, effort.null, edges=edges) for edges in links}


def by_p(effort: Effort) -> dict[float, Ensemble]:
    return {tenths / 10: _seceder(200, 3 * effort.runs, effort.null, p=tenths / 10) for tenths in range(11)}


def by_candidates(effort: Effort) -> dict[int, Ensemble]:
    return {count: _seceder(600, effort.runs, effort.null, candidates=count) for count in range(1, 6)}


def degrees_by_p(effort: Effort) -> dict[float, Ensemble]:
    return {p: _seceder(DEGREE_NODES, effort.runs, p=p) for p in (0.1, 0.8)}


def histories(effort: Effort) -> dict[int, Ensemble]:
    parameters = ("nodes", 100), ("p", 0), ("steps", FOLLOWED_STEPS)
    return {100: Ensemble("seceder", parameters, effort.histories, observe=follow_groups)}


def splitting_cases(effort: Effort) -> dict[tuple[int, str], Ensemble]:
    return {(attach, cut): _splitting(effort, 1000, attach, cut) for attach in ATTACH for cut in _CUTS}


def hub_by_size(effort: Effort) -> dict[tuple[int, int, str], Ensemble]:
    return {
        (nodes, attach, cut): _splitting(effort, nodes, attach, cut)
        for attach in (1, 2)
        for cut in _CUTS
        for nodes in (250, 500, 1000, 2000, 4000)
    }


def link_orders(effort: Effort) -> dict[int, Ensemble]:
    return {1000: _splitting(effort, 1000, 3, "newest", split_in_three_orders)}
