import networkx as nx
import pytest
from graphs import is_simple, network_of, plain_graph, seeds, small_networks
from hypothesis import example, given
from plain_draws import Draws

import netsec_core as ns
from netsec_core.graph.draws import Purpose


def link_set(network):
    return frozenset(map(frozenset, network.links.tolist()))


@given(small_networks(), seeds)
def test_a_sample_keeps_every_degree_and_stays_simple(network, seed):
    before = network.links.tolist()
    sample = ns.null_sample(network, seed)
    assert sample.degrees.tolist() == network.degrees.tolist()
    assert is_simple(sample)
    assert network.links.tolist() == before


@pytest.mark.parametrize(
    "graph", [nx.star_graph(9), nx.complete_graph(6), nx.path_graph(2), nx.empty_graph(3)]
)
def test_links_with_no_partner_stay(graph):
    network = ns.Network.from_networkx(graph)
    assert link_set(ns.null_sample(network)) == link_set(network)


def plain_null_sample(network, seed):
    """Up to 200 blind draws for each link, and then one among all its valid partners."""
    graph, ends, draws = (
        plain_graph(network),
        network.links.ravel().tolist(),
        Draws(seed, Purpose.NULL_MODEL, 0),
    )
    linked_nodes = len(set(ends))

    def new_links(half, other):
        return (ends[half], ends[other ^ 1]), (ends[other], ends[half ^ 1])

    def valid(half, others):
        return (one for one in others if all(u != v and v not in graph[u] for u, v in new_links(half, one)))

    for half in range(0, len(ends), 2):
        if linked_nodes - 1 in (graph.degree[ends[half]], graph.degree[ends[half + 1]]):
            continue
        partner = next(valid(half, (draws.below(len(ends)) for _ in range(200))), None)
        if partner is None:
            for count, other in enumerate(valid(half, range(len(ends))), 1):
                partner = other if draws.below(count) == 0 else partner
        if partner is not None:
            graph.remove_edges_from([(ends[half], ends[half ^ 1]), (ends[partner], ends[partner ^ 1])])
            graph.add_edges_from(new_links(half, partner))
            ends[half], ends[partner] = ends[partner], ends[half]
    return ends


@given(small_networks(max_nodes=14), seeds)
@example(network_of(303, [*((0, leaf) for leaf in range(1, 301)), (301, 302)]), 1)
@example(network_of(303, [(302, 301), *((leaf, 300) for leaf in range(300))]), 1)
@example(ns.random_network(24, 266, 1), 1)
@example(ns.Network.from_networkx(nx.disjoint_union(nx.complete_graph(18), nx.path_graph(2))), 1)
@example(ns.Network.from_networkx(nx.complete_bipartite_graph(2, 150)), 1)
def test_a_sample_equals_plain_swapping_even_when_nearly_all_partners_are_refused(network, seed):
    assert ns.null_sample(network, seed).links.ravel().tolist() == plain_null_sample(network, seed)


def test_samples_differ_by_seed_and_number_and_keep_few_links():
    network = ns.random_network(200, 600, 1)
    first, again, *others = (
        link_set(ns.null_sample(network, *key)) for key in [(1, 0), (1, 0), (1, 1), (2, 0)]
    )
    assert first == again
    assert all(len(first & other) < 60 for other in [*others, link_set(network)])


def test_the_level_is_the_mean_of_the_samples_and_never_a_false_zero():
    ring = nx.cycle_graph(30)
    level, samples = ns.null_level(ring, 5, 4), [ns.measure(ns.null_sample(ring, 5, k)) for k in range(4)]
    assert level.modularity == pytest.approx(sum(sample.modularity for sample in samples) / 4)
    assert level.assortativity is None
