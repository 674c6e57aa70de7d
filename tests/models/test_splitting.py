from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from graphs import groups_of, plain_graph, seeds, small_networks
from hypothesis import example, given, settings
from hypothesis import strategies as st

import netsec_core as ns
from netsec_core.graph.draws import permutation

RULES = {
    "oldest": lambda place, link: link["age"],
    "newest": lambda place, link: -link["age"],
    "weakest": lambda place, link: (link["strength"], -place),
    "strongest": lambda place, link: (-link["strength"], place),
}
cut_rules = st.sampled_from(list(RULES))
grown = st.builds(ns.barabasi_albert, st.integers(10, 70), st.integers(1, 3), seeds)


def plain_split(graph, cut):
    """Cuts the graph, and yields each cut's round, path and link."""

    def highest(nodes):
        return min(nodes, key=lambda node: (-graph.degree[node], node), default=None)

    for number in range(1, len(graph)):
        contests = []
        for fragment in nx.connected_components(graph):
            leader = highest(fragment)
            rival = highest(fragment - set(nx.single_source_shortest_path_length(graph, leader, 2)))
            contests += [] if rival is None else [(leader, rival)]
        if not contests:
            return
        for leader, rival in sorted(contests):
            while nx.has_path(graph, leader, rival):
                path = min(nx.all_shortest_paths(graph, leader, rival))
                links = enumerate(pairwise(path[1:-1]))
                _, link = min(links, key=lambda item: RULES[cut](item[0], graph.edges[item[1]]))
                graph.remove_edge(*link)
                yield number, path, set(link)


@settings(max_examples=120)
@given(small_networks(max_nodes=40) | grown, cut_rules)
@example(ns.Network.from_networkx(nx.path_graph(70)), "oldest")
@example(ns.Network.from_networkx(nx.cycle_graph(70)), "weakest")
@example(ns.Network.from_networkx(nx.grid_2d_graph(6, 7)), "newest")
def test_every_cut_equals_that_of_the_plain_rule(network, cut):
    model, graph = ns.Splitting(network=network, cut=cut), plain_graph(network)
    for expected in plain_split(graph, cut):
        model.advance()
        move = model.last_move
        assert (move.round, move.path, set(move.link)) == expected
        assert groups_of(model.fragments) == sorted(nx.connected_components(graph), key=min)
        sides = tuple(len(nx.node_connected_component(graph, move.path[end])) for end in (0, -1))
        assert move.sides == (None if nx.has_path(graph, *move.link) else sides)
    assert model.step == model.last_step
    for fragment in nx.connected_components(graph):
        assert set(model.leaders[list(fragment)]) == {max(sorted(fragment), key=graph.degree)}


@given(grown, cut_rules, seeds)
def test_shuffling_equals_renumbering_the_nodes(network, cut, seed):
    number = permutation(network.nodes, seed)
    shuffled = ns.split(network, cut, shuffle=True, seed=seed)
    renumbered = ns.split(network.with_links(number[network.links]), cut)
    assert number[shuffled.cuts].tolist() == renumbered.cuts.tolist()
    assert number[shuffled.leaders].tolist() == renumbered.leaders[number].tolist()


@given(grown, cut_rules)
def test_each_round_is_measured_against_the_one_before(network, cut):
    model = ns.Splitting(network=network, cut=cut)
    for end in model.round_ends.tolist():
        before = model.fragments
        model.advance(end - model.step)
        sample, fragments = model.sample(), groups_of(model.fragments)
        assert sample["overlap"] == ns.overlap(before, model.fragments)
        assert sample["modularity"] == pytest.approx(nx.community.modularity(plain_graph(network), fragments))
        assert sample["fragments"] == len(fragments)


def test_tables_of_a_path_of_five():
    graph = nx.path_graph("abcde")
    nx.set_node_attributes(graph, dict(zip("abcde", [0, 0, 1, 1, 1], strict=True)), "side")
    model = ns.Splitting(network=graph)
    model.advance(99)
    tables = model.tables()
    assert [tables["cuts"][column] for column in ("round", "source", "target")] == [[1], ["c"], ["d"]]
    assert tables["fragments"] == {
        "leader": ["b", "d"],
        "size": [3, 2],
        "theta_side": [pytest.approx(2 * np.pi / 3), 0],
    }


@pytest.mark.parametrize("graph", [nx.star_graph(5), nx.complete_graph(4), nx.empty_graph(3)])
def test_a_network_with_no_rival_does_not_split(graph):
    found = ns.split(graph)
    assert (found.rounds, len(found.cuts), found.network.edges) == (0, 0, len(graph.edges))
    assert [sample["step"] for sample in ns.Run(ns.Recipe.parse("splitting", network=graph)).replay()] == [0]


def test_the_user_is_told_when_the_rule_has_little_to_go_by():
    assert "no times" in ns.Splitting(network=nx.path_graph(5)).caveat
    assert "weigh the same" in ns.Splitting(nodes=20, cut="weakest").caveat
    assert ns.Splitting(nodes=20).caveat is None
