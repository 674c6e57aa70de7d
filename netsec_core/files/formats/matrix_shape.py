"""Whether a table is an adjacency matrix, and where its names and entries are."""

from dataclasses import dataclass
from itertools import islice

from .columns import named_ends
from .numbers import is_missing, is_number
from .table import Row, Table, name_key, width_of

__all__ = ["NO_LINK", "TICKS", "Shape", "find_shape"]

NO_LINK = frozenset({"", "0", "0.0", "0.000000000000000000e+00", "FALSE", "False"})
TICKS = frozenset({"TRUE", "True", "x", "X"})
_WIDEST_LIST = 4  # source, target, weight and time


@dataclass(frozen=True)
class Shape:
    header: int  # the line with the columns' names, or 0
    start: int  # the rows come after this line
    top: list[str] | None  # the names of the columns
    side: int | None  # the column with the names of the rows
    columns: slice  # those of the entries

    @property
    def size(self) -> int:
        return int(self.columns.stop - self.columns.start)


def find_shape(table: Table, header: int | None, is_asked: bool) -> Shape | None:
    """None if it is no matrix. `is_asked` says that the user calls it one."""
    if not is_asked and any(named_ends(cells) for _, cells in table.sample[:20] if len(cells) < 20):
        return None
    tops = [table.row_at(header)] if header else [] if header == 0 else table.sample[:10]
    for top in tops:
        if shape := _named_on_both_sides(table, top):
            return shape
    shape = _by_counting(table, header)
    return shape if is_asked or _looks_like_matrix(table, shape) else None


def _is_entry(cell: str) -> bool:
    return cell in NO_LINK or cell in TICKS or is_missing(cell) or is_number(cell)


def _are_names(cells: list[str]) -> bool:
    """By a majority, so that one bad entry is reported as such."""
    return 2 * sum(map(_is_entry, cells)) < len(cells)


def _named_on_both_sides(table: Table, top: Row) -> Shape | None:
    """If the names in this row come again down the first or the last column, with numbers in between."""
    line, cells = top
    body = [below for number, below in table.sample if number > line] or [
        below for _, below in table.sample_after(line)
    ]
    width = max(map(width_of, [cells, *body]))
    for side, names in (0, cells[1:]), (0, cells), (width - 1, cells[: width - 1]):
        names = names[: width_of(names)]
        has_corner = len(names) < width_of(cells) or not cells[0]
        # A list of links whose names are numbers has a number where a matrix has its corner.
        if len(names) != width - 1 or (has_corner and side < len(cells) and is_number(cells[side])):
            continue
        along = [name_key(below[side]) for below in body if side < len(below) and below[side]]
        shared = set(along) & set(map(name_key, names))
        columns = slice(1, width) if side == 0 else slice(0, width - 1)
        if len(shared) > max(1, len(along) // 2) and (has_corner or len(shared) == len(along)):
            entries = [cell for below in body[:10] for cell in below[columns]]
            if 3 * sum(map(_is_entry, entries)) >= 2 * len(entries):
                return Shape(line, line, [table.text(name) for name in names], side, columns)
    return None


def _by_counting(table: Table, header: int | None) -> Shape:
    """Names show themselves by being no numbers, by a blank corner, or by being a row too many."""
    line, first = table.row_at(header) if header else table.first_row()
    first = first[: width_of(first)]
    body = [cells for _, cells in table.sample_after(line)]
    width = max(map(width_of, [first, *body]))
    rows_below = _count_rows(table, line, width + 1)
    is_extra = len(set(first)) == len(first) == rows_below and (
        len(first) > _WIDEST_LIST or first in _counts(len(first))
    )
    has_top = bool(header) if header is not None else is_extra or _are_names(first[1:])
    has_side = _are_names([cells[0] for cells in body]) or (has_top and not "".join(first[:1]))
    if not has_top:
        return Shape(0, line - 1, None, 0 if has_side else None, slice(has_side, width))
    top = first[1:] if has_side and len(first) == width else first
    names = [table.text(cell) for cell in top]
    return Shape(line, line, names, 0 if has_side else None, slice(has_side, has_side + len(top)))


def _counts(length: int) -> list[list[str]]:
    return [[str(start + index) for index in range(length)] for start in (0, 1)]


def _count_rows(table: Table, start: int, most: int) -> int:
    return sum(1 for _ in islice(table.filled_after(start), most))


def _looks_like_matrix(table: Table, shape: Shape) -> bool:
    size = shape.size
    body = [(cells[shape.columns] + [""] * size)[:size] for _, cells in table.sample_after(shape.start)]
    entries = [cell for cells in body for cell in cells]
    if size < 2 or not body or 10 * sum(map(_is_entry, entries)) < 9 * len(entries):
        return False

    def is_zero(cell: str) -> bool:
        return not cell.strip("0.,") or cell in NO_LINK or is_missing(cell)

    is_square = _count_rows(table, shape.start, size + 1) == size
    is_binary = all(is_zero(cell) or cell in ("1", "1.0", *TICKS) for cell in entries)
    if size > _WIDEST_LIST:
        would_be_names = [cell for cells in body for cell in cells[:2]]
        return is_square or is_binary or 2 * sum(map(is_zero, would_be_names)) > len(would_be_names)
    # So small a table of numbers could as well be a list of links.
    has_no_loops = all(is_zero(cells[index]) for index, cells in enumerate(body[:size]))
    if is_square:
        return (has_no_loops or is_binary) if size > 2 else has_no_loops and is_binary
    return is_binary and size > 2 and len(body) > 1 and shape.top is not None
