import xml.etree.ElementTree as ET

import igraph
import networkx as nx
import numpy as np
import pytest

from netsec_core import Network
from netsec_core.files.graph_xml import DrawnNetwork, gexf_lines, graphml_lines

NAMES = ["007", "林小舟", '<b a="1">', "A & B", "=1+1", "two\nlines"]
COLUMNS = {
    "community": [0, 0, 1, 1, 2, 2],
    "share": [0.1, 1 / 3, None, 2, float("nan"), 1e-300],
    "party <": ["a&b", None, "$x$", 5, "NA", "é"],
    "active": [True, False, None, True, True, False],
    "x": list("abcdef"),
}
POSITIONS = np.random.default_rng(1).normal(size=(6, 2))
COLOURS = ["#3B8BD0", "#E69F00"] * 3
NETWORK = Network(NAMES, np.array([[4, 3], [0, 1], [2, 1]]), np.array([0.0, 1 / 3, -2.0]))


def written(lines, tmp_path, drawn=None):
    path = tmp_path / "network.xml"
    path.write_bytes("".join(lines(drawn or DrawnNetwork(NETWORK, COLUMNS, POSITIONS, COLOURS))).encode())
    return path


@pytest.mark.parametrize(("lines", "read"), [(graphml_lines, nx.read_graphml), (gexf_lines, nx.read_gexf)])
def test_networkx_reads_everything_back(lines, read, tmp_path):
    graph = read(written(lines, tmp_path))

    def column(name):
        return [value for _, value in graph.nodes(data=name)]

    assert list(graph) == column("label") == NAMES
    assert not graph.is_directed()
    assert list(graph.edges(data="weight")) == [
        (NAMES[0], NAMES[1], 1 / 3),
        (NAMES[1], NAMES[2], -2),
        (NAMES[3], NAMES[4], 0),
    ]
    assert column("community") == COLUMNS["community"]
    assert column("share") == [0.1, 1 / 3, None, 2, None, 1e-300]
    assert column("party <") == ["a&b", None, "$x$", "5", "NA", "é"]
    assert column("active") == COLUMNS["active"]
    assert column("given_x") == COLUMNS["x"]
    if read is nx.read_graphml:
        assert [column("x"), column("y")] == POSITIONS.T.tolist()
        assert column("color") == COLOURS
    else:
        assert [[viz["position"][axis] for axis in "xy"] for viz in column("viz")] == POSITIONS.tolist()
        assert ["#{r:02X}{g:02X}{b:02X}".format(**viz["color"]) for viz in column("viz")] == COLOURS


def test_igraph_reads_graphml_back_with_the_links_in_order_of_age(tmp_path):
    graph = igraph.Graph.Read_GraphML(str(written(graphml_lines, tmp_path)))
    assert graph.vs["label"] == NAMES
    assert graph.get_edgelist() == [(3, 4), (0, 1), (1, 2)]
    assert graph.es["weight"] == NETWORK.weights.tolist()
    assert [graph.vs["x"], graph.vs["y"]] == POSITIONS.T.tolist()
    assert (graph.vs["color"], graph.vs["community"]) == (COLOURS, COLUMNS["community"])


@pytest.mark.parametrize("lines", [graphml_lines, gexf_lines])
def test_names_that_xml_cannot_tell_apart_stay_different_nodes(lines, tmp_path):
    network = Network([1, "1", "a\x01", "a\x02"], np.array([[0, 1]]), np.ones(1))
    root = ET.parse(written(lines, tmp_path, DrawnNetwork(network, {}, POSITIONS[:4], COLOURS[:4])))
    assert len({node.get("id") for node in root.iterfind(".//{*}node")}) == 4
