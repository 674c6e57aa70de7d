"""Whether a list of links has a header, and on which line."""

import re
from collections.abc import Iterable

from ...errors import InputError
from ..reading_options import ReadingOptions
from .columns import heading_key, is_heading_word, named_ends, twin_columns
from .numbers import all_numbers, is_missing, is_number
from .table import Row, Table, filled, width_of
from .text import listed
from .times import looks_like_time

__all__ = ["find_header"]

_HEADER_WITHIN = 30  # rows from the top


def find_header(table: Table, options: ReadingOptions) -> Row | None:
    """The row that names the columns, or None if the links begin at once."""
    first = table.first_row()
    asked = {name for name in (options.source, options.target) if name and not name.isdecimal()}
    for row in table.sample[:_HEADER_WITHIN]:
        is_plain = row is first and {"source", "target"} <= set(map(heading_key, row[1]))
        if is_plain or ((asked & set(row[1]) or named_ends(row[1])) and not _recurs(row, _below(table, row))):
            return row
    if (
        table.comments
        and named_ends((comment := table.comments[-1])[1])
        and len(comment[1]) == width_of(first[1])
    ):
        return comment
    # Above a header there may be lines such as "Exported, 26 May", which are narrower than the table.
    fullest = max(table.sample, key=lambda row: filled(row[1]))
    for row in first, fullest:
        if _heads_numbers(row, _below(table, row)):
            return row
    below = _below(table, first)
    if not first[1][0] and filled(first[1]) > 1 and all(cells[0] for _, cells in below):
        return first  # as pandas and R write it, above the row numbers
    return first if _heads_names(table, first, below) else None


def _below(table: Table, row: Row) -> list[Row]:
    return [other for other in table.sample if other[0] > row[0]]


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Whether it is all words, one of which stands above a column of numbers or dates."""
    if any(is_number(cell) or looks_like_time(cell) for cell in row[1]):
        return False
    for index, heading in enumerate(row[1]):
        column = [cells[index] for _, cells in below if index < len(cells) and cells[index]]
        if not is_missing(heading) and column and (all_numbers(column) or all(map(looks_like_time, column))):
            return not _recurs(row, below)
    return False


def _heads_names(table: Table, row: Row, below: list[Row]) -> bool:
    """With text in every column, a header shows only by its words being unlike the names below."""
    line, cells = row
    words = [cell for cell in cells if cell][:2]
    names = [name for _, others in below if others != cells for name in others[:2] if name]
    if not names or any(map(is_number, words)) or _recurs(row, table.after(line)):
        return False
    if any(map(is_heading_word, cells)) and not any(map(is_heading_word, names)):
        return True
    if any(others[:2] == cells[:2] for _, others in below):
        return False
    looks_different = set(map(_look, words)).isdisjoint(map(_look, names))
    if looks_different and twin_columns(cells):
        return True
    few_recur = len(set(names)) > 0.9 * len(names)
    if looks_different and not few_recur:
        return True
    if few_recur or len(names) < 10:
        table.notes.append(f"Took line {line} as a link. If it is a header, set the header option to {line}.")
        return False
    raise InputError(
        f"Line {line} ({listed(words)}) may be a header or a link: those names occur nowhere else. "
        f"Set the header option to {line} if it is a header, or to 0 if it is a link."
    )


def _recurs(row: Row, below: Iterable[Row]) -> bool:
    """Whether its first two cells name nodes further down. A repeat of both does not count."""
    pair = row[1][:2]
    names = set(pair) - {""}
    return any(not names.isdisjoint(map(str.strip, cells[:2])) and cells[:2] != pair for _, cells in below)


def _look(name: str) -> str:
    """The pattern of its capitals, small letters and digits: "Aa A9" for "Room B12"."""
    kinds = (
        "A" if sign.isupper() else "a" if sign.isalpha() else "9" if sign.isdigit() else sign
        for sign in name[:50]
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))
