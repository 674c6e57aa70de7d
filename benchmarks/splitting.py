"""A whole splitting, against the same rule on NetworKit's bidirectional search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import networkit
import numpy as np

import netsec_core as ns
from netsec_core.models.splitting import CutRule, Split

from ._frame import SEEDS, Race, Row, compare
from ._networks import as_networkit, blogs


def networkit_split(graph: networkit.Graph, rank: dict, fragments: list, degree: np.ndarray) -> list:
    """Cuts the graph, and returns its final fragments. Elections use NumPy."""
    final, marked = [], np.zeros(len(degree), bool)

    def among(fragment: np.ndarray, nodes: list[int]) -> np.ndarray:
        marked[nodes] = True
        found = marked[fragment]
        marked[nodes] = False
        return found

    while fragments:
        fragment = fragments.pop()
        leader = int(fragment[degree[fragment].argmax()])
        near = [leader, *graph.iterNeighbors(leader)]
        far = fragment[
            ~among(fragment, [other for node in near for other in graph.iterNeighbors(node)] + near)
        ]
        if not len(far):
            final.append(fragment)
            continue
        rival = int(far[degree[far].argmax()])
        while True:
            # A search object that is reused after cuts can hang.
            found = networkit.distance.BidirectionalBFS(graph, leader, rival, True)
            if found.run().getDistance() > len(degree):
                break
            # The path comes without its two ends. On a tie, the link nearest the rival is cut.
            source, target = min(pairwise(found.getPath()[::-1]), key=rank.__getitem__)
            graph.removeEdge(source, target)
            degree[source] -= 1
            degree[target] -= 1
        side, seen = [rival], {rival}
        for node in side:
            new = set(graph.iterNeighbors(node)) - seen
            seen |= new
            side += new
        with_rival = among(fragment, side)
        fragments += [fragment[with_rival], fragment[~with_rival]]
    return final


def race(network: ns.Network, cut: CutRule) -> Race:
    graph, rank = as_networkit(network), {}
    values = range(network.edges) if cut == "oldest" else network.weights.tolist()
    for (source, target), value in zip(network.links.tolist(), values, strict=True):
        rank[source, target] = rank[target, source] = value
    components = [np.flatnonzero(network.components == label) for label in np.unique(network.components)]

    def peer() -> list:
        return networkit_split(networkit.Graph(graph), rank, list(components), network.degrees.copy())

    def agree(ours: Split, theirs: list) -> bool:
        if network.edges < network.nodes:
            return sorted(map(len, theirs), reverse=True) == ours.sizes.tolist()
        # Of several shortest paths the peer takes any, so only in a tree are the fragments the same.
        return abs(len(theirs) / len(ours.sizes) - 1) < 0.15

    return Race(lambda: ns.split(replace(network), cut), peer, agree)


def rows() -> Iterator[Row]:
    networkit.setNumberOfThreads(1)
    for nodes in 1000, 10_000:
        for attach in 1, 3:
            races = (race(ns.barabasi_albert(nodes, attach, seed), "oldest") for seed in SEEDS)
            yield compare(f"Whole split, N = {nodes:,}, attach = {attach}", "NetworKit", 10, races)
    if network := blogs():
        yield compare("Whole split, the blogs, weakest", "NetworKit", 10, [race(network, "weakest")])
