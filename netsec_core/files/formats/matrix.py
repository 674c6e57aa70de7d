"""Adjacency matrices, with or without names along the top and the side."""

import re
from array import array
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...errors import InputError
from ...graph.arrays import Floats, Integers
from ...graph.records import pair_keys
from ..reading_options import NO_COLUMN, ReadingOptions
from .columns import heading_key, named_ends
from .limits import MAX_RECORDS, check_count
from .numbers import all_numbers, is_missing, is_number, parse_numbers
from .records import Records
from .table import Table, name_key, width_of
from .text import counted, shown

__all__ = ["matrix_records", "read_matrix"]

_NO_LINK = frozenset({"", "0", "0.0", "0.000000000000000000e+00", "FALSE", "False"})
_TRUE = {"TRUE": "1", "True": "1", "x": "1", "X": "1"}
_WIDEST_LIST = 4  # source, target, weight and time


@dataclass(frozen=True)
class _Shape:
    first_line: int
    top: list[str] | None  # the names of the columns
    has_side: bool  # whether each row begins with its name
    size: int


def read_matrix(table: Table, options: ReadingOptions) -> Records | None:
    """None if the table is no matrix."""
    is_asked = options.table == "matrix"
    if not is_asked and (options.table or options.source or options.target):
        return None
    if not is_asked and any(named_ends(cells) for _, cells in table.sample[:20] if len(cells) < 200):
        return None
    shape = _shape(table, options.header)
    if not is_asked and not _looks_like_matrix(table, shape):
        return None

    side: list[str] = []
    ends, lines = array("i"), array("i")
    cells: list[str] = []
    for row, (line, row_cells) in enumerate(table.filled_after(shape.first_line - (shape.top is None))):
        values = row_cells[shape.has_side :]
        if width_of(values) > shape.size:
            raise InputError(f"Line {line} has more than the matrix's {counted(shape.size, 'column')}.")
        side.append(table.text(row_cells[0]) if shape.has_side else str(row + 1))
        for column in [column for column, cell in enumerate(values) if cell not in _NO_LINK]:
            ends.extend((row, column))
            lines.append(line)
            cells.append(_TRUE.get(values[column], values[column]))
        check_count(len(cells), MAX_RECORDS, "cells that are not 0")
    weights = parse_numbers(cells, options.decimal, lambda cell: f"Line {lines[cell]}", "weight")

    table.note_skipped(shape.first_line)
    names, row_nodes, column_nodes = _nodes(table, shape, side, is_asked)
    pairs = np.asarray(ends).reshape(-1, 2)
    pairs = np.column_stack([row_nodes[pairs[:, 0]], column_nodes[pairs[:, 1]]])
    records = matrix_records(f"adjacency matrix ({table.format})", names, pairs, weights, options)
    records.header, records.sheets, records.notes = (
        shape.first_line if shape.top else 0,
        table.sheets,
        table.notes,
    )
    return records


def matrix_records(
    format: str, names: list[str], ends: Integers, values: Floats, options: ReadingOptions
) -> Records:
    """A symmetric matrix is undirected, and one of only 0 and 1 has no weights."""
    is_link = (values != 0) & ~np.isnan(values)
    ends, values = ends[is_link], values[is_link]
    keys, upward, downward = pair_keys(ends), ends[:, 0] < ends[:, 1], ends[:, 0] > ends[:, 1]
    up, down = (np.flatnonzero(half)[np.argsort(keys[half])] for half in (upward, downward))
    is_symmetric = np.array_equal(keys[up], keys[down]) and np.array_equal(values[up], values[down])
    if is_symmetric and not options.directed:
        first_mention = np.ones(len(ends), bool)
        first_mention[np.maximum(up, down)] = False
        ends, values = ends[first_mention], values[first_mention]
    has_weights = (values != 1).any() and options.weight != NO_COLUMN
    is_directed = not is_symmetric and len(up) > 0 and len(down) > 0
    return Records(format, names, ends, values if has_weights else None, directed=is_directed)


def _shape(table: Table, header: int | None) -> _Shape:
    line, first = table.row_at(header) if header else table.first_row()
    body = [cells for _, cells in table.sample_after(line)]
    first = first[: width_of(first)]
    width = max([len(first), *map(width_of, body)])
    side = [cells[0] for cells in body]
    rows = sum(1 for _ in islice(table.filled_after(line), width + 2))  # below the first

    # Names that are numbers show themselves by a blank corner, or by being one row or column too many.
    side_repeats_top = len(set(side)) == len(side) > 1 and first[len(first) - rows :][: len(side)] == side
    has_corner = bool(first) and (not first[0] or not is_number(first[0])) and side_repeats_top
    has_top = bool(header) or (
        header is None
        and (
            has_corner
            or not all(_is_entry(cell) for cell in first[1:])
            or (len(set(first)) == len(first) == rows and all(first))
        )
    )
    has_side = not all(map(_is_entry, side)) or (has_top and (not first[0] or rows == width - 1))
    top = first[1:] if has_side and len(first) == width else first
    size = len(top) if has_top else max(width - has_side, 0)
    return _Shape(line, [table.text(cell) for cell in top] if has_top else None, has_side, size)


def _is_entry(cell: str) -> bool:
    return cell in _NO_LINK or cell in _TRUE or is_missing(cell) or is_number(cell)


def _looks_like_matrix(table: Table, shape: _Shape) -> bool:
    start = shape.first_line - (shape.top is None)
    sample = [cells for _, cells in table.sample_after(start)]
    body = [(cells[shape.has_side :] + [""] * shape.size)[: shape.size] for cells in sample]
    if shape.size < 2 or not body:
        return False
    if (
        shape.top
        and shape.has_side
        and len(body) > 1
        and {table.text(cells[0]) for cells in sample} <= set(shape.top)
    ):
        return all_numbers(_TRUE.get(cell, cell) for cell in body[0]) or all(map(_is_entry, body[-1]))
    if not all(map(_is_entry, {cell for cells in body for cell in cells})):
        return False
    is_square = sum(1 for _ in islice(table.filled_after(start), shape.size + 1)) == shape.size
    is_zero = np.array(
        [[not cell.strip("0.,") or cell in _NO_LINK or is_missing(cell) for cell in cells] for cells in body]
    )
    if shape.size > _WIDEST_LIST:
        return is_square or bool(is_zero[:, :2].mean() > 0.5 and is_zero.mean() > 0.5)
    # So small a table of numbers could as well be a list of links.
    is_binary = all(cell in ("0", "1") for cells in body for cell in cells)
    is_plausible = bool(is_zero.diagonal().all()) or (is_binary and shape.size > 2)
    return is_square and is_plausible and (shape.size > 2 or is_binary)


def _nodes(
    table: Table, shape: _Shape, side: list[str], is_asked: bool
) -> tuple[list[str], Integers, Integers]:
    """The names, and the node of each row and of each column."""
    top = shape.top or (side if shape.has_side else [str(column + 1) for column in range(shape.size)])
    for names in top, side:
        seen: set[str] = set()
        for name in names:
            if not name or name in seen:
                raise InputError(f"The matrix has a name that is blank or repeated: {shown(name)}.")
            seen.add(name)
    rows, columns = np.arange(len(side)), np.arange(shape.size)
    column_of = {name_key(name): column for column, name in enumerate(top)}
    shared = [column_of[key] for key in map(name_key, side) if key in column_of]
    if shape.has_side and shape.top and len(shared) == len(side) == shape.size:
        return top, np.array(shared, np.int64), columns
    if len(side) == shape.size:
        if not (shape.has_side and shape.top) or _are_serial(side):
            return top, rows, columns
        if _are_serial(top) or list(map(_as_r_spells, top)) == list(map(_as_r_spells, side)):
            return side, rows, columns
    if is_asked and shape.top and shape.has_side and not shared:
        table.notes.append("Rows and columns are different nodes, as in a two-mode network.")
        return side + top, rows, len(side) + columns
    if len(side) == shape.size:
        stranger = next(name for name in side if name_key(name) not in column_of)
        problem = f"The matrix has a row {shown(stranger)}, but no such column."
    else:
        problem = f"The table looks like a matrix, but is {len(side):,} by {shape.size:,}."
    raise InputError(
        f"{problem} Set the table option to links if it lists links, "
        "or to matrix if its named rows and columns are two kinds of node."
    )


def _are_serial(names: list[str]) -> bool:
    digits = [re.sub(r"^[VX]", "", name) for name in names]
    return any(digits == [str(start + index) for index in range(len(names))] for start in (0, 1))


def _as_r_spells(name: str) -> str:
    """R turns a heading's spaces into dots, and puts an X before a digit."""
    return heading_key(re.sub(r"^X(?=\d)", "", name))
