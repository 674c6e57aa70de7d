"""Rows of text cells, from a text file or a sheet, and where among them the header is."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, islice

from ...errors import InputError
from ..csv_text import unguard_text
from .limits import MAX_COLUMNS, check_count
from .text import counted

__all__ = ["SAMPLE_ROWS", "Row", "Table", "filled", "name_key", "width_of"]

Row = tuple[int, list[str]]
"""A line number, and the cells on that line."""

SAMPLE_ROWS = 200
_SAMPLE_CELLS = 200_000


@dataclass
class Table:
    format: str
    rows: Callable[[], Iterator[Row]]  # from the top each time; blank rows included, comments not
    separator: str = ""
    comments: Sequence[Row] = ()  # those above the first row
    is_quoted: Callable[[str], bool] = lambda cell: False
    sheets: Sequence[str] = ()
    skipped: set[int] = field(default_factory=set)  # the first few comment lines among the rows
    notes: list[str] = field(default_factory=list)

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows that are not blank."""
        return self.sample_after(0)

    def sample_after(self, line: int) -> list[Row]:
        rows, size = [], 0
        for number, cells in islice(self.filled_after(line), SAMPLE_ROWS):
            check_count(len(cells), MAX_COLUMNS, "columns")
            rows.append((number, [cell.strip() for cell in cells]))
            if (size := size + len(cells)) > _SAMPLE_CELLS:
                break
        return rows

    def after(self, line: int) -> Iterator[Row]:
        return dropwhile(lambda row: row[0] <= line, self.rows())

    def filled_after(self, line: int) -> Iterator[Row]:
        return (row for row in self.after(line) if "".join(row[1]).strip())

    def row_at(self, line: int) -> Row:
        for row in *self.comments, *self.sample_after(line - 1)[:1]:
            if row[0] == line and filled(row[1]):
                return row
        raise InputError(f"Line {line} is empty, so it cannot be the header.")

    def first_row(self) -> Row:
        """The first that is not a title above the table."""
        if not self.sample:
            raise InputError("The file holds no rows.")
        return next((row for row in self.sample if filled(row[1]) > 1), self.sample[0])

    def note_skipped(self, first_line: int) -> None:
        if skipped := sum(line < first_line for line, _ in self.sample):
            self.notes.append(f"Skipped {counted(skipped, 'line')} above the table.")

    def text(self, cell: str) -> str:
        """A cell as it was meant: spaces around it count only in quotes, and a formula's guard is lifted."""
        bare = cell.strip()
        return unguard_text(cell if bare != cell and self.is_quoted(cell) else bare)


def filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def width_of(cells: Sequence[str]) -> int:
    """Up to the last cell that is not blank."""
    return next((len(cells) - back for back, cell in enumerate(reversed(cells)) if cell.strip()), 0)


def name_key(name: str) -> str:
    """The same for spellings that look the same: composed or separate accents, either kind of space."""
    return (
        name if name.isascii() else unicodedata.normalize("NFC", name).replace("\u00a0", " ").strip("\ufeff")
    )
