"""Which columns of a list of links hold what."""

import re
from dataclasses import dataclass

from ...errors import InputError
from ..reading_options import ReadingOptions
from .columns import (
    SOURCES,
    TARGETS,
    VALUE_WORDS,
    find_named,
    heading_key,
    named_ends,
    twin_columns,
    value_columns,
)
from .header import find_header
from .numbers import all_numbers, is_missing, is_number
from .table import Row, Table, width_of
from .text import listed
from .times import looks_like_time

__all__ = ["Layout", "find_layout"]

_ROW_NUMBERS = ("", "id", "index", "edgeid", "unnamed0")
_ARROW = re.compile(r"<?[-–—=]+>?|[→↔]")


@dataclass(frozen=True)
class Layout:
    header: int  # its line, or 0
    start: int  # the links come after this line
    headings: list[str]  # without a header, the columns' numbers
    roles: dict[str, int]  # source, target, and perhaps weight and time
    sample: list[list[str]]


def find_layout(table: Table, options: ReadingOptions, is_konect: bool) -> Layout:
    header = table.row_at(options.header) if options.header else None
    if options.header is None:
        header = find_header(table, options)
    start = header[0] if header else table.first_row()[0] - 1
    table.note_skipped(start + (not header))
    rows = table.sample_after(start)
    if not rows:
        raise InputError(f"There are no links below the header on line {start}.")
    headings = _headings(table, header[1], rows) if header else _numbered_columns(table, rows)
    if len(headings) < 2:
        raise InputError(
            f"Line {rows[0][0]} has one column, but a link needs two nodes, "
            "with a comma, semicolon, tab or space between them."
        )
    sample = [(cells + [""] * len(headings))[: len(headings)] for _, cells in rows]

    def column(index: int) -> list[str]:
        return [cells[index] for cells in sample]

    ends = _ends(headings, sample, options)
    roles = {"source": ends[0], "target": ends[1]} | value_columns(headings, column, options, ends)
    if not header:
        for index in range(max(ends) + 1, min(max(ends) + 3, len(headings))):
            cells = [cell for cell in column(index) if not is_missing(cell)]
            is_time = index == 3 if is_konect else bool(cells) and all(map(looks_like_time, cells))
            is_weight = index == max(ends) + 1 and 2 * sum(map(is_number, cells)) > len(cells)
            role = "time" if is_time else "weight"
            if (is_time or is_weight) and getattr(options, role) is None and index not in roles.values():
                roles.setdefault(role, index)
    return Layout(header[0] if header else 0, start, headings, roles, sample)


def _headings(table: Table, cells: list[str], rows: list[Row]) -> list[str]:
    headings = [table.text(cell) for cell in cells]
    # R leaves out the heading of its row numbers.
    if all(
        len(below) == len(cells) + 1 and below[0] == str(number) and below[-1]
        for number, (_, below) in enumerate(rows, 1)
    ):
        return ["", *headings]
    return headings[: max(width_of(headings), *(min(width_of(below), len(cells)) for _, below in rows))]


def _numbered_columns(table: Table, rows: list[Row]) -> list[str]:
    widths = [width_of(cells) for _, cells in rows]
    # A weight may be left out. Other uneven rows hold names with separators, or lists of neighbours.
    for (line, cells), width in zip(rows, widths, strict=True):
        shortest = max(2, min(widths[0], width))
        is_uneven = width > 1 and width != widths[0] and table.separator
        longer = cells if width > widths[0] else rows[0][1]
        if is_uneven and (
            (table.separator == "space" and max(widths) > 4) or not all_numbers(longer[shortest:])
        ):
            raise InputError(
                f"Line {line} has {width} cells, but line {rows[0][0]} has {widths[0]}. "
                f"Each line must be one link, and a name with a {table.separator} in it needs quotes."
            )
    return [str(number + 1) for number in range(max(widths))]


def _ends(headings: list[str], sample: list[list[str]], options: ReadingOptions) -> tuple[int, int]:
    keys = [heading_key(heading) for heading in headings]
    first_filled = next((index for index, column in enumerate(zip(*sample, strict=True)) if any(column)), 0)
    usable = [
        index
        for index in range(first_filled, len(keys))
        if keys[index] not in VALUE_WORDS and not all(_ARROW.fullmatch(cells[index]) for cells in sample)
    ]
    is_numbering = len({cells[first_filled] for cells in sample}) == len(sample)
    if len(usable) > 2 and keys[usable[0]] in _ROW_NUMBERS and is_numbering:
        usable.pop(0)
    # Among several columns, a lone "source" may tell where the data came from, or have lost its partner.
    is_doubtful = len(usable) > 2 and any(keys[index] in SOURCES | TARGETS for index in usable)
    guess = named_ends(headings) or twin_columns(headings) or (() if is_doubtful else usable)
    given = [
        find_named(name, headings, "column") if name else None for name in (options.source, options.target)
    ]
    source, target = given
    if source is None:
        source = next((index for index in guess if index != target), None)
    if target is None:
        target = next((index for index in [*guess[1:], *guess[:1]] if index != source), None)
    if source is None or target is None or source == target:
        raise InputError(
            f"A link needs two different columns of nodes, but the columns are {listed(headings)}. "
            "Set the source and target options."
        )
    return source, target
