import networkx as nx
import numpy as np
import pytest
from graphs import network_of, plain_graph, small_networks
from hypothesis import given
from scipy.stats import poisson

import netsec_core as ns
from netsec_core.measures.structure import assortativity, transitivity


@given(small_networks())
def test_measures_equal_those_of_networkx(network):
    graph, found = plain_graph(network), ns.measure(network)
    degrees = {degree for _, degree in graph.degree if degree}
    components = list(nx.connected_components(graph))
    assert (found.components, found.largest_component) == (len(components), max(map(len, components)))
    assert found.transitivity == (pytest.approx(nx.transitivity(graph)) if degrees - {1} else None)
    assert found.assortativity == (
        pytest.approx(nx.degree_assortativity_coefficient(graph), abs=1e-9) if len(degrees) > 1 else None
    )


def test_karate_club():
    club = nx.karate_club_graph()
    found = ns.measure(club)
    figures = found.modularity, found.transitivity, found.assortativity
    assert figures == pytest.approx((0.380671, 0.255682, -0.475613), abs=5e-7)
    assert sorted(ns.communities(club).sizes) == [8, 9, 17]


def test_the_largest_star_overflows_nothing():
    star = network_of(200_000, np.column_stack((np.zeros(199_999), np.arange(1, 200_000))))
    assert assortativity(star) == -1
    assert transitivity(star) == 0


def test_a_network_without_nodes_has_nothing_defined():
    assert set(vars(ns.measure(nx.Graph())).values()) == {0, None}


@given(small_networks())
def test_degree_distribution(network):
    found = ns.degree_distribution(network)
    assert found.share * network.nodes == pytest.approx(nx.degree_histogram(plain_graph(network)))
    assert found.poisson == pytest.approx(poisson.pmf(found.degree, 2 * network.edges / network.nodes))
