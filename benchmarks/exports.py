"""Writing files: beside NetworkX and pandas, and at ten times the size."""

import io
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

import netsec_core as ns
from netsec_core.files.csv_text import csv_bytes
from netsec_core.files.graph_xml import DrawnNetwork, graphml_lines

from ._frame import SEEDS, Race, Row, compare, timed


def rows() -> Iterator[Row]:
    yield compare("Write GraphML, 30,000 links", "NetworkX", 1, map(_graphml_race, SEEDS))
    yield compare("Write edges.csv, 300,000 links", "pandas", 1, map(_csv_race, SEEDS))
    with TemporaryDirectory() as folder:
        for name in "edges.csv", "picture.png", "picture.svg", "picture.pdf", "network.gexf":
            small, large = (_seconds(nodes, Path(folder) / name, step=0) for nodes in (1000, 10_000))
            yield Row(f"Export {name}, 1,000 nodes", small)
            yield Row(f"Export {name}, ten times the nodes", large / small, "×", target=15)
        yield Row(
            "Export a GIF, 1,000 nodes, a frame", _seconds(1000, Path(folder) / "a.gif", seconds=1) / 15
        )


def _seconds(nodes: int, path: Path, **options: Any) -> float:
    recipe = ns.Recipe.parse("splitting", {"nodes": nodes}, seed=1)
    return timed(lambda: ns.export(recipe, path, overwrite=True, **options), repeats=2, budget=5)[0]


def _graphml_race(seed: int) -> Race:
    network = ns.random_network(10_000, 30_000, seed=seed)
    positions = np.random.default_rng(seed).normal(size=(network.nodes, 2))
    drawn = DrawnNetwork(network, {}, positions, ["#3B8BD0"] * network.nodes)
    graph = network.to_networkx()
    for node, (x, y) in enumerate(positions.tolist()):
        graph.nodes[node].update(label=str(node), x=x, y=y, color="#3B8BD0")

    def peer() -> str:
        stream = io.BytesIO()
        nx.write_graphml(graph, stream, prettyprint=False)
        return stream.getvalue().decode()

    def agree(ours: str, theirs: str) -> bool:
        first, second = nx.parse_graphml(ours), nx.parse_graphml(theirs)
        return bool(first.adj == second.adj and first.nodes == second.nodes)

    return Race(lambda: "".join(graphml_lines(drawn)), peer, agree)


def _csv_race(seed: int) -> Race:
    sources, targets = ns.random_network(100_000, 300_000, seed=seed).links.T.tolist()
    table = {"source": [f"node{end}" for end in sources], "target": [f"node{end}" for end in targets]}
    frame = pd.DataFrame(table)
    return Race(
        lambda: csv_bytes(table),
        lambda: frame.to_csv(index=False, lineterminator="\n").encode(),
        bytes.__eq__,
    )
