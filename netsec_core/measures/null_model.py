"""The null model: the same degrees, and otherwise random links (Grönlund and Holme, II.4)."""

from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..graph.arrays import Integers, Words
from ..graph.draws import Purpose, below, checked_seed, new_draws, start_draws
from ..graph.jit import inner, kernel
from ..graph.network import Network, NetworkLike, as_network
from .summary import measure

__all__ = ["NULL_SAMPLES", "NullLevel", "null_level", "null_sample"]

NULL_SAMPLES = 10

# After so many refused partners the valid ones are counted, which also finds that there is none.
_BLIND_DRAWS = 200


@dataclass(frozen=True)
class NullLevel:
    """Means over the null samples in which the measure is defined."""

    modularity: float | None
    transitivity: float | None
    assortativity: float | None


def null_level(network: NetworkLike, seed: int = 0, samples: int = NULL_SAMPLES) -> NullLevel:
    """What Q, C and r would be from the degrees alone."""
    network = as_network(network)
    measured = [measure(null_sample(network, seed, sample)) for sample in range(samples)]

    def mean(name: str) -> float | None:
        values = [value for one in measured if (value := getattr(one, name)) is not None]
        return fmean(values) if values else None

    return NullLevel(mean("modularity"), mean("transitivity"), mean("assortativity"))


def null_sample(network: NetworkLike, seed: int = 0, sample: int = 0) -> Network:
    """Swap ends between every link in turn and a uniformly drawn one that allows it.

    A swap may make no loop or double link, and a link with no such partner stays. Each
    `sample` number gives an independent network.
    """
    network = as_network(network)
    start = network.adjacency.start
    rows = _Rows(start, network.links.ravel().copy(), *np.empty((2, 2 * network.edges), np.int32))
    linked_nodes = int(np.count_nonzero(network.degrees))
    _swap_every_link(rows, start[:-1].copy(), linked_nodes, new_draws(), checked_seed(seed), sample)
    return network.with_links(rows.ends)


class _Rows(NamedTuple):
    """Link l is the half-links 2l and 2l + 1. Degrees never change, so rows keep their place."""

    start: Integers  # (N + 1,)
    ends: Integers  # (2M,) a half's node
    entry: Integers  # (2M,) a half's place in its node's row
    neighbour: Integers  # (2M,)


@kernel
def _swap_every_link(
    rows: _Rows, place: Integers, linked_nodes: int, draws: Words, seed: int, sample: int
) -> None:
    start, ends, entry, neighbour = rows
    for half in range(len(ends)):
        entry[half] = place[ends[half]]
        neighbour[entry[half]] = ends[half ^ 1]
        place[ends[half]] += 1
    start_draws(draws, seed, Purpose.NULL_MODEL.value, sample)
    for half in range(0, len(ends), 2):
        # A node that is linked to all others can take no new neighbour.
        if max(_degree(start, ends[half]), _degree(start, ends[half + 1])) == linked_nodes - 1:
            continue
        partner = _draw_partner(rows, draws, half)
        if partner >= 0:
            ends[half], ends[partner] = ends[partner], ends[half]
            entry[half], entry[partner] = entry[partner], entry[half]
            for changed in (half, half ^ 1, partner, partner ^ 1):
                neighbour[entry[changed]] = ends[changed ^ 1]


@inner
def _degree(start: Integers, node: int) -> int:
    return int(start[node + 1] - start[node])


@inner
def _draw_partner(rows: _Rows, draws: Words, half: int) -> int:
    for _ in range(_BLIND_DRAWS):
        partner = below(draws, len(rows.ends))
        if _can_swap(rows, half, partner):
            return partner
    partner, valid = -1, 0
    for other in range(len(rows.ends)):
        if _can_swap(rows, half, other):
            valid += 1
            if below(draws, valid) == 0:
                partner = other
    return partner


@inner
def _can_swap(rows: _Rows, half: int, partner: int) -> bool:
    ends = rows.ends
    return _can_link(rows, ends[half], ends[partner ^ 1]) and _can_link(rows, ends[partner], ends[half ^ 1])


@inner
def _can_link(rows: _Rows, first: int, second: int) -> bool:
    if _degree(rows.start, first) > _degree(rows.start, second):
        first, second = second, first
    blocked = first == second
    for entry in range(rows.start[first], rows.start[first + 1]):
        blocked |= rows.neighbour[np.uint64(entry)] == second
    return not blocked
