"""Files made to exhaust the reader are refused, in a process whose memory and time are capped."""

import gzip
import json
import struct
import subprocess
import sys
import zipfile

import pytest
from network_files import workbook, zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are set with Linux's rlimit")

SPARE_BYTES = 500_000_000  # beyond what the libraries take when imported
SECONDS = 20  # of processor time, for all the files together

READ_UNDER_CAPS = f"""
import json, pathlib, resource, sys, time
import igraph, psutil, python_calamine, scipy.io
from netsec_core import InputError, read_network

for cap, value in (
    (resource.RLIMIT_AS, psutil.Process().memory_info().vms + {SPARE_BYTES}),
    (resource.RLIMIT_CPU, int(time.process_time()) + {SECONDS}),
):
    resource.setrlimit(cap, (value, value))
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        print(json.dumps([path.name, repr(read_network(path))]), flush=True)
    except InputError as error:
        print(json.dumps([path.name, str(error)]), flush=True)
"""


def gzip_bomb():
    return gzip.compress(bytes(10**7)) * 200


def zip_that_understates_its_size():
    content = bytearray(zipped({"a.csv": bytes(150_000_000)}))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 10)
    return bytes(content)


def entity_bomb():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    return f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{entities}]><graphml><node id="&e10;"/></graphml>'


def many(pattern, count):
    return "".join(pattern.format(number) for number in range(count))


HOSTILE = {
    "gzip bomb": (gzip_bomb, "more than 100 MB"),
    "zip bomb": (lambda: zipped({"a.csv": bytes(101_000_000)}), "more than 100 MB"),
    "lying zip": (zip_that_understates_its_size, "damaged"),
    "bzip2 in a zip": (lambda: zipped({"a.csv": "a,b"}, zipfile.ZIP_BZIP2), "unusual compression"),
    "nested archives": (lambda: zipped({"a": zipped({"b": zipped({"c": zipped({"d": "a,b"})})})}), "within"),
    "crowded zip": (lambda: zipped(dict.fromkeys(map(str, range(2000)), "")), "1,000 files"),
    "entities": (entity_bomb, "entities"),
    "outside entity": (
        lambda: '<!DOCTYPE gexf [<!ENTITY e SYSTEM "other.txt">]><gexf>&e;</gexf>',
        "entities",
    ),
    "deep XML": (lambda: "<graphml>" + "<a>" * 10**6, "nesting"),
    "deep JSON": (lambda: "[" * 10**6, "nesting"),
    "deep GML": (lambda: "graph [" + "a [" * 10**6, "nesting"),
    "a long GML text": (lambda: 'graph [ a "' + "&" * 10**7 + '" ]', "20,000 bytes"),
    "wide JSON": (lambda: "[" + "[]," * 10**7, "objects and lists"),
    "one long line": (lambda: "a" + "," * 30_000_000, "bytes in one line"),
    "one long row": (lambda: "a,b\n" + ('"\n"' + "," * 1000) * 30_000, "bytes in one row"),
    "long indents": (lambda: (" " * 900_000 + "a\n") * 9, "one column"),
    "too many lines": (lambda: "1 2\n" * 10**7, "lines"),
    "too many nodes": (lambda: many("a{0} b{0}\n", 300_000), "200,000 nodes"),
    "too many GML nodes": (lambda: "graph [" + "node [ ]" * 10**6, "200,000 nodes"),
    "too many XML nodes": (lambda: "<gexf>" + '<node id="a"/>' * 10**6, "200,000 nodes"),
    "a GML key a node": (lambda: f"graph [{many('node [ id {0} k{0} 1 ]', 50_000)}]", "different keys"),
    "a JSON key a node": (
        lambda: json.dumps({"nodes": [{"id": id, f"k{id}": 1} for id in range(30_000)], "links": []}),
        "values of attributes",
    ),
    "claimed vertices": (lambda: "*Vertices 999999999999", "limit is 200,000"),
    "claimed entries": (
        lambda: "%%MatrixMarket matrix coordinate real general\n9 9 99999999999",
        "link records",
    ),
    "claimed cells": (lambda: "%%MatrixMarket matrix array real general\n199999 199999", "cells"),
    "a far cell": (
        lambda: workbook(A='<row><c><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'),
        "cells",
    ),
    "a much shared text": (
        lambda: workbook(
            f"<sst><si><t>{'a' * 10**6}</t></si></sst>", A='<row><c t="s"><v>0</v></c></row>' * 5000
        ),
        "more than 100 MB",
    ),
    "claimed texts": (lambda: workbook('<sst uniqueCount="99999999999"></sst>', A=""), "no rows"),
}


def test_hostile_files_are_refused_within_the_caps(tmp_path):
    for name, (make, _) in HOSTILE.items():
        content = make()
        (tmp_path / name).write_bytes(
            gzip.compress(content.encode(), 1) if isinstance(content, str) else content
        )
    with (tmp_path / "oversized").open("wb") as sparse:
        sparse.truncate(10**9)

    reader = subprocess.run([sys.executable, "-c", READ_UNDER_CAPS, tmp_path], capture_output=True, text=True)
    assert reader.returncode == 0, reader.stdout + reader.stderr
    answers = dict(map(json.loads, reader.stdout.splitlines()))
    for name, (_, cause) in (HOSTILE | {"oversized": (None, "more than 100 MB")}).items():
        assert cause in answers[name].removeprefix(name), name
