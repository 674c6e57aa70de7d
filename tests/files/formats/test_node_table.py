import pytest
from network_files import links, read, workbook

from netsec_core import InputError

LINKS = "from,to\na,b\nb,007\n"


@pytest.mark.parametrize(
    "table",
    [
        "name,age,zip\n007,30.5,0123\nb,NA,\nd,4,9\n",
        "People;;\n\nage;zip;who\n30,5;0123;007\n;;b\n4;9;d\n34,5;;Total\n",
        workbook(People=[["Id", "age", "zip"], ["007", 30.5, "0123"], ["b"], ["d", 4, 9]]),
    ],
)
def test_a_node_table_declares_nodes_and_adds_attributes(table):
    reading = read(LINKS, nodes=table)
    assert reading.network.names == ["007", "b", "d", "a"]
    assert reading.network.attributes == {"age": [30.5, None, 4, None], "zip": ["0123", None, "9", None]}
    assert links(LINKS, nodes=table) == links(LINKS)
    assert "Added 1 node with no links from it: 'd'." in reading.report.notes
    assert "It has no row for 1 node: 'a'." in reading.report.notes


@pytest.mark.parametrize("table", ["node,side\nb,R\na,L", "node,side\n2,R\n1,L"])
def test_it_may_name_nodes_by_label_or_id_and_leaves_a_declared_order_alone(table):
    network = read("*Vertices 2\n1 a\n2 b", nodes=table).network
    assert (network.names, network.attributes) == (["a", "b"], {"side": ["L", "R"]})


def test_a_table_with_no_header_loses_no_row():
    assert read(LINKS, nodes="a 1\nb 2\n007 3").network.attributes == {"column 2": [1, 2, 3]}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("name,age\nx,1\ny,2", "No column holds the names"),
        ("name,age\na,1\na,2", "Lines 2 and 3 say different"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(table, cause):
    with pytest.raises(InputError, match=f"^nodes: {cause}"):
        read(LINKS, nodes=table)
