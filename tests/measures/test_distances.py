from itertools import combinations
from statistics import fmean

import networkx as nx
import numpy as np
import pytest
from graphs import partitioned_networks, plain_graph
from hypothesis import example, given

import netsec_core as ns


@given(partitioned_networks())
@example((ns.random_network(300, 400, 1), np.arange(300) % 7))
@example((ns.Network.from_networkx(nx.path_graph(200)), np.arange(200) // 70))
def test_distances_equal_those_of_networkx(case):
    network, labels = case
    graph = plain_graph(network)
    distance = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = list(combinations(max(nx.connected_components(graph), key=len), 2))
    found = ns.community_distances(network, labels)
    for mean, together in (found.l_intra, True), (found.l_inter, False):
        lengths = [distance[u][v] for u, v in pairs if (labels[u] == labels[v]) == together]
        assert mean == (pytest.approx(fmean(lengths)) if lengths else None)


def test_the_groups_are_the_greedy_communities_by_default():
    # Two triangles joined by a link: pairs across are 1 link apart once, 2 and 3 four times each.
    found = ns.community_distances(nx.barbell_graph(3, 0))
    assert (found.l_intra, found.l_inter) == (1, 21 / 9)
