"""Reading a list of links: its speed beside NetworkX, and how time and memory grow with the file."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np

import netsec_core as ns

from ._frame import Race, Row, compare, timed

LINKS = 1_000_000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (_write(Path(folder, f"{links}.txt"), links) for links in (LINKS // 10, LINKS))
        ours, peer = partial(ns.read_network, large), partial(nx.read_edgelist, large)
        yield compare("Read a million links", "NetworkX read_edgelist", 2, [Race(ours, peer, _agree)])

        weighted = _write(Path(folder, "weighted.csv"), LINKS, "user{},user{},{:.3f}\n")
        ours, peer = (
            partial(ns.read_network, weighted),
            partial(nx.read_weighted_edgelist, weighted, delimiter=","),
        )
        yield compare(
            "Read a million weighted links", "NetworkX read_weighted_edgelist", 2, [Race(ours, peer, _agree)]
        )

        # Ten, and half as much again for the processor's caches, which hold only the smaller file's names.
        times = [timed(partial(ns.read_network, path), budget=3)[0] for path in (small, large)]
        yield Row("Time to read ten times the links", times[1] / times[0], "×", target=15)
        yield Row(
            "Memory to read ten times the links", _peak_bytes(large) / _peak_bytes(small), "×", target=12
        )


def _write(path: Path, links: int, line: str = "{} {}\n") -> Path:
    """Random links in random order, with a mean degree of 20."""
    draw = np.random.default_rng(links)
    sources = draw.integers(links // 10, size=links)
    targets = (sources + draw.integers(1, links // 10, size=links)) % (links // 10)
    path.write_text(
        "".join(
            map(line.format, sources.tolist(), targets.tolist(), draw.random(links).tolist(), strict=True)
        ),
        "utf-8",
    )
    return path


def _agree(network: ns.Network, graph: nx.Graph) -> bool:
    return list(zip(network.names, network.degrees.tolist(), strict=True)) == list(graph.degree)


def _peak_bytes(path: Path) -> int:
    tracemalloc.start()
    try:
        ns.read_network(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
