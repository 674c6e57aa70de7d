"""From a file to a network, with a report of what was done."""

import html
import math
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..graph.network import Network, check_size
from ..graph.records import merge_records
from .reading_options import ReadingOptions
from .unpacking import unpack

__all__ = ["Reading", "read_file", "read_network"]


@dataclass(frozen=True)
class Report:
    self_loops_dropped: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Reading:
    network: Network
    report: Report


def read_network(path: str | os.PathLike[str], **options: Any) -> Network:
    """Read a GML file. The options are the fields of `ReadingOptions`."""
    return read_file(Path(path), ReadingOptions.checked(**options)).network


def read_file(path: Path, options: ReadingOptions, node_table: Path | None = None) -> Reading:
    import igraph

    with tempfile.TemporaryFile() as copy:
        # igraph knows only a few entities, so it is made to leave all of them to us.
        copy.write(unpack(path.read_bytes(), path.name)[0].replace(b"&", b"&amp;"))
        copy.seek(0)
        try:
            graph = igraph.Graph.Read_GML(copy)
        except igraph.InternalError as error:
            raise InputError(f"{path.name}: {error}") from None
    check_size(graph.vcount(), graph.ecount())
    attributes = {key: [_plain(value) for value in graph.vs[key]] for key in graph.vs.attributes()}
    ids = attributes.pop("id")
    names = [str(name) for name in attributes.pop("label", ids)]
    if len(set(names)) < len(names):
        names = [f"{name} ({id})" for name, id in zip(names, ids, strict=True)]
    weights = next((graph.es[key] for key in ("weight", "value") if key in graph.es.attributes()), None)
    merged = merge_records(graph.get_edgelist(), weights, directed=graph.is_directed())
    network = Network(names, merged.links, merged.weights, attributes, title=path.name)
    if options.largest_component:
        network = network.largest_component()
    text = f"{path.name}: GML, {network.nodes:,} nodes, {network.edges:,} links"
    return Reading(network, Report(merged.self_loops_dropped, text))


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return html.unescape(value) or None
    return None if math.isnan(value) else int(value) if value.is_integer() else value
