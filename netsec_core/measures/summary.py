"""The figures that describe one network."""

from dataclasses import dataclass

import numpy as np

from ..graph.network import NetworkLike, as_network
from .greedy import communities
from .structure import assortativity, transitivity

__all__ = ["Measures", "measure"]


@dataclass(frozen=True)
class Measures:
    """An undefined value is None, never 0."""

    nodes: int
    edges: int
    components: int
    largest_component: int
    modularity: float | None
    transitivity: float | None
    assortativity: float | None
    groups: int
    groups_of_two_or_more: int


def measure(network: NetworkLike) -> Measures:
    """Q, C, r and the counts of a network, with weights ignored.

    >>> import networkx as nx
    >>> round(measure(nx.karate_club_graph()).transitivity, 6)
    0.255682
    """
    network = as_network(network)
    found = communities(network)
    component_sizes = np.bincount(network.components)
    return Measures(
        nodes=network.nodes,
        edges=network.edges,
        components=len(component_sizes),
        largest_component=int(component_sizes.max(initial=0)),
        modularity=found.modularity,
        transitivity=transitivity(network),
        assortativity=assortativity(network),
        groups=found.groups,
        groups_of_two_or_more=found.groups_of_two_or_more,
    )
