import io
import json

import networkx as nx
import pytest
import scipy.io
from network_files import links, links_of, read

from netsec_core import InputError, Network

NAMES = ["007", "NA", "林小舟", "a & <b>", "x?a=1&copy=2", "alone"]


def graph():
    made = nx.Graph()
    made.add_nodes_from((name, {"party": number % 2}) for number, name in enumerate(NAMES))
    made.add_weighted_edges_from((NAMES[number], NAMES[number + 1], number + 0.5) for number in range(4))
    return made


WRITERS = {
    "GML": lambda graph: "\n".join(nx.generate_gml(graph)),
    "GraphML": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "GEXF": lambda graph: "\n".join(nx.generate_gexf(graph)),
    "node-link JSON": lambda graph: json.dumps(nx.node_link_data(graph, edges="edges")),
    "Cytoscape JSON": lambda graph: json.dumps(nx.cytoscape_data(graph)),
}


@pytest.mark.parametrize("format", WRITERS)
def test_what_networkx_writes_reads_back_whole(format):
    reading = read(WRITERS[format](graph()))
    assert reading.report.format == format
    assert reading.network.names == NAMES
    assert repr(reading.network.attributes["party"]) == "[0, 1, 0, 1, 0, 1]"
    assert links_of(reading.network) == links_of(Network.from_networkx(graph()))


@pytest.mark.parametrize("format", sorted(set(WRITERS)))
def test_directions_and_times_are_kept(format):
    directed = nx.DiGraph(
        [("a", "b", {"year": 2020}), ("b", "a", {"year": 2021}), ("b", "c", {"year": 1999})]
    )
    assert links(WRITERS[format](directed)) == [("b", "c", 1), ("a", "b", 2)]


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
def test_matrix_market(dense, symmetry):
    matrix = nx.to_scipy_sparse_array(graph())
    stream = io.BytesIO()
    scipy.io.mmwrite(stream, matrix.toarray() if dense else matrix, symmetry=symmetry)
    assert read(stream.getvalue()).network.nodes == 6
    assert links(stream.getvalue()) == [
        (str(number + 1), str(number + 2), number + 0.5) for number in range(4)
    ]


@pytest.mark.parametrize(
    "text",
    [
        '*Network x\n% note\n*Vertices 3\n1 "a" 0.1 0.2 box\n2 b\n3 "c d"\n*Edges\n1 2 1 c Blue\n2 3 c Red',
        '*vertices 3\r1 a\r2 b\r3 "c d"\r*Edgeslist\r2 1 3\r*Partition p\r*Vertices 3\r1\r1\r2',
        '*Vertices 3\n1 a\n2 b\n3 "c d"\n*Matrix\n0 1 0\n0 0 1\n0 0 0',
        'graph [ node [ id "p" label "a" ] node [ id "q" label "b" graphics [ x 1 ] ] node [ id "c d" ]'
        ' edge [ source "p" target "q" ] edge [ source "q" target "c d" ] ]',
        '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c d"}], "links": [[0, 1], [1, 2]]}',
        '{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c d"}], "links": [[0, 1], [1, 2]]}',
        '{"nodes": [{"id": 2, "label": "a"}, {"id": 0, "label": "b"}, {"id": 1, "label": "c d"}],'
        ' "edges": [{"from": 2, "to": 0}, {"from": 0, "to": 1}]}',
        '[{"data": {"source": "a", "target": "b"}}, {"data": {"source": "b", "target": "c d"}}]',
        '<graphml><key id="k" yfiles.type="nodegraphics"/><graph><edge source="n0" target="b"/>'
        '<node id="n0"><data key="k"><y:Shape><y:NodeLabel>a<y:Model/></y:NodeLabel></y:Shape></data></node>'
        '<node id="b"/><node id="c d"/><edge source="b" target="c d"/></graph></graphml>',
        '<?xml version="1.0" encoding="UTF-16"?><gexf><graph><edges><edge source="a" target="b"/>'
        '<edge source="b" target="c d"/></edges></graph></gexf>'.encode("utf-16"),
    ],
)
def test_dialects(text):
    assert links(text) == [("a", "b", 1), ("b", "c d", 1)]


def test_defaults_fill_in_for_missing_values():
    network = read(
        '<graphml><key id="w" for="edge" attr.name="weight"><default>3</default></key>'
        '<key id="p" for="node" attr.name="old" attr.type="boolean"><default>false</default></key>'
        '<graph><node id="a"/><node id="b"><data key="p">true</data></node>'
        '<edge source="a" target="b"/></graph></graphml>'
    ).network
    assert (network.attributes, network.weights.tolist()) == ({"old": [False, True]}, [3])


def test_a_repeated_label_gets_its_id():
    assert read("*Vertices 3\n1 a\n2 a\n3 b").network.names == ["a", "a (2)", "b"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]", "GML is broken.*line 3"),
        ("graph [\nnode [ id 1 ]\nnode [", "GML is broken.*line 3"),
        ("*Vertices 2\n*Edges\n1 3", "Line 3: '3' is not a vertex number from 1 to 2"),
        ("*Vertices 2\n*Edges\n1 2 heavy", "Line 3: the weight 'heavy'"),
        (
            '<gexf>\n<node id="a"/>\n<edge source="a" target="b"/></gexf>',
            "Line 3: .* 'b' that is not declared",
        ),
        ('<graphml>\n<graph>\n<node id="a"', "Line 3: the XML is broken"),
        ("<graphml><graph/>\n<graph/></graphml>", "Line 2: a second graph"),
        ('{"nodes": [],\n"links": [}', "Line 2, column 11"),
        ('{"name": "x"}', "holds no network"),
        ('{"format": 1, "model": "seceder"}', "saved run"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 3", "Line 3"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 3", "2 by 3"),
        ("<!DOCTYPE html>\n<p>Moved, sorry</p>", "web page"),
        ("digraph G {\n a -> b\n}", "Graphviz"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 5", "Git LFS"),
        (b"%PDF-1.4\n1 0 obj", "not a network"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
