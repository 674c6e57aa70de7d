"""The benchmarks' inputs, in our form and in the peers'."""

import os
import sys
from pathlib import Path

import networkit

import netsec_core as ns

__all__ = ["as_networkit", "blogs", "settled"]


def settled(nodes: int, seed: int) -> ns.Network:
    """A seceder network with three links a node, once its communities have formed."""
    model = ns.Seceder(nodes=nodes, seed=seed)
    model.advance(3 * nodes)
    return model.network


def as_networkit(network: ns.Network) -> networkit.Graph:
    graph = networkit.Graph(network.nodes)
    for source, target in network.links.tolist():
        graph.addEdge(source, target)
    return graph


def blogs() -> ns.Network | None:
    """The political blogs, from the folder that `NETSEC_TEST_DATA` names."""
    path = Path(os.environ.get("NETSEC_TEST_DATA", ""), "polblogs.gml")
    if not path.is_file():
        print("No rows for the blogs: NETSEC_TEST_DATA names no folder with polblogs.gml.", file=sys.stderr)
        return None
    return ns.read_network(path)
