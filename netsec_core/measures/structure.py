"""Measures of the links alone: clustering, assortativity and degrees."""

from dataclasses import dataclass

import numpy as np

from ..graph.arrays import Floats, Integers
from ..graph.jit import kernel
from ..graph.network import Network, NetworkLike, as_network

__all__ = ["DegreeDistribution", "assortativity", "degree_distribution", "transitivity"]


def transitivity(network: Network) -> float | None:
    """C = 3 × triangles / connected triples (Grönlund and Holme, eq. 6); None with no triple."""
    degrees = network.degrees
    triples = int(degrees @ (degrees - 1)) // 2
    if not triples:
        return None
    start, neighbour, _ = network.adjacency
    scratch = np.empty_like(neighbour), np.empty_like(start), np.full(network.nodes, -1)
    return 3 * _count_triangles(start, neighbour, degrees, *scratch) / triples


@kernel
def _count_triangles(
    start: Integers,
    neighbour: Integers,
    degrees: Integers,
    higher: Integers,
    higher_start: Integers,
    marked_by: Integers,
) -> int:
    # Following links only towards higher degree finds each triangle once, and keeps hubs cheap.
    count = higher_start[0] = 0
    for node in range(len(degrees)):
        for entry in range(start[node], start[node + 1]):
            other = higher[count] = neighbour[entry]
            count += 2 * degrees[other] + (other > node) > 2 * degrees[node]
        higher_start[node + 1] = count
    triangles = 0
    for node in range(len(degrees)):
        for entry in range(higher_start[node], higher_start[node + 1]):
            marked_by[higher[entry]] = node
        for entry in range(higher_start[node], higher_start[node + 1]):
            other = higher[entry]
            for far_entry in range(higher_start[other], higher_start[other + 1]):
                triangles += marked_by[higher[np.uint64(far_entry)]] == node
    return triangles


def assortativity(network: Network) -> float | None:
    """r, the correlation of the degrees at a link's two ends (Grönlund and Holme, eq. 7).

    None if all linked nodes have the same degree.
    """
    degrees, edges = network.degrees, network.edges
    squares = degrees * degrees
    products = int(degrees[network.links[:, 0]] @ degrees[network.links[:, 1]])
    squared_sum = int(squares.sum()) ** 2
    spread = 2 * edges * int(squares @ degrees) - squared_sum
    return (4 * edges * products - squared_sum) / spread if spread else None


@dataclass(frozen=True, eq=False)
class DegreeDistribution:
    degree: Integers  # from 0 to the highest
    share: Floats  # of the nodes
    poisson: Floats  # the share in a random network with the same mean degree


def degree_distribution(network: NetworkLike) -> DegreeDistribution:
    """P(k), beside the Poisson law of the same mean (Grönlund and Holme, eq. 5)."""
    network = as_network(network)
    counts = np.bincount(network.degrees, minlength=1)
    degree, nodes = np.arange(len(counts)), max(network.nodes, 1)
    mean = 2 * network.edges / nodes
    log_poisson = np.concatenate(([0], np.cumsum(np.log(mean / degree[1:])))) - mean
    return DegreeDistribution(degree, counts / nodes, np.exp(log_poisson))
