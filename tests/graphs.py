"""Small networks for property tests, and the plain views of them that the oracles use."""

from itertools import combinations

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from netsec_core.graph.network import Network

seeds = st.integers(0, 2**53 - 1)


def network_of(nodes, links, weights=None):
    return Network(range(nodes), np.array(links), np.ones(len(links)) if weights is None else weights)


@st.composite
def small_networks(draw, min_nodes=1, max_nodes=24):
    """From empty through sparse, where paths are long, to complete; links in any order and direction."""
    nodes = draw(st.integers(min_nodes, max_nodes))
    pairs = list(combinations(range(nodes), 2))
    edges = draw(st.integers(0, min(2 * nodes, len(pairs))) | st.integers(0, len(pairs)))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    links = [random.permutation(pairs[index]) for index in random.permutation(len(pairs))[:edges]]
    return network_of(nodes, links, random.integers(-1, 3, edges))


@st.composite
def partitioned_networks(draw):
    network = draw(small_networks())
    label = st.integers(0, min(4, network.nodes - 1))
    return network, np.array(draw(st.lists(label, min_size=network.nodes, max_size=network.nodes)))


def plain_graph(network):
    """Nodes by number, and links with `age` and `strength`, which NetworkX's measures ignore."""
    graph = nx.empty_graph(network.nodes)
    for age, (link, weight) in enumerate(zip(network.links.tolist(), network.weights, strict=True)):
        graph.add_edge(*link, age=age, strength=weight)
    return graph


def groups_of(labels):
    """A partition as sets of nodes, in the order of their lowest nodes."""
    return sorted((set(np.flatnonzero(labels == label).tolist()) for label in np.unique(labels)), key=min)


def is_simple(network):
    pairs = {frozenset(link) for link in network.links.tolist()}
    return len(pairs) == network.edges and all(len(pair) == 2 for pair in pairs)
