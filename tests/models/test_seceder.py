import networkx as nx
import pytest
from graphs import is_simple, network_of, plain_graph, seeds, small_networks
from hypothesis import example, given
from hypothesis import strategies as st
from plain_draws import Draws

import netsec_core as ns
from netsec_core.graph.draws import Purpose

rules = st.fixed_dictionaries(
    {
        "seed": seeds,
        "p": st.sampled_from([0, 0.3, 1]),
        "candidates": st.integers(1, 5),
        "spare": st.sampled_from(["anywhere", "nearby"]),
    }
)


def plain_step(graph, step, seed, p, candidates, spare):
    """The paper's four steps on a NetworkX graph, with the product's random numbers."""
    nodes, drawn, draws = len(graph), [], Draws(seed, Purpose.CANDIDATES, step)
    for _ in range(candidates):
        drawn.append(draws.other_than(drawn, nodes))

    distances = [nx.single_source_shortest_path_length(graph, node) for node in drawn]
    centrality = [(len(found), -max(found.values())) for found in distances]
    tied = [node for node, own in zip(drawn, centrality, strict=True) if own == min(centrality)]
    role_model = tied[Draws(seed, Purpose.TIE, step).below(len(tied))]

    draws = Draws(seed, Purpose.MOVE, step)
    mover = [node for node in graph if node != role_model][draws.below(nodes - 1)]
    degree = graph.degree[mover]
    graph.remove_edges_from(list(graph.edges(mover)))
    targets = [role_model, *draws.sample(graph[role_model], degree - 1)] if degree else []
    if spare == "nearby":
        targets += draws.sample(nx.node_boundary(graph, targets), degree - len(targets))
    while len(targets) < degree:
        targets.append(draws.other_than([mover, *targets], nodes))

    for index in range(degree):
        if draws.uniform() < p and degree < nodes - 1:
            targets[index] = draws.other_than([mover, *targets], nodes)
    for index, target in enumerate(targets):
        graph.add_edge(mover, target, age=step * nodes**2 + index, strength=1)
    return drawn, centrality, role_model, mover, targets


def links_by_age(graph):
    return [
        ({u, v}, link["strength"]) for u, v, link in sorted(graph.edges.data(), key=lambda e: e[2]["age"])
    ]


@given(small_networks(min_nodes=5), rules, st.lists(st.integers(1, 50), min_size=1, max_size=3))
@example(ns.random_network(150, 170, 1), {"seed": 1, "p": 0.1, "candidates": 3, "spare": "anywhere"}, [400])
@example(ns.random_network(90, 150, 1), {"seed": 1, "p": 0.1, "candidates": 70, "spare": "nearby"}, [9])
@example(ns.random_network(70, 150, 1), {"seed": 1, "p": 0.1, "candidates": 32, "spare": "nearby"}, [20])
@example(ns.random_network(70, 150, 1), {"seed": 1, "p": 0.1, "candidates": 1, "spare": "nearby"}, [300])
@example(ns.random_network(2, 1, 1), {"seed": 1, "p": 1, "candidates": 2, "spare": "nearby"}, [99])
def test_batches_of_any_size_equal_the_plain_rule_taken_a_step_at_a_time(network, rule, batches):
    model, graph = ns.Seceder(network=network, **rule), plain_graph(network)
    for steps in batches:
        for step in range(model.step + 1, model.step + steps + 1):
            expected = plain_step(graph, step, **rule)
        model.advance(steps)
        assert links_by_age(plain_graph(model.network)) == links_by_age(graph)
        move = model.last_move
        centrality = [
            (size, -far) for size, far in zip(move.component_sizes, move.eccentricities, strict=True)
        ]
        assert (move.candidates, centrality, move.role_model, move.mover, move.targets) == expected


@given(small_networks(min_nodes=5), rules)
def test_a_step_moves_only_the_movers_links_and_keeps_their_number(network, rule):
    model = ns.Seceder(network=network, **rule)
    for _ in range(10):
        before = model.network
        model.advance()
        after, move = model.network, model.last_move
        assert is_simple(after)
        assert move.mover != move.role_model
        assert len(move.targets) == before.degrees[move.mover]
        others = [link for link in before.links.tolist() if move.mover not in link]
        assert after.links.tolist() == others + [[move.mover, target] for target in move.targets]
        if move.targets and not move.strayed:
            assert move.targets[0] == move.role_model


def test_one_long_advance_equals_single_steps():
    whole, stepwise = ns.Seceder(nodes=600, seed=3), ns.Seceder(nodes=600, seed=3)
    whole.advance(3000)
    for _ in range(3000):
        stepwise.advance()
    assert whole.network.links.tolist() == stepwise.network.links.tolist()


def test_networks_and_states_once_handed_out_never_change():
    model = ns.Seceder(nodes=30, seed=1)
    model.advance(5)
    network, state = model.network, model.state()
    before = network.links.tolist(), state["links"].tolist(), state["born"].tolist()
    model.advance(100)
    assert (network.links.tolist(), state["links"].tolist(), state["born"].tolist()) == before


def test_an_attribute_never_replaces_a_column_of_results():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, "mine", "degree")
    nodes = ns.Seceder(network=graph, seed=1).tables()["nodes"]
    assert (nodes["degree"], nodes["given_degree"]) == ([1, 2, 1], ["mine"] * 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"nodes": 10, "edges": 46}, "edges: 10 nodes have only 45 pairs"),
        ({"nodes": 2}, "candidates: 2 nodes cannot give 3"),
        ({"nodes": 1.5}, "nodes: Must be a whole number"),
        ({"p": 1.1}, r"p: Must be at most 1\.$"),
        ({"p": "nan"}, "p: Must be a number"),
        ({"spare": "far"}, "spare: Must be 'anywhere' or 'nearby'"),
        ({"seed": -1}, "seed: Must be at least 0"),
        ({"colour": 1}, "colour: There is no such setting"),
        ({"network": network_of(1, [])}, "at least 2 nodes"),
        ({"network": network_of(5, []), "nodes": 5}, "nodes: A given network has its own"),
    ],
)
def test_impossible_parameters_are_explained(arguments, message):
    with pytest.raises(ns.ParameterError, match=message):
        ns.Seceder(**arguments)


def test_only_live_parameters_change_in_mid_run():
    model = ns.Seceder(nodes=20, seed=1)
    model.change(p=1)
    with pytest.raises(ns.ParameterError, match="mid-run"):
        model.change(p=0, nodes=30)
    model.advance()
    assert model.last_move.strayed == len(model.last_move.targets) > 0
