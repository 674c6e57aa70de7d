"""Whether a list of links has a header, and which of its columns hold what."""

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
    is_heading_word,
    named_ends,
    twin_columns,
    value_columns,
)
from .numbers import all_numbers, is_missing, is_number
from .table import Row, Table, filled, width_of
from .text import listed
from .times import looks_like_time

__all__ = ["Layout", "find_layout"]

_HEADER_WITHIN = 30  # rows from the top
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
        header = _find_header(table, options)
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

    ends = _ends(headings, sample, options, has_header=bool(header))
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


def _find_header(table: Table, options: ReadingOptions) -> Row | None:
    first = table.first_row()
    asked = {
        name for name in (options.source, options.target, options.weight) if name and not name.isdecimal()
    }
    for row in table.sample[:_HEADER_WITHIN]:
        if (asked & set(row[1]) or named_ends(row[1])) and not _recur(table, row, in_sample=True):
            return row
    if (
        table.comments
        and named_ends((comment := table.comments[-1])[1])
        and len(comment[1]) == width_of(first[1])
    ):
        return comment

    # Above a header there may be lines such as "Exported, 26 May", which are narrower than the table.
    widest = max(filled(cells) for _, cells in table.sample)
    full = next(row for row in table.sample if filled(row[1]) == widest)
    for row in first, full:
        if _heads_numbers(table, row):
            return row
    line, cells = first
    names = [cell for cell in cells if cell][:2]
    body = [cell for _, below in table.sample_after(line) for cell in below[:2] if cell]
    if not cells[0] and filled(cells) > 1 and all(below[0] for _, below in table.sample_after(line)):
        return first  # as pandas and R write it, above the row numbers
    if not body or any(map(is_number, names)) or _recur(table, first, in_sample=False):
        return None
    is_like_names = {_look(name) for name in names} <= set(map(_look, body))
    has_words = any(map(is_heading_word, cells)) or twin_columns(cells)
    if (
        has_words
        and not (is_like_names and any(map(is_heading_word, body)))
        and (not is_like_names or any(map(is_heading_word, cells)))
    ):
        return first
    if len(set(body)) > 0.9 * len(body) or len(body) < 10:  # few names recur anyway
        table.notes.append(f"Took line {line} as a link. If it is a header, set the header option to {line}.")
        return None
    if not {_look(name) for name in names} & set(map(_look, body)):
        return first
    raise InputError(
        f"Line {line} ({listed(names)}) may be a header or a link: those names occur nowhere else. "
        f"Set the header option to {line} if it is a header, or to 0 if it is a link."
    )


def _heads_numbers(table: Table, row: Row) -> bool:
    """Whether it is all words, one of which stands above a column of numbers or dates."""
    line, cells = row
    body = [below for _, below in table.sample_after(line)]
    if any(is_number(cell) or looks_like_time(cell) for cell in cells):
        return False
    for index, cell in enumerate(cells):
        column = [below[index] for below in body if index < len(below) and below[index]]
        if not is_missing(cell) and column and (all_numbers(column) or all(map(looks_like_time, column))):
            return not _recur(table, row, in_sample=True)
    return False


def _recur(table: Table, row: Row, *, in_sample: bool) -> bool:
    """Whether its first two cells name nodes further down. A repeat of the whole row does not count."""
    line, cells = row
    names = {cell for cell in cells[:2] if cell}
    rows = table.sample_after(line) if in_sample else table.after(line)
    return any(
        not names.isdisjoint(map(str.strip, below[:2])) and below[:2] != cells[:2] for _, below in rows
    )


def _look(name: str) -> str:
    """The pattern of its capitals, small letters and digits: "Aa A9" for "Room B12"."""
    kinds = (
        "A" if sign.isupper() else "a" if sign.isalpha() else "9" if sign.isdigit() else sign
        for sign in name[:50]
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))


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
                f"Each line must be one link, and a name with a {table.separator} in it needs quotation marks."
            )
    return [str(number + 1) for number in range(max(widths))]


def _ends(
    headings: list[str], sample: list[list[str]], options: ReadingOptions, *, has_header: bool
) -> tuple[int, int]:
    given = [name and find_named(name, headings, "column") for name in (options.source, options.target)]
    keys = [heading_key(heading) for heading in headings]
    guess = (named_ends(headings) or twin_columns(headings)) if has_header else None
    usable = [
        index
        for index, key in enumerate(keys)
        if key not in VALUE_WORDS
        and any(cells[index] and not _ARROW.fullmatch(cells[index]) for cells in sample)
    ]
    if (
        len(usable) > 2
        and keys[usable[0]] in _ROW_NUMBERS
        and len({cells[usable[0]] for cells in sample}) == len(sample)
    ):
        usable.pop(0)
    by_word = [
        next((index for index in usable if keys[index] in words), None) for words in (SOURCES, TARGETS)
    ]
    chosen: list[int | None] = [index if isinstance(index, int) else None for index in given]
    for candidates in guess or (None, None), by_word:
        for end, index in enumerate(candidates):
            if chosen[end] is None and index not in chosen:
                chosen[end] = index
    spare = (index for index in usable if index not in chosen)
    source, target = (next(spare, None) if index is None else index for index in chosen)
    if source is None or target is None or source == target:
        raise InputError(
            f"A link needs two different columns of nodes, but the columns are {listed(headings)}. "
            "Set the source and target options."
        )
    return source, target
