"""Tables with one link a row: CSV, TSV, SNAP, KONECT and sheets."""

import re
import unicodedata
from array import array
from itertools import compress

import numpy as np

from ...errors import InputError
from ...graph.arrays import Flags, Integers
from ..reading_options import ReadingOptions
from .columns import heading_key
from .declared import node_numbering
from .layout import Layout, find_layout
from .records import Records
from .table import Table, name_key, width_of
from .text import counted, listed

__all__ = ["read_edge_list"]

_KONECT = re.compile(r"(sym|asym|bip)\b")
_WHOLE_AS_FLOAT = re.compile(r"\d{1,15}\.0+|\d(\.\d+)?e\+\d\d")
_SPARE_SPELLINGS = 200_000  # " a" and "a" count as two nodes until they are merged


def read_edge_list(table: Table, options: ReadingOptions) -> Records:
    remarks = [" ".join(cells).lower() for _, cells in table.comments]
    konect = _KONECT.match(remarks[0]) if remarks else None
    layout = find_layout(table, options, is_konect=bool(konect))
    spellings, ends, lines, values = _collect(table, layout)

    if table.skipped:
        table.notes.append(f"Skipped comments among the links (line {listed(sorted(table.skipped))}).")

    names = [table.text(spelling) for spelling in spellings]
    is_kept = _complete_rows(table, layout, names, ends, lines)
    if not is_kept.all():
        ends, lines = ends[is_kept], lines[is_kept]
        values = {role: list(compress(cells, is_kept)) for role, cells in values.items()}
    if konect and konect[1] == "bip":
        table.notes.append(
            "The two columns number different kinds of node, named here L1, L2, … and R1, R2, …."
        )
        ends, names = ends + np.array([0, len(names)]), [side + name for side in "LR" for name in names]
    names, ends = _merge_spellings(table, names, ends)

    is_snap = any(remark.startswith(("directed graph", "undirected graph", "nodes:")) for remark in remarks)
    records = Records(
        f"{'KONECT ' if konect else 'SNAP ' if is_snap else ''}edge list ({table.format})",
        names,
        ends,
        directed=bool(konect and konect[1] == "asym") or _says_directed(remarks, layout),
        declares_nodes=False,
        header=layout.header,
        sheets=table.sheets,
        columns=[heading or str(number) for number, heading in enumerate(layout.headings, 1)],
        notes=table.notes,
    )
    records.used = {role: records.columns[column] for role, column in layout.roles.items()}
    records.take_values(values, options, lambda record: f"Line {lines[record]}")
    return records


def _collect(table: Table, layout: Layout) -> tuple[list[str], Integers, Integers, dict[str, list[str]]]:
    """The names as they are spelt, each row's two numbers among them, its line, and its other cells."""
    number = node_numbering(_SPARE_SPELLINGS)
    ends, lines = array("i"), array("i")
    source, target, width = layout.roles["source"], layout.roles["target"], len(layout.headings)
    values: dict[str, list[str]] = {role: [] for role in ("weight", "time") if role in layout.roles}
    keepers = [(layout.roles[role], cells.append) for role, cells in values.items()]
    add_end, add_line = ends.append, lines.append
    for line, cells in table.after(layout.start):
        if len(cells) != width:
            if width_of(cells) > width:
                raise InputError(
                    f"Line {line} has {width_of(cells)} cells, but the table has {width} columns. "
                    f"A name or number with a {table.separator or 'separator'} in it needs quotation marks."
                )
            cells = cells + [""] * (max(layout.roles.values()) + 1 - len(cells))
        add_end(number[cells[source]])
        add_end(number[cells[target]])
        add_line(line)
        for column, keep in keepers:
            keep(cells[column])
    return list(number), np.asarray(ends).reshape(-1, 2), np.asarray(lines), values


def _complete_rows(table: Table, layout: Layout, names: list[str], ends: Integers, lines: Integers) -> Flags:
    """Those that name two nodes, and do not repeat the header as joined files do."""
    is_blank = np.array([not name for name in names])[ends]
    is_kept: Flags = ~(is_blank[:, 0] | is_blank[:, 1])
    if not is_kept.any():
        columns = [layout.headings[layout.roles[end]] for end in ("source", "target")]
        raise InputError(f"No row has a node in both of the columns {listed(columns)}.")
    if len(halves := lines[is_blank[:, 0] != is_blank[:, 1]]):
        table.notes.append(
            f"Dropped {counted(len(halves), 'row')} with only one node (line {listed(halves[:9].tolist())})."
        )
    if layout.header:
        first, second = (
            np.array([name == layout.headings[layout.roles[end]] for name in names])[ends[:, side]]
            for side, end in enumerate(("source", "target"))
        )
        # If either word is also the name of a node, such a row is a link.
        repeats = first & second
        if repeats.any() and np.isin(ends, ends[repeats]).sum() == 2 * repeats.sum():
            table.notes.append(f"Dropped {counted(int(repeats.sum()), 'repeat')} of the header.")
            is_kept &= ~repeats
    return is_kept


def _merge_spellings(table: Table, names: list[str], ends: Integers) -> tuple[list[str], Integers]:
    """One node for names that look the same, numbered as the links first name them."""
    first_mention = np.full(len(names), ends.size)
    np.minimum.at(first_mention, ends.ravel(), np.arange(ends.size))
    mentioned = np.argsort(first_mention, kind="stable")[: np.count_nonzero(first_mention < ends.size)]
    number, kept = node_numbering(), list[str]()
    node_of = np.zeros(len(names), np.int32)
    for index in mentioned.tolist():
        name = names[index]
        node = node_of[index] = number[key := name_key(name)]
        if node == len(kept):
            kept.append(name)
        elif name == key:
            kept[node] = name
    _note_near_twins(table, kept)
    return kept, node_of[ends]


def _note_near_twins(table: Table, names: list[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        twin = seen.setdefault(_loosely(name), name)
        if twin is not name:
            table.notes.append(f"Names that are nearly the same stay apart, such as {listed([twin, name])}.")
            return


def _loosely(name: str) -> str:
    """Without what a typist or a program may have changed: R writes 1e+05, and pandas 7.0."""
    name = unicodedata.normalize("NFKC", name).casefold().strip().rstrip(".").replace("’", "'")
    return f"{float(name):.0f}" if _WHOLE_AS_FLOAT.fullmatch(name) else name


def _says_directed(remarks: list[str], layout: Layout) -> bool:
    """In a comment as SNAP does, or in a column as Gephi does."""
    kinds = [index for index, heading in enumerate(layout.headings) if heading_key(heading) == "type"]
    in_column = any(cells[index].lower() == "directed" for index in kinds for cells in layout.sample)
    return in_column or any(remark.startswith("directed") for remark in remarks)
