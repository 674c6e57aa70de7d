"""Adjacency matrices, with or without names along the top and the side."""

import re
from array import array
from collections import Counter

import numpy as np

from ...errors import InputError
from ...graph.arrays import Floats, Integers
from ...graph.records import pair_keys
from ..reading_options import NO_COLUMN, ReadingOptions
from .columns import heading_key, is_total
from .limits import MAX_COLUMNS, MAX_RECORDS, check_count
from .matrix_shape import NO_LINK, TICKS, Shape, find_shape
from .numbers import parse_numbers
from .records import Records
from .table import Table, name_key, width_of
from .text import counted, shown

__all__ = ["matrix_records", "read_matrix"]


def read_matrix(table: Table, options: ReadingOptions) -> Records | None:
    """None if the table is no matrix."""
    is_asked = options.table == "matrix"
    if not is_asked and (options.table or options.source or options.target):
        return None
    if not (shape := find_shape(table, options.header, is_asked)):
        return None
    table.note_skipped(shape.header or shape.start + 1)
    side, pairs, weights = _entries(table, shape, options)

    is_named_at_the_side = shape.side is not None and len(side) == shape.size
    top = shape.top or (side if is_named_at_the_side else [str(column + 1) for column in range(shape.size)])
    rows, columns = (len(names) - (len(names) > 2 and is_total(names[-1])) for names in (side, top))
    if (rows, columns) != (len(side), len(top)):
        table.notes.append("Left out the totals.")
        inside = (pairs < (rows, columns)).all(axis=1)
        pairs, weights = pairs[inside], weights[inside]
    names, row_nodes, column_nodes = _nodes(table, shape, side[:rows], top[:columns], is_asked)
    ends = np.column_stack([row_nodes[pairs[:, 0]], column_nodes[pairs[:, 1]]])
    records = matrix_records(f"adjacency matrix ({table.format})", names, ends, weights, options)
    records.header, records.sheets, records.notes = shape.header, table.sheets, table.notes
    return records


def _entries(table: Table, shape: Shape, options: ReadingOptions) -> tuple[list[str], Integers, Floats]:
    """The names of the rows, and the row, column and value of each cell that is not 0."""
    side: list[str] = []
    pairs, lines = array("i"), array("i")
    values: list[str] = []
    for row, (line, cells) in enumerate(table.filled_after(shape.start)):
        if width_of(cells) > shape.size + (shape.side is not None):
            raise InputError(f"Line {line} has more than the matrix's {counted(shape.size, 'column')}.")
        side.append(str(row + 1) if shape.side is None else table.text("".join(cells[shape.side :][:1])))
        if not side[-1]:
            raise InputError(f"Line {line}: this row of the matrix has no name.")
        for column, cell in [entry for entry in enumerate(cells[shape.columns]) if entry[1] not in NO_LINK]:
            pairs.extend((row, column))
            lines.append(line)
            values.append("1" if cell in TICKS else cell)
        check_count(len(side), MAX_COLUMNS, "rows in its matrix")
        check_count(len(values), MAX_RECORDS, "cells that are not 0")
    weights = parse_numbers(values, options.decimal, lambda cell: f"Line {lines[cell]}", "entry")
    return side, np.asarray(pairs).reshape(-1, 2), weights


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


def _nodes(
    table: Table, shape: Shape, side: list[str], top: list[str], is_asked: bool
) -> tuple[list[str], Integers, Integers]:
    """The names, and the node of each row and of each column."""
    for names in top, side:
        keys = Counter(map(name_key, names))
        if bad := [key for key, count in keys.items() if count > 1 or not key]:
            raise InputError(f"The matrix has a name that is blank or repeated: {shown(bad[0])}.")
    rows, columns = np.arange(len(side)), np.arange(len(top))
    is_square, has_both = len(side) == len(top), bool(shape.top) and shape.side is not None
    column_of = {name_key(name): column for column, name in enumerate(top)}
    shared = [column_of[key] for key in map(name_key, side) if key in column_of]
    if is_square and has_both and len(shared) == len(side):
        return top, np.array(shared, np.int64), columns
    if is_square and (not has_both or _are_serial(side)):
        return top, rows, columns
    if is_square and (_are_serial(top) or list(map(_as_r_spells, top)) == list(map(_as_r_spells, side))):
        return side, rows, columns
    if has_both and shared:
        stranger = min({*map(name_key, side)} ^ column_of.keys())
        has, lacks = ("column", "row") if stranger in column_of else ("row", "column")
        raise InputError(f"The matrix has a {has} {shown(stranger)}, but no such {lacks}.")
    if has_both and is_asked:
        table.notes.append("Rows and columns are different nodes, as in a two-mode network.")
        return side + top, rows, len(side) + columns
    raise InputError(
        f"The table looks like a matrix of {len(side):,} by {len(top):,}, whose rows are not its columns. "
        "Set the table option to links if it lists links, or to matrix if it names two kinds of node."
    )


def _are_serial(names: list[str]) -> bool:
    digits = [re.sub(r"^[VX]", "", name) for name in names]
    return any(digits == [str(start + index) for index in range(len(names))] for start in (0, 1))


def _as_r_spells(name: str) -> str:
    """R turns a heading's spaces into dots, and puts an X before a digit."""
    return heading_key(re.sub(r"^X(?=\d)", "", name))
