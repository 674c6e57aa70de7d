"""Each reader through each interface, and at ten times the size."""

import gzip
import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import networkx as nx
from playwright.sync_api import Page

import netsec_core as ns
from tests.network_files import workbook
from tests.serving import COMMAND, Server

from ._browser import browser_page, open_run
from ._frame import Row, require, timed

NODES, LINKS = 300, 30_000


def _text(lines: Callable[[nx.Graph], Iterator[str]]) -> Callable[[nx.Graph], bytes]:
    return lambda graph: "\n".join(lines(graph)).encode()


def _matrix(graph: nx.Graph) -> Iterator[str]:
    return (",".join(map(str, row)) for row in nx.to_numpy_array(graph, dtype=int).tolist())


def _matrix_market(graph: nx.Graph) -> Iterator[str]:
    yield f"%%MatrixMarket matrix coordinate pattern symmetric\n{len(graph)} {len(graph)} {graph.size()}"
    yield from (f"{max(link) + 1} {min(link) + 1}" for link in graph.edges)


_edge_list = _text(partial(nx.generate_edgelist, delimiter=",", data=False))

WRITERS: dict[str, Callable[[nx.Graph], bytes]] = {
    "edge list": _edge_list,
    "edge list in .gz": lambda graph: gzip.compress(_edge_list(graph)),
    "adjacency matrix": _text(_matrix),
    "xlsx": lambda graph: workbook(links=[("source", "target"), *graph.edges]),
    "GML": _text(nx.generate_gml),
    "GraphML": _text(nx.generate_graphml),
    "GEXF": _text(nx.generate_gexf),
    "Pajek": _text(nx.generate_pajek),
    "Matrix Market": _text(_matrix_market),
    "node-link JSON": lambda graph: json.dumps(nx.node_link_data(graph)).encode(),
    "Cytoscape JSON": lambda graph: json.dumps(nx.cytoscape_data(graph)).encode(),
}


def _by_call(path: Path, links: int) -> float:
    seconds, network = timed(partial(ns.read_network, path), budget=3)
    require(network.edges == links, f"{path.name} has {network.edges} links")
    return seconds


def _by_command(path: Path, links: int) -> float:
    began = time.perf_counter()
    done = subprocess.run([*COMMAND, "measure", path, "--json"], check=True, capture_output=True)
    require(json.loads(done.stdout)["edges"] == links, f"netsec measure miscounts {path.name}")
    return time.perf_counter() - began


def _by_page(page: Page, url: str, path: Path, links: int) -> float:
    """From choosing the file to its report."""
    open_run(page, url)
    page.get_by_role("button", name="Open a network", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file", exact=True).click()
    began = time.perf_counter()
    chooser.value.set_files(path)
    report = "document.getElementById('opening-report')?.textContent"
    page.wait_for_function(f"{report}.includes('{links:,} links')")
    return time.perf_counter() - began


def rows() -> Iterator[Row]:
    # The same density, so that a matrix also grows tenfold.
    graphs = [nx.gnm_random_graph(round(NODES * times**0.5), LINKS * times, seed=1) for times in (1, 10)]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, browser_page() as page:
        ways = {"API": _by_call, "command": _by_command, "page": partial(_by_page, page, server.url)}
        for name, write in WRITERS.items():
            files = {Path(folder, f"{name} {graph.size()}"): graph for graph in graphs}
            for path, graph in files.items():
                path.write_bytes(write(graph))
            for way, read in ways.items():
                for path, graph in files.items():
                    yield Row(f"Read {name}, {graph.size():,} links: {way}", read(path, graph.size()))
