"""Collects the nodes and links of a format that declares them one by one."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ...errors import InputError
from ...graph.network import MAX_NODES
from ..reading_options import ReadingOptions
from .columns import VALUE_WORDS, heading_key, value_columns
from .limits import MAX_COLUMNS, MAX_RECORDS, MAX_VALUES, check_count
from .records import Records
from .text import shown

__all__ = ["Declared", "node_numbering", "take_labels", "typed"]

_SERIAL_ID = re.compile(r"n?-?\d[\dn:]*")


def node_numbering(spare: int = 0) -> defaultdict[str, int]:
    """Numbers names as they are first looked up, and refuses to go on past the limit."""

    def numbers() -> Iterator[int]:
        yield from range(MAX_NODES + spare)
        check_count(MAX_NODES + 1, MAX_NODES, "nodes")

    return defaultdict(numbers().__next__)


class Declared:
    """`unit` is what positions in the file are counted in, for messages."""

    def __init__(self, options: ReadingOptions, unit: str = "Line") -> None:
        self._options, self._unit = options, unit
        self._number = node_numbering()
        self._nodes: dict[str, Mapping[str, Any]] = {}
        self._values = 0
        self._ends, self._positions = array("i"), array("i")
        self._link_values: dict[str, dict[int, str] | None] = {}  # None for those that nobody asks for

    def add_node(self, id: str | None, values: Mapping[str, Any], where: str) -> None:
        if id is None:
            raise InputError(f"{where}: the node has no id.")
        if self._nodes.setdefault(id, values) != values:
            raise InputError(f"{where}: a second node has the id {shown(id)}.")
        self._values += len(values)
        check_count(self._values, MAX_VALUES, "values of attributes")
        check_count(len(self._nodes), MAX_NODES, "nodes")

    def add_link(
        self, source: str | None, target: str | None, values: Mapping[str, Any], position: int
    ) -> None:
        if source is None or target is None:
            raise InputError(f"{self._unit} {position}: the link lacks its source or its target.")
        record = len(self._positions)
        check_count(record + 1, MAX_RECORDS, "link records")
        self._ends.extend((self._number[source], self._number[target]))
        self._positions.append(position)
        for name, value in values.items():
            if name not in self._link_values:
                check_count(len(self._link_values), MAX_COLUMNS, "attributes")
                may_be_used = self._options.weight or self._options.time or heading_key(name) in VALUE_WORDS
                self._link_values[name] = {} if may_be_used else None
            if (column := self._link_values[name]) is not None and value is not None:
                column[record] = str(value)

    def records(self, format: str, directed: bool, defaults: Mapping[str, Any] | None = None) -> Records:
        """`defaults` are the values of the nodes that give none."""
        ids = list(self._nodes or self._number)
        number = {id: index for index, id in enumerate(ids)}
        mentioned = list(self._number)
        ends = np.array([number.get(id, -1) for id in mentioned], np.int32)[np.asarray(self._ends)]
        if (ends < 0).any():
            end = int(ends.argmin())
            unknown = shown(mentioned[self._ends[end]])
            raise InputError(
                f"{self._place(end // 2)}: the link names a node {unknown} that is not declared."
            )

        defaults = defaults or {}
        names = dict.fromkeys([*(name for values in self._nodes.values() for name in values), *defaults])
        check_count(len(names) * len(ids), MAX_VALUES, "values of attributes")
        records = Records(
            format, ids, ends.reshape(-1, 2), directed=directed, declares_nodes=bool(self._nodes)
        )
        for name in names if self._nodes else ():
            records.attributes[name] = [
                values.get(name, defaults.get(name)) for values in self._nodes.values()
            ]
        self._add_link_values(records)
        return records

    def _add_link_values(self, records: Records) -> None:
        records.columns = list(self._link_values)
        columns = [column or {} for column in self._link_values.values()]
        chosen = value_columns(records.columns, lambda index: list(columns[index].values()), self._options)
        records.used = {role: records.columns[index] for role, index in chosen.items()}
        cells = {
            role: [columns[index].get(record, "") for record in range(len(records.ends))]
            for role, index in chosen.items()
        }
        records.take_values(cells, self._options, self._place)

    def _place(self, record: int) -> str:
        return f"{self._unit} {self._positions[record]}"


def take_labels(records: Records) -> None:
    """Name the nodes by their attribute "label", or by "name" if their ids are mere serial numbers."""
    for wanted in ("label", "name") if all(map(_SERIAL_ID.fullmatch, records.ids)) else ("label",):
        for name, values in records.attributes.items():
            if name.lower() == wanted and any(value not in (None, "") for value in values):
                records.labels = [None if value is None else str(value) for value in values]
                del records.attributes[name]
                return


def typed(text: str, kind: str) -> Any:
    """The value of an attribute of a declared type. What does not fit that type stays text."""
    try:
        if kind in ("int", "integer", "long", "short", "byte"):
            return int(text)
        if kind in ("float", "double"):
            return value if math.isfinite(value := float(text)) else None
    except ValueError:
        return text.strip() or None
    if kind == "boolean":
        return text.strip().lower() in ("true", "1")
    return text or None
