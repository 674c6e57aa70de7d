"""Communities, distances and the null model, against igraph on graphs that it has already built."""

from collections.abc import Iterator
from dataclasses import replace
from math import isclose

import igraph
import numpy as np

import netsec_core as ns
from netsec_core.measures.distances import CommunityDistances
from netsec_core.measures.partitions import Partition

from ._frame import SEEDS, Race, Row, compare
from ._networks import blogs, settled


def as_igraph(network: ns.Network) -> igraph.Graph:
    return igraph.Graph(network.nodes, network.links.tolist())


def communities(network: ns.Network) -> Race:
    graph = as_igraph(network)

    def agree(ours: Partition, _: igraph.VertexDendrogram) -> bool:
        # Ties are broken differently, which moves Q by up to 0.02 in a single network.
        theirs = graph.community_fastgreedy().as_clustering().modularity
        return (
            isclose(ours.modularity, graph.modularity(ours.labels)) and abs(ours.modularity - theirs) < 0.03
        )

    # `replace` gives a network that has not yet built its neighbour lists. The peer's time is its
    # merging alone, without cutting the dendrogram.
    return Race(lambda: ns.communities(replace(network)), graph.community_fastgreedy, agree)


def distances(network: ns.Network) -> Race:
    network = network.largest_component()
    graph, labels = as_igraph(network), ns.communities(network).labels
    groups = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    pairs, pairs_within = (
        network.nodes * (network.nodes - 1),
        sum(len(one) * (len(one) - 1) for one in groups),
    )

    def agree(ours: CommunityDistances, mean: float) -> bool:
        within = sum(np.sum(graph.distances(group, group)) for group in groups)
        between = (mean * pairs - within) / (pairs - pairs_within)
        return isclose(ours.l_intra, within / pairs_within) and isclose(ours.l_inter, between)

    # The peer's fastest search of all pairs gives only their mean, and builds no matrix.
    return Race(lambda: ns.community_distances(replace(network), labels), graph.average_path_length, agree)


def null_sample(network: ns.Network, seed: int) -> Race:
    graph = as_igraph(network)

    def peer() -> igraph.Graph:
        graph.rewire(network.edges)
        return graph

    def agree(ours: ns.Network, theirs: igraph.Graph) -> bool:
        return as_igraph(ours).is_simple() and ours.degrees.tolist() == theirs.degree()

    return Race(lambda: ns.null_sample(replace(network), seed), peer, agree)


def rows() -> Iterator[Row]:
    cases = {f"N = {nodes:,}": [settled(nodes, seed) for seed in SEEDS] for nodes in (600, 1800, 10_000)}
    if network := blogs():
        cases["the blogs"] = [network]
    for name, networks in cases.items():
        yield compare(f"Greedy communities, {name}", "igraph", 5, map(communities, networks))
    for name in "N = 1,800", "N = 10,000":
        yield compare(f"l_intra and l_inter, {name}", "igraph", 10, map(distances, cases[name]))
    for name, networks in cases.items():
        yield compare(
            f"One null sample, {name}", "igraph", 3, map(null_sample, networks, SEEDS, strict=False)
        )
