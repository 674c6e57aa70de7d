"""Tables as CSV that pandas and R load with no options, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

__all__ = ["as_columns", "csv_bytes", "guard_text", "unguard_text"]

# Apostrophes count as part of the prefix, so that guarding can always be undone.
_FORMULA = re.compile(r"'*(?![+-]\d+\.?\d*\Z)[=+\-@\t\r]")


def guard_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_text(text: str) -> str:
    """The inverse of `guard_text`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def as_columns(rows: Iterable[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Rows that all have the first one's keys, as a table."""
    rows = list(rows)
    return {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}


def csv_bytes(table: Mapping[str, Sequence[Any]]) -> bytes:
    """UTF-8, at full precision, with None as an empty cell."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(guard_text, table))
    columns = (
        [guard_text(cell) if isinstance(cell, str) else cell for cell in cells] for cells in table.values()
    )
    writer.writerows(zip(*columns, strict=True))
    return stream.getvalue().encode("utf-8")
