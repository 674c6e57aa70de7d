import io

import networkx as nx
import numpy as np
import pytest
from network_files import links, read, workbook

from netsec_core import InputError

NAMED = ",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n"


@pytest.mark.parametrize(
    "text",
    [
        NAMED,
        "Friends\n\nname" + NAMED,
        "a b c\na 0 2 0\nb 2 0 3\nc 0 3 0",
        "a,b,c\n0,2,0\n2,0,3\n0,3,0",
        "a,0,2,0\nb,2,0,3\nc,0,3,0",
        ",a,b,c\na,-,2,\nb,,-,3\nc,,,-",
        ",a,b,c\na\nb,2\nc,0,3",
        ";c;a;b\na;0;0;2,0\nb;3,0;2,0;0\nc;0;0;3,0",
        ",V1,V2,V3\na,0,2,0\nb,2,0,3\nc,0,3,0",
        ",a,b,c,Total\na,0,2,0,2\nb,2,0,3,5\nc,0,3,0,3\nTotal,2,5,3,10",
        workbook(Ties=[[None, "a", "b", "c"], ["a", 0, 2, 0], ["b", 2, 0, 3], ["c", None, 3, 0]]),
    ],
)
def test_every_layout_of_a_named_matrix_is_the_same_network(text):
    assert links(text) == [("a", "b", 2), ("b", "c", 3)]


@pytest.mark.parametrize("size", [3, 4, 5, 12])
@pytest.mark.parametrize(("index", "header"), [(True, True), (False, True), (False, False)])
def test_matrices_as_pandas_and_numpy_write_them(size, index, header):
    graph = nx.gnm_random_graph(size, size - 1, seed=size)
    table = nx.to_pandas_adjacency(graph, dtype=int)
    stream = io.BytesIO()
    np.savetxt(stream, table)
    for text in table.to_csv(index=index, header=header), stream.getvalue():
        network = read(text).network
        assert network.nodes == size
        assert sorted(map(sorted, network.links.tolist())) == sorted(map(sorted, graph.edges))
        assert (network.weights == 1).all()


def test_an_asymmetric_matrix_is_directed():
    assert links("0 1 1\n1 0 0\n0 0 0") == [("1", "2", 2), ("1", "3", 1)]
    assert links("0 5 1\n2 0 0\n0 0 0") == [("1", "2", 7), ("1", "3", 1)]


def test_the_user_can_say_what_a_table_is():
    assert links("0 1 1\n1 0 0\n0 0 0", table="links") == [("0", "1", 1)]
    assert links(",x,y,z\na,1,0,0\nb,0,0,1", table="matrix") == [("a", "x", 1), ("b", "z", 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NAMED.replace("c,0,3", "d,0,3"), "has a column 'c', but no such row"),
        (NAMED.replace("0,3\n", "0,many\n"), "Line 3: the entry 'many'"),
        (",x,y,z\na,1,0,0\nb,0,0,1", "matrix of 2 by 3"),
        ("0,1,0,0,0,1\n1,0,1,0,0,0\n0,1,0,0,0,0", "matrix of 3 by 6"),
    ],
)
def test_a_faulty_matrix_is_not_mistaken_for_a_list_of_links(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
