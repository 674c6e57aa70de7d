import math

import igraph
import networkx as nx
import numpy as np
import pytest
from graphs import groups_of, partitioned_networks, plain_graph
from hypothesis import given
from hypothesis import strategies as st

import netsec_core as ns


@given(partitioned_networks())
def test_modularity_equals_that_of_networkx_for_labels_of_any_type(case):
    network, labels = case
    expected = nx.community.modularity(plain_graph(network), groups_of(labels)) if network.edges else None
    assert ns.modularity(network, [f"group {label}" for label in labels]) == pytest.approx(expected)


def test_labels_must_match_the_nodes():
    with pytest.raises(ns.InputError, match="one label for each node"):
        ns.modularity(nx.path_graph(3), [0, 1])


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_mutual_information_equals_that_of_igraph(pairs):
    first, second = map(list, zip(*pairs, strict=True))
    first, second = (np.unique(labels, return_inverse=True)[1].tolist() for labels in (first, second))
    expected = igraph.compare_communities(first, second, "nmi") if any(first + second) else None
    assert ns.mutual_information(first, second) == pytest.approx(expected, abs=1e-12)


def test_polarisation_is_pi_times_the_share_of_the_first_value():
    theta = ns.polarisation([5, 5, 5, 5, 2, 9], ["left", "right", "right", None, "left", None])
    assert theta == pytest.approx([math.pi, math.pi / 3, math.nan], nan_ok=True)


def test_nan_is_a_missing_value_and_not_a_side():
    assert ns.polarisation([0, 0, 0], [0.0, 1.0, math.nan]) == pytest.approx([math.pi / 2])
    with pytest.raises(ns.InputError, match="exactly two"):
        ns.polarisation([0, 0], [1.0, math.nan])
