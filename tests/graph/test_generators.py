from collections import Counter

import pytest
from graphs import is_simple, seeds
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import netsec_core as ns


@given(st.integers(1, 30), st.floats(0, 1), seeds)
def test_random_network_is_simple_with_exact_counts(nodes, density, seed):
    edges = round(density * nodes * (nodes - 1) / 2)
    network = ns.random_network(nodes, edges, seed)
    assert (network.nodes, network.edges) == (nodes, edges)
    assert is_simple(network)


def test_every_random_network_is_equally_likely():
    drawn = (ns.random_network(4, 3, seed).links.tolist() for seed in range(3000))
    counts = Counter(frozenset(map(frozenset, links)) for links in drawn)
    assert len(counts) == 20
    assert chisquare(list(counts.values())).pvalue > 0.001


@given(st.integers(1, 5), st.integers(0, 30), seeds)
def test_barabasi_albert_grows_from_a_complete_network(attach, later, seed):
    network = ns.barabasi_albert(attach + 1 + later, attach, seed)
    newcomers, targets = network.links.T
    assert newcomers.tolist() == [node for node in range(network.nodes) for _ in range(min(node, attach))]
    assert (targets < newcomers).all()
    assert is_simple(network)


def test_newcomers_choose_in_proportion_to_degree():
    # The fourth node meets a path of three, whose middle has half of all link ends.
    trees = [ns.barabasi_albert(4, 1, seed).links for seed in range(4000)]
    assert sum(links[2, 1] == links[1, 1] for links in trees) / 4000 == pytest.approx(0.5, abs=0.025)


@pytest.mark.parametrize(
    ("generator", "arguments", "name"),
    [
        (ns.random_network, (4, 7, 1), "edges"),
        (ns.random_network, (4, -1, 1), "edges"),
        (ns.random_network, (-4, 3, 1), "nodes"),
        (ns.random_network, (4, 3, -1), "seed"),
        (ns.random_network, (4, 3, 2**64), "seed"),
        (ns.barabasi_albert, (3, 3, 1), "attach"),
        (ns.barabasi_albert, (3, 0, 1), "attach"),
        (ns.barabasi_albert, (200_000, 11, 1), "attach"),
        (ns.barabasi_albert, (30, 2, 0.5), "seed"),
    ],
)
def test_impossible_networks_are_refused(generator, arguments, name):
    with pytest.raises(ns.ParameterError, match=name):
        generator(*arguments)
