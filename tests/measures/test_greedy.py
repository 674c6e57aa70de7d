from collections import Counter

import networkx as nx
import numpy as np
import pytest
from graphs import groups_of, network_of, plain_graph, small_networks
from hypothesis import example, given

import netsec_core as ns


def plain_greedy(graph):
    group = {node: node for node in graph}
    while True:
        ends = Counter(group[node] for link in graph.edges for node in link)
        shared = Counter(tuple(sorted((group[u], group[v]))) for u, v in graph.edges if group[u] != group[v])
        losses = [
            (ends[a] * ends[b] - 2 * len(graph.edges) * links, a, b) for (a, b), links in shared.items()
        ]
        loss, keeper, absorbed = min(losses, default=(0, 0, 0))
        if loss >= 0:
            return groups_of(np.array(list(group.values())))
        group = {node: keeper if label == absorbed else label for node, label in group.items()}


@given(small_networks(max_nodes=40))
@example(ns.random_network(200, 600, 1))
@example(ns.barabasi_albert(200, 1, 1))
@example(ns.Network.from_networkx(nx.star_graph(60)))
@example(ns.Network.from_networkx(nx.wheel_graph(60)))
@example(ns.Network.from_networkx(nx.complete_bipartite_graph(3, 50)))
@example(ns.Network.from_networkx(nx.grid_2d_graph(9, 9)))
def test_communities_equal_plain_greedy_merging(network):
    graph, found = plain_graph(network), ns.communities(network)
    assert groups_of(found.labels) == plain_greedy(graph)
    if network.edges:
        assert found.modularity == pytest.approx(nx.community.modularity(graph, groups_of(found.labels)))


@given(small_networks())
def test_the_order_of_links_never_matters(network):
    turned = network.with_links(network.links[::-1, ::-1])
    assert ns.communities(turned).labels.tolist() == ns.communities(network).labels.tolist()


@pytest.mark.parametrize("nodes", [0, 1, 5])
def test_modularity_is_undefined_without_links(nodes):
    found = ns.communities(network_of(nodes, []))
    assert (found.modularity, found.groups, found.groups_of_two_or_more) == (None, nodes, 0)
