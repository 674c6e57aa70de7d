import networkx as nx
from netsec_dashboard.components.lessons.facts import facts_of

from netsec_core import Seceder
from netsec_core.models.splitting import Splitting


def test_fragments_and_parties_of_a_path():
    """It parts into 0-1-2 and 3-4; node 5 is alone."""
    graph = nx.path_graph(5)
    graph.add_node(5)
    nx.set_node_attributes(graph, dict(enumerate("aabbba")), "party")
    opening, model = Splitting(network=graph), Splitting(network=graph)
    model.advance(1)
    facts = facts_of(model, opening)
    expected = {
        **{"largest": 3, "second_largest": 2, "median_size": 2, "hub_fragment": 3},
        **{"fragments_of_two_or_more": 2, "first_leader": "1", "first_rival": "4", "links_kept": 3 / 4},
        **{"purity": 4 / 5, "one_sided": 1, "largest_first": 2, "largest_second": 1},
    }
    assert {name: facts[name]() for name in expected} == expected


def test_a_seceder_against_networkx():
    opening, model = (Seceder(nodes=40, edges=120, p=0, seed=3) for _ in range(2))
    model.advance(30)
    facts, graph = facts_of(model, opening), model.network.to_networkx()
    assert facts["mover_triangles"]() == nx.triangles(graph, model.last_move.mover) > 0
    assert facts["links_kept"]() == nx.intersection(graph, opening.network.to_networkx()).size() / 120
    assert facts["largest_component"]() == max(map(len, nx.connected_components(graph)))
    assert facts["mates_kept"]() < facts_of(opening, opening)["mates_kept"]() == 1
