"""Damaged files give a sound network or an InputError, and nothing else.

For a longer search, set NETSEC_FUZZ_ROUNDS, and NETSEC_FUZZ_SEED to vary it.
"""

import gzip
import os
import random

import numpy as np
import pytest
from network_files import read, workbook, zipped

from netsec_core import InputError
from netsec_core.runs.embedding import EmbeddedNetwork

ROUNDS = int(os.environ.get("NETSEC_FUZZ_ROUNDS", "200"))
SHEET = (
    '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>2</v></c></row>'
    "<row><c><v>2</v></c><c><v>3</v></c></row>"
)
SAMPLES = {
    "csv": 'Title\nsource,target,weight,date\na,"b c",1.5,2024-01-02\nb c,d,2,2023-01-02\n',
    "konect": "% bip weighted\n1 2 3 4\n2 3 1,5 5\n# x\n3 1 2 6\n",
    "networkx": "a b {'weight': 2}\nb c {}\n",
    "matrix": ",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
    "bare matrix": "0 1 0\n1 0 1\n0 1 0\n",
    "node table": "name,age,zip\na,1,007\nb,2.5,\nc,NA,x\n",
    "pajek": '*Vertices 3 1\n1 "a b"\n2 c\n*Arcs :1\n1 2 1\n*Edgeslist\n1 2 3\n*Matrix\n0 1\n',
    "gml": 'graph [ directed 1 node [ id 1 label "a&#38;" v 1 ] node [ id "b" ] '
    'edge [ source 1 target "b" value 2 ] ]',
    "mtx": "%%MatrixMarket matrix coordinate real symmetric\n%\n3 3 2\n2 1 1.5\n3 2 2\n",
    "dense mtx": "%%MatrixMarket matrix array integer symmetric\n2 2\n0\n1\n0\n",
    "json": '{"nodes": [{"id": "a", "n": 1}, {"id": 2}], '
    '"links": [{"source": "a", "target": 2, "value": 1}]}',
    "cytoscape": '{"elements": [{"data": {"name": "a"}}, {"data": {"source": 0, "target": 0}}]}',
    "graphml": '<?xml version="1.0" encoding="UTF-8"?><graphml>'
    '<key id="k" attr.type="int"><default>1</default></key>'
    '<graph><node id="a"><data key="k">2</data></node><node id="b"/>'
    '<edge source="a" target="b"/></graph></graphml>',
    "gexf": '<gexf><graph><attributes><attribute id="0" type="float"/></attributes><node id="a" label="A">'
    '<attvalue for="0" value="1"/></node><node id="b"/>'
    '<edge source="a" target="b" start="1"/></graph></gexf>',
    "sheet": SHEET,
    "zip": zipped({"edges.csv": "a,b\nb,c", "nodes.csv": "id,n\na,1"}),
    "gzip": gzip.compress(b"a,b\nb,c", mtime=0),
}
PIECES = [
    *(bytes([byte]) for byte in b"\n\r\t ,;|\"'#%*[]{}<>&-.019e\0\xff"),
    *(b"9" * 30, b"1e999", b"nan", b"null", b"[]", b"{}", b"\\ud800", b'""', b"id", "²٣\u2028".encode()),
]
OPTIONS = [{}] * 9 + [
    {"header": 0},
    {"header": 2},
    {"table": "matrix"},
    {"table": "links", "weight": "3", "time": "1"},
    {"separator": "space", "decimal": "comma"},
    {"encoding": "cp1252", "largest_component": True},
]


def damage(content, draw):
    for _ in range(draw.randint(1, 4)):
        start, other = (draw.randrange(len(content) + 1) for _ in range(2))
        piece = draw.choice(
            [b"", draw.choice(PIECES), draw.choice(PIECES), content[other:][: draw.randrange(30)]]
        )
        content = content[:start] + piece + content[start + draw.choice([0, 0, 1, 1, 3, 10, 1000]) :]
    return content


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_is_read_soundly_or_refused(kind):
    draw = random.Random(kind + os.environ.get("NETSEC_FUZZ_SEED", ""))
    sample = SAMPLES[kind] if isinstance(SAMPLES[kind], bytes) else SAMPLES[kind].encode()
    loaded = 0
    for round in range(ROUNDS):
        content, options = (damage(sample, draw), draw.choice(OPTIONS)) if round else (sample, {})
        print(content, options)  # the last line shown is the one that failed
        if kind == "sheet":
            content = workbook("<sst><si><t>a</t></si></sst>", Links=content.decode("latin-1"))
        try:
            network = (
                read("a,b", nodes=content) if kind == "node table" else read(content, **options)
            ).network
        except InputError:
            continue
        loaded += 1
        assert all(network.names)
        assert np.isfinite(network.weights).all()
        # This checks for loops, double links and repeated names, and that all of it can be stored.
        EmbeddedNetwork.model_validate_json(EmbeddedNetwork.of(network).model_dump_json()).network()
    assert 0 < loaded < ROUNDS
