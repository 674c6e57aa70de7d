import networkx as nx
import numpy as np
import pytest
from graphs import groups_of, network_of, plain_graph, small_networks
from hypothesis import given

import netsec_core as ns
from netsec_core.graph.network import MAX_EDGES, MAX_NODES, check_size
from netsec_core.graph.records import merge_records


@given(small_networks())
def test_adjacency_lists_neighbours_in_node_order_with_their_links(network):
    graph, (start, neighbour, link) = plain_graph(network), network.adjacency
    for node in graph:
        row = slice(start[node], start[node + 1])
        assert neighbour[row].tolist() == sorted(graph[node])
        assert link[row].tolist() == [graph[node][other]["age"] for other in sorted(graph[node])]


@given(small_networks())
def test_components_are_numbered_by_their_lowest_nodes(network):
    expected = sorted(nx.connected_components(plain_graph(network)), key=min)
    assert groups_of(network.components) == expected
    assert [network.components[min(nodes)] for nodes in expected] == list(range(len(expected)))


def test_networkx_round_trip_keeps_order_names_weights_and_attributes():
    graph = nx.Graph(name="three")
    graph.add_nodes_from([("z", {"side": "left"}), "007", ((1, 2), {"side": "right"})])
    graph.add_edge("z", (1, 2), weight=2.5)
    graph.add_edge("z", "007")
    network = ns.Network.from_networkx(graph)
    assert (network.links.tolist(), network.weights.tolist()) == ([[0, 2], [0, 1]], [2.5, 1])
    back = network.to_networkx()
    assert (back.name, list(back.nodes(data=True))) == ("three", list(graph.nodes(data=True)))
    assert list(back.edges(data="weight")) == [("z", (1, 2), 2.5), ("z", "007", 1)]


def test_directed_links_weigh_two_if_returned_and_loops_go():
    network = ns.Network.from_networkx(nx.MultiDiGraph([(0, 1), (0, 1), (1, 1), (1, 2), (2, 1)]))
    assert (network.links.tolist(), network.weights.tolist()) == ([[0, 1], [1, 2]], [1, 2])


@pytest.mark.parametrize(("weights", "merged"), [([3, 5, 3, 5], [3, 5]), ([3, 5, 4, 5], [7, 10])])
def test_a_list_that_says_everything_twice_counts_it_once(weights, merged):
    found = merge_records([(2, 1), (0, 1), (1, 2), (1, 0)], weights, both_ways_once=True)
    assert (found.links.tolist(), found.weights.tolist()) == ([[2, 1], [0, 1]], merged)


@pytest.mark.parametrize("weight", [float("nan"), float("inf"), "heavy", [1, 2]])
def test_a_weight_must_be_a_finite_number(weight):
    with pytest.raises(ns.InputError, match="finite number"):
        ns.Network.from_networkx(nx.Graph([(0, 1, {"weight": weight})]))


def test_largest_component_keeps_order_and_attributes():
    network = ns.Network("abcde", np.array([(4, 2), (0, 3), (1, 2)]), [1, 2, 3], {"x": [0, 1, 2, 3, 4]})
    largest = network.largest_component()
    assert (largest.names, largest.attributes) == (["b", "c", "e"], {"x": [1, 2, 4]})
    assert (largest.links.tolist(), largest.weights.tolist()) == ([[2, 1], [0, 1]], [1, 3])


def test_read_only_arrays_are_accepted():
    links = np.array([(0, 1)], np.int32)
    links.flags.writeable = False
    assert ns.measure(ns.Network(range(2), links, [1])).components == 1


def test_a_path_is_not_taken_for_a_network():
    with pytest.raises(TypeError, match="read_network"):
        ns.measure("karate.gml")


def test_limits():
    check_size(MAX_NODES, MAX_EDGES)
    with pytest.raises(ns.InputError, match="200,001 nodes"):
        check_size(MAX_NODES + 1, 0)


@pytest.mark.parametrize("model", ["seceder", "splitting"])
def test_no_run_starts_from_a_network_that_its_recipe_could_not_hold(model):
    with pytest.raises(ns.InputError, match="limit"):
        ns.Recipe.parse(model, network=network_of(MAX_NODES + 1, []))
