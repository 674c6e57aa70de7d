"""Partitions of the nodes, each given as one integer label a node."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..graph.arrays import Floats, Integers, fill, whole
from ..graph.jit import kernel
from ..graph.network import Network, NetworkLike, as_network

__all__ = [
    "Partition",
    "checked_labels",
    "in_node_order",
    "modularity",
    "mutual_information",
    "partition",
    "polarisation",
    "shared_nodes",
    "two_values",
]


@dataclass(frozen=True, eq=False)
class Partition:
    labels: Integers  # (N,) groups are numbered from 0 in the order of their lowest nodes
    modularity: float | None  # undefined with no links

    @property
    def sizes(self) -> Integers:
        return np.bincount(self.labels)

    @property
    def groups(self) -> int:
        return len(self.sizes)

    @property
    def groups_of_two_or_more(self) -> int:
        return int(np.count_nonzero(self.sizes > 1))


def partition(network: Network, labels: Integers) -> Partition:
    """Renumber and score labels that lie between 0 and N - 1."""
    labels = labels.astype(np.int64)
    score = _renumber_and_score(network.links, labels, np.zeros(network.nodes, np.int64))
    return Partition(labels, score / (4 * network.edges**2) if network.edges else None)


def modularity(network: NetworkLike, labels: ArrayLike) -> float | None:
    """Q = Σ (e_ss - a_s²) over the groups s, with weights ignored (Grönlund and Holme, eq. 1).

    e_ss is the share of links inside the group, and a_s its share of link ends.
    """
    network = as_network(network)
    return partition(network, checked_labels(labels, network.nodes)).modularity


@kernel
def _renumber_and_score(links: Integers, labels: Integers, ends: Integers) -> int:
    """Returns 4M² Q, a whole number. `ends` is all zero, and at first holds the new labels, from 1."""
    groups = 0
    for node in range(len(labels)):
        if ends[labels[node]] == 0:
            groups += 1
            ends[labels[node]] = groups
        labels[node] = ends[labels[node]] - 1
    fill(ends, whole(0))
    inside = 0
    for link in range(len(links)):
        first, second = labels[links[link, 0]], labels[links[link, 1]]
        inside += first == second
        ends[first] += 1
        ends[second] += 1
    score = 4 * len(links) * inside
    for count in ends:
        score -= count * count
    return score


def checked_labels(labels: ArrayLike, nodes: int | None = None) -> Integers:
    """A caller's labels, of any type, as numbers from 0."""
    given = np.asarray(labels)
    if given.ndim != 1 or nodes not in (None, len(given)):
        raise InputError("A partition needs exactly one label for each node.")
    return in_node_order(np.unique(given, return_inverse=True)[1])


def in_node_order(labels: Integers) -> Integers:
    """Renumber labels between 0 and N - 1 in the order of their lowest nodes."""
    renumbered = labels.astype(np.int64)
    _renumber_and_score(np.empty((0, 2), np.int32), renumbered, np.zeros(len(labels), np.int64))
    return renumbered


def shared_nodes(first: Integers, second: Integers) -> tuple[Integers, Integers, Integers]:
    """Each pair of groups that share nodes, in order: the one, the other, and how many."""
    pairs, counts = np.unique(first << 32 | second, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, counts


def mutual_information(first: ArrayLike, second: ArrayLike) -> float | None:
    """Normalised mutual information, 2 I(A; B) / (H(A) + H(B)): 1 for equal partitions.

    It is undefined if both have a single group.
    """
    one = checked_labels(first)
    other = checked_labels(second, len(one))
    separate = _entropy(np.bincount(one)) + _entropy(np.bincount(other))
    joint = _entropy(shared_nodes(one, other)[2])
    return max(0.0, 2 * (separate - joint) / separate) if separate else None


def _entropy(counts: Integers) -> float:
    shares = counts / counts.sum()
    return -float(shares @ np.log(shares))


def two_values(values: Sequence[Any]) -> tuple[Any, Any] | None:
    """An attribute's two values in sorted order, or None if it has more or fewer."""
    distinct = {value for value in values if isinstance(value, str | int | float | np.generic)}
    distinct = {value for value in distinct if value == value}  # NaN stands for a missing value
    if len(distinct) != 2:
        return None
    first, second = sorted(distinct, key=lambda value: (isinstance(value, str), value))
    return first, second


def polarisation(labels: ArrayLike, values: Sequence[Any]) -> Floats:
    """Θ of each group, in the order of the sorted labels: π times the share of the first value.

    Nodes with no value are left out, and a group of only such nodes gets NaN.
    """
    pair = two_values(values)
    if pair is None:
        raise InputError("Polarisation needs a node attribute with exactly two values.")
    groups = np.unique(np.asarray(labels), return_inverse=True)[1]
    first, second = (np.bincount(groups, [value == side for value in values]) for side in pair)
    with np.errstate(invalid="ignore"):
        return math.pi * (first / (first + second))
