import gzip
import json

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from network_files import links, links_of, read, zipped

import netsec_core as ns
from netsec_core.files.csv_text import csv_bytes
from netsec_core.files.graph_xml import DrawnNetwork, gexf_lines, graphml_lines


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: zipped({"data/file": content})])
def test_real_files_give_their_known_figures(networks, pack):
    for name, expected in json.loads((networks / "expected.json").read_text("utf-8")).items():
        content = pack((networks / name).read_bytes())
        if expected.pop("outcome") == "refuse":
            with pytest.raises(ns.InputError):
                read(content)
            continue
        reading = read(content)
        assert set(expected.pop("labels_include", [])) <= set(reading.network.names), name
        figures = vars(reading.report) | vars(ns.measure(reading.network))
        assert {key: figures[key] for key in expected} == pytest.approx(expected, abs=1e-8), name


def test_the_blogs_keep_their_labels_parties_and_returned_links(networks):
    blogs = ns.read_network(networks / "polblogs.gml")
    assert "charlineandjamie.com/dotnetweb01a/blogdisplay.aspx?logname=jamie&logcatid=48" in blogs.names
    assert np.bincount(blogs.attributes["value"]).tolist() == [758, 732]
    assert ns.split(blogs, cut="weakest").rounds == 43


def test_the_python_api_takes_paths_and_checks_its_options(tmp_path):
    (tmp_path / "links.csv").write_text("a,b\nb,c\nd,e\n", "utf-8")
    (tmp_path / "nodes.csv").write_text("name,age\na,1\nd,2\n", "utf-8")
    network = ns.read_network(
        str(tmp_path / "links.csv"), node_table=tmp_path / "nodes.csv", largest_component=True
    )
    assert (network.names, network.attributes) == (["a", "b", "c"], {"age": [1, None, None]})
    for option in {"wieght": "w"}, {"header": -1}, {"encoding": "punycode"}, {"encoding": "nonsense"}:
        with pytest.raises(ns.ParameterError, match=next(iter(option))):
            ns.read_network(tmp_path / "links.csv", **option)


def test_an_archive_gives_its_network_and_the_node_table_beside_it():
    gml = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"
    clutter = {"net.txt": "About it", "README": "", "__MACOSX/._net.gml": "x"}
    assert links(zipped({"net.gml": gml, **clutter})) == [("1", "2", 1)]
    pair = zipped({"x/edges.csv": "from,to\na,b", "x/nodes.csv": "id,age\nb,2\na,1"})
    assert read(pair).network.attributes == {"age": [2, 1]}
    with pytest.raises(ns.InputError, match=r"several networks: 'a\.gml', 'b\.gml'"):
        read(zipped({"a.gml": gml, "b.gml": gml}))
    with pytest.raises(ns.InputError, match="cut short"):
        read(gzip.compress(gml.encode())[:-9])


AWKWARD = [
    "=1+1",
    "'=1",
    "-",
    "007",
    "NA",
    " a ",
    "a",
    "# x",
    "% y",
    "#z",
    "source",
    "a\nb",
    'a"b',
    "a;b",
    "{}",
]
names = st.lists(
    st.sampled_from(AWKWARD) | st.text(" \t\n\r,;|\"'#%=+-<&{}[]*.01aZé林", min_size=1, max_size=5),
    min_size=3,
    max_size=8,
    unique=True,
)


@given(names)
@example(AWKWARD)
def test_our_own_exports_read_back_unchanged(names):
    path = np.array([[node + 1, node] for node in range(len(names) - 2)])
    network = ns.Network(names, path, np.arange(len(path)) + 0.1)
    edges = {"source": network.names_of(path[:, 0]), "target": network.names_of(path[:, 1])}
    degrees = {"degree": network.degrees.tolist()}
    drawn = DrawnNetwork(network, degrees, np.zeros((len(names), 2)), ["#000000"] * len(names))
    for reading in (
        read(
            csv_bytes(edges | {"weight": network.weights.tolist()}),
            nodes=csv_bytes({"node": names} | degrees),
        ),
        read("".join(graphml_lines(drawn))),
        read("".join(gexf_lines(drawn))),
    ):
        assert reading.network.names == names
        assert links_of(reading.network) == links_of(network)
        assert reading.network.attributes["degree"] == degrees["degree"]
