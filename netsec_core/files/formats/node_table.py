"""A table with one node a row, which adds attributes to a network."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...errors import InputError
from ...graph.network import MAX_NODES
from .columns import heading_key, is_total
from .limits import MAX_VALUES, check_count
from .numbers import all_numbers, is_missing, parse_numbers
from .records import Records
from .table import Row, Table, filled, name_key, width_of
from .text import counted, listed, shown

__all__ = ["add_node_table"]

_NAME_WORDS = ("id", "node", "name", "label", "nodeid", "vertex")
_CODE = re.compile(r"0\d|\+|\d{16}")  # 007 or a telephone number would lose something as a number


def add_node_table(records: Records, table: Table) -> None:
    """Nodes that only the table has join with no links. Those of an edge list take the table's order."""
    namings = [records.ids, *([[label or "" for label in records.labels]] if records.labels else [])]
    numbers = [{name_key(name): node for node, name in enumerate(names)} for names in namings]
    header = _header(table, numbers)
    headings = [table.text(cell) for cell in header[1]]
    lines, columns = _columns(table, header[0], len(headings))

    def matches(choice: tuple[int, dict[str, int]]) -> tuple[int, bool]:
        column, number = choice
        return len(number.keys() & map(name_key, columns[column])), heading_key(
            headings[column]
        ) in _NAME_WORDS

    key, number = max(
        ((column, number) for column in range(len(headings)) for number in numbers), key=matches
    )
    if not matches((key, number))[0]:
        raise InputError(
            f"No column holds the names of the network's nodes, such as {listed(namings[-1][:3])}."
        )

    known = len(records.ids)
    row_of: dict[int, int] = {}
    for row, name in enumerate(columns[key]):
        if not name or (row == len(lines) - 1 and is_total(name) and name not in number):
            continue
        node = number.setdefault(name_key(name), len(records.ids))
        if node == len(records.ids):
            records.ids.append(name)
        earlier = row_of.setdefault(node, row)
        if earlier != row and any(cells[earlier] != cells[row] for cells in columns):
            raise InputError(
                f"Lines {lines[earlier]} and {lines[row]} say different things about {shown(name)}."
            )

    nodes = len(records.ids)
    check_count(nodes * (len(headings) + len(records.attributes)), MAX_VALUES, "values of attributes")
    extra = [None] * (nodes - known)
    records.labels = records.labels and [*records.labels, *extra]
    records.attributes = {name: values + extra for name, values in records.attributes.items()}
    added = [column for column, heading in enumerate(headings) if heading and column != key]
    for column in added:
        values = _typed(columns[column])
        records.attributes[headings[column]] = [
            values[row_of[node]] if node in row_of else None for node in range(nodes)
        ]

    records.notes.append(
        f"The node table adds {listed(headings[column] for column in added) or 'no attribute'}."
    )
    if extra:
        records.notes.append(
            f"Added {counted(len(extra), 'node')} with no links from it: {listed(records.ids[known:], 3)}."
        )
    if absent := [records.ids[node] for node in range(known) if node not in row_of]:
        records.notes.append(f"It has no row for {counted(len(absent), 'node')}: {listed(absent, 3)}.")
    if not records.declares_nodes:
        _reorder(records, [*row_of, *(node for node in range(known) if node not in row_of)])


def _header(table: Table, numbers: Sequence[dict[str, int]]) -> Row:
    """The fullest row above the first that names a node; of several, the last."""
    table.first_row()
    above: list[Row] = []
    for row in table.sample:
        is_titled = not above and any(heading_key(cell) in _NAME_WORDS for cell in row[1])
        if not is_titled and any(
            name_key(table.text(cell)) in number for cell in row[1] if cell for number in numbers
        ):
            break
        above.append(row)
    for row in above:
        if filled(row[1]) > 1 and any(heading_key(cell) in _NAME_WORDS for cell in row[1]):
            return row
    if above:
        return max(above, key=lambda row: filled(row[1]))
    if table.comments and len(table.comments[-1][1]) == len(table.sample[0][1]):
        return table.comments[-1]
    return 0, [f"column {number + 1}" for number in range(max(width_of(cells) for _, cells in table.sample))]


def _columns(table: Table, start: int, width: int) -> tuple[list[int], list[list[str]]]:
    lines: list[int] = []
    columns: list[list[str]] = [[] for _ in range(width)]
    for line, cells in table.filled_after(start):
        if width_of(cells) > width:
            raise InputError(f"Line {line} has {width_of(cells)} cells, but the header has {width}.")
        lines.append(line)
        check_count(len(lines), MAX_NODES, "nodes")
        check_count(len(lines) * width, MAX_VALUES, "values of attributes")
        for column, cell in zip(columns, cells + [""] * width, strict=False):
            column.append(table.text(cell))
    return lines, columns


def _typed(cells: list[str]) -> Sequence[Any]:
    """Numbers if the whole column plainly is, else text; None for a gap."""
    texts = [cell or None for cell in cells]
    if not all_numbers(cells) or any(map(_CODE.match, cells)):
        return texts
    try:
        numbers = parse_numbers(cells, None, str, "value")
    except InputError:
        return texts
    is_whole = all(is_missing(cell) or cell.lstrip("-").isdecimal() for cell in cells)
    return [None if np.isnan(value) else int(value) if is_whole else value for value in numbers.tolist()]


def _reorder(records: Records, order: list[int]) -> None:
    records.ends = np.argsort(order)[records.ends]
    records.ids = [records.ids[node] for node in order]
    records.attributes = {
        name: [values[node] for node in order] for name, values in records.attributes.items()
    }
