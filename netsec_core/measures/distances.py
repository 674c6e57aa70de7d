"""Mean distances within and between communities (Grönlund and Holme, eq. 3)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..graph.arrays import Integers, Words, fill
from ..graph.jit import kernel
from ..graph.link_table import LinkTable, link_table
from ..graph.network import NetworkLike, as_network
from ..graph.search import LANES, Search, begin, count_bits, new_search, spread
from .greedy import communities
from .partitions import checked_labels

__all__ = ["CommunityDistances", "community_distances"]


@dataclass(frozen=True)
class CommunityDistances:
    """None where there is no such pair."""

    l_intra: float | None
    l_inter: float | None


def community_distances(network: NetworkLike, labels: ArrayLike | None = None) -> CommunityDistances:
    """Mean distance over the pairs in the largest component that do, and do not, share a group.

    The groups are the greedy communities unless `labels` gives others.
    """
    network = as_network(network)
    groups = communities(network).labels if labels is None else checked_labels(labels, network.nodes)
    largest = np.flatnonzero(network.components == np.bincount(network.components, minlength=1).argmax())
    # Searches that start close together move together, and end sooner.
    sources = largest[np.argsort(groups[largest], kind="stable")]
    table = link_table(network.nodes, network.links, np.arange(network.edges))
    total, within = _sum_distances(
        table, new_search(network.nodes), sources, groups, np.zeros(network.nodes, np.uint64)
    )
    sizes = np.bincount(groups[largest])
    pairs_within = int(sizes @ (sizes - 1))
    pairs_between = len(largest) * (len(largest) - 1) - pairs_within
    return CommunityDistances(
        within / pairs_within if pairs_within else None,
        (total - within) / pairs_between if pairs_between else None,
    )


@kernel
def _sum_distances(
    table: LinkTable, search: Search, sources: Integers, groups: Integers, lanes_of_group: Words
) -> tuple[int, int]:
    """Over ordered pairs: all of them, and those within a group."""
    total = within = 0
    for first in range(0, len(sources), LANES):
        batch = sources[first : first + LANES]
        fill(lanes_of_group, np.uint64(0))
        for lane in range(len(batch)):
            lanes_of_group[groups[batch[lane]]] |= np.uint64(1) << np.uint64(lane)
        size, level = begin(search, batch), 0
        while size:
            size, level = spread(table, search, size)[0], level + 1
            for index in range(size):
                node = search.front[index]
                total += level * count_bits(search.wave[node])
                within += level * count_bits(search.wave[node] & lanes_of_group[groups[node]])
    return total, within
