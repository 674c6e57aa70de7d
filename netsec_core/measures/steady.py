"""Steady groups: a partition as modular as the greedy one that changes only when it must."""

import numpy as np

from ..graph.arrays import Integers
from ..graph.jit import kernel
from ..graph.network import Network
from .partitions import Partition, partition

__all__ = ["SWITCH_MARGIN", "polish", "steady_groups"]

SWITCH_MARGIN = 0.02


def steady_groups(network: Network, previous: Integers | None, greedy: Partition) -> Partition:
    """The previous groups, polished, unless the polished greedy ones are clearly better."""
    fresh = polish(network, greedy.labels)
    if previous is None:
        return fresh
    kept = polish(network, previous)
    return fresh if (fresh.modularity or 0) - (kept.modularity or 0) >= SWITCH_MARGIN else kept


def polish(network: Network, labels: Integers) -> Partition:
    """Move each node in turn to the neighbouring group that raises Q most, until none moves.

    Labels lie between 0 and N - 1, and of equally good groups the lowest label wins.
    """
    polished = labels.astype(np.int64)
    start, neighbour, _ = network.adjacency
    _move_nodes(
        start, neighbour, polished, np.zeros(network.nodes, np.int64), np.zeros(network.nodes, np.int64)
    )
    return partition(network, polished)


@kernel
def _move_nodes(
    start: Integers, neighbour: Integers, labels: Integers, ends: Integers, links_to: Integers
) -> None:
    halves = len(neighbour)
    for node in range(len(labels)):
        ends[labels[node]] += start[node + 1] - start[node]
    moved = True
    while moved:
        moved = False
        for node in range(len(labels)):
            home, degree = labels[node], start[node + 1] - start[node]
            ends[home] -= degree
            for entry in range(start[node], start[node + 1]):
                links_to[labels[neighbour[entry]]] += 1
            best, best_gain = home, halves * links_to[home] - degree * ends[home]
            for entry in range(start[node], start[node + 1]):
                group = labels[neighbour[entry]]
                gain = halves * links_to[group] - degree * ends[group]
                if gain > best_gain or (gain == best_gain and best != home and group < best):
                    best, best_gain = group, gain
                # A later entry for the same group now gains less, and cannot win.
                links_to[group] = 0
            labels[node] = best
            ends[best] += degree
            moved |= best != home
