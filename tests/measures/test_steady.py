import networkx as nx
import numpy as np
import pytest
from graphs import groups_of, partitioned_networks, plain_graph
from hypothesis import assume, given

import netsec_core as ns
from netsec_core.measures.steady import polish, steady_groups


def plain_polish(graph, labels):
    def score(node, group):
        moved = labels.copy()
        moved[node] = group
        return round(nx.community.modularity(graph, groups_of(moved)), 9)

    labels, before = labels.copy(), None
    while before != (before := labels.tolist()):
        for node in graph:
            options = [labels[node], *sorted({labels[other] for other in graph[node]})]
            labels[node] = max(options, key=lambda group: score(node, group))
    return groups_of(labels)


@given(partitioned_networks())
def test_polishing_equals_moving_nodes_by_networkx_modularity(case):
    network, labels = case
    assume(0 < network.edges < 60)
    assert groups_of(polish(network, labels).labels) == plain_polish(plain_graph(network), labels)


def test_previous_groups_stay_unless_clearly_beaten():
    ring = ns.Network.from_networkx(nx.cycle_graph(36))
    greedy, sixes = ns.communities(ring), np.arange(1, 37) % 36 // 6
    assert groups_of(steady_groups(ring, sixes, greedy).labels) == groups_of(sixes)
    beaten = steady_groups(ring, np.arange(36) // 18, greedy)
    assert groups_of(beaten.labels) == groups_of(polish(ring, greedy.labels).labels)


@pytest.mark.parametrize(("nodes", "moving"), [(100, 0.03), (600, 0.01)])
def test_steady_groups_hardly_move_and_are_as_modular_as_greedy_ones(nodes, moving):
    model = ns.Seceder(nodes=nodes, seed=1)
    model.advance(10 * nodes)
    samples = []
    for _ in range(500):
        samples.append(model.sample())
        model.advance()
    assert np.mean([1 - one["steady_overlap_share"] for one in samples[1:]]) == pytest.approx(
        moving, abs=0.01
    )
    assert 0 < np.mean([one["steady_modularity"] - one["modularity"] for one in samples]) < 0.03
