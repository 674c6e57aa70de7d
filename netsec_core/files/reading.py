"""From a file to a network, with a report of what was done. Every interface reads through here."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..graph.network import Network, check_size
from ..graph.records import merge_records
from .formats.limits import MAX_BYTES, check_bytes
from .formats.node_table import add_node_table
from .formats.recognition import read_records, read_table
from .formats.records import Records
from .formats.text import counted, shown
from .reading_options import ReadingOptions
from .reading_report import Reading, Report
from .unpacking import Unpacked, unpack

__all__ = ["File", "Reading", "assemble", "read_content", "read_file", "read_network"]

PathLike = str | os.PathLike[str]


class File(NamedTuple):
    """A file in memory. Its name is only shown, and never opened."""

    name: str
    content: bytes

    @classmethod
    def at(cls, path: PathLike) -> File:
        path = Path(path)
        with _blaming(path.name), path.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            check_bytes(size)
            return cls(path.name, stream.read(size or MAX_BYTES + 1))  # a pipe has no size


def read_network(path: PathLike, *, node_table: PathLike | None = None, **options: Any) -> Network:
    """Read a network file of any supported format, as a simple undirected network.

    `node_table` is a table that adds attributes. The options are the fields of `ReadingOptions`,
    such as `weight="count"` or `largest_component=True`. A file that is broken, ambiguous or
    beyond the limits raises `InputError`.
    """
    return read_file(path, ReadingOptions.checked(**options), node_table).network


def read_file(
    path: PathLike, options: ReadingOptions | None = None, node_table: PathLike | None = None
) -> Reading:
    """Like `read_network`, with the report."""
    return read_content(File.at(path), options, File.at(node_table) if node_table else None)


def read_content(
    file: File, options: ReadingOptions | None = None, node_table: File | None = None
) -> Reading:
    options = options or ReadingOptions()
    with _blaming(file.name):
        unpacked = unpack(file.content, file.name)
        records = read_records(unpacked, options)
    return assemble(file.name, records, options, node_table or unpacked.node_table)


def assemble(
    name: str, records: Records, options: ReadingOptions, node_table: File | Unpacked | None
) -> Reading:
    """Merge the records into a simple network, with the oldest link first."""
    if node_table:
        with _blaming(node_table.name):
            unpacked = (
                unpack(node_table.content, node_table.name) if isinstance(node_table, File) else node_table
            )
            add_node_table(records, read_table(unpacked, ReadingOptions(encoding=options.encoding)))
    with _blaming(name):
        if not records.ids:
            raise InputError("The file holds no nodes.")
        order = slice(None) if records.times is None else np.argsort(records.times, kind="stable")
        directed = records.directed if options.directed is None else options.directed
        weights = None if records.weights is None else records.weights[order]
        merged = merge_records(records.ends[order], weights, directed=directed, both_ways_once=True)
        check_size(len(records.ids), len(merged.links))
    notes = records.notes
    if directed:
        weighing = (
            "a link given both ways weighs 2"
            if weights is None
            else "the weights of the two directions add up"
        )
        notes.append(f"Directions are dropped; {weighing}.")
    ages: Any = "listing" if records.times is None else "time"
    network = Network(_names(records), merged.links, merged.weights, records.attributes, ages, name)
    if options.largest_component:
        whole, network = network, network.largest_component()
        if left_out := whole.nodes - network.nodes:
            notes.append(f"Kept the largest component, and left out {counted(left_out, 'node')}.")
    report = Report(
        name,
        records.format,
        *Report.counts(network),
        merged.self_loops_dropped,
        merged.records_merged,
        records.header,
        records.sheets,
        records.columns,
        records.used,
        notes,
    )
    return Reading(network, report)


def _names(records: Records) -> list[str]:
    """The labels, else the ids. The first node with a label keeps it, and later ones add their id."""
    names = records.ids
    if records.labels:
        names = [label or id for label, id in zip(records.labels, records.ids, strict=True)]
    taken = set(names)
    if len(taken) == len(names):
        return names
    seen: Counter[str] = Counter()
    renamed = []
    for node, label in enumerate(names):
        seen[label] += 1
        if seen[label] > 1:
            name = label
            while name in taken:
                name += f" ({records.ids[node]})"
            taken.add(name)
            names[node] = name
            renamed.append(name)
    records.notes.append(
        f"Added the id to {counted(len(renamed), 'repeated label')}, as in {shown(renamed[0])}."
    )
    return names


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Put the file's name before the message of any refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
