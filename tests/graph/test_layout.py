import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist

import netsec_core as ns
from netsec_core.graph.layout import Layout


def test_groups_lie_apart_and_the_picture_comes_to_rest():
    network = ns.Network.from_networkx(nx.planted_partition_graph(4, 25, 0.3, 0.01, seed=1))
    groups, layout = np.arange(100) // 25, Layout(100)
    layout.settle(network, groups, contrast=1)
    distances = cdist(layout.positions, layout.positions) + 1e9 * np.eye(100)
    assert (groups[distances.argmin(axis=1)] == groups).all()
    assert distances.min() > 0.2
    assert layout.relax(network, groups, contrast=1) < 0.05


@pytest.mark.parametrize(
    "graph",
    [nx.empty_graph(1), nx.empty_graph(50), nx.star_graph(3000), nx.path_graph(500), nx.complete_graph(80)],
)
def test_any_shape_stays_in_the_frame(graph):
    layout = Layout(len(graph))
    layout.settle(ns.Network.from_networkx(graph))
    assert np.abs(layout.positions).max() <= 1.5 * len(graph) ** 0.5
