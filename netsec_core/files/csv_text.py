"""Tables as CSV that pandas and R load with no options, and in which text stays text."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

__all__ = ["as_columns", "csv_bytes", "csv_cells", "csv_rows", "guard_text", "unguard_text"]

# Apostrophes count as part of the prefix, so that guarding can always be undone.
_FORMULA = re.compile(r"'*(?![+-]\d+\.?\d*\Z)[=+\-@\t\r]")

# Beyond what CSV asks: spreadsheets in many countries also split at semicolons and tabs, which
# could free a formula from the middle of a name, and readers trim the spaces around a bare cell.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|\A[\s#]|\s\Z')
_PLAIN = re.compile(r"[\w./]*")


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
    """UTF-8, at full precision, with None and NaN as empty cells."""
    return csv_rows([name] for name in csv_cells(list(table))) + csv_rows(map(csv_cells, table.values()))


def csv_cells(values: Sequence[Any]) -> list[str]:
    """One column's values as they stand in the file, so that a long table can reuse them."""
    types = set(map(type, values))
    if types == {int}:
        return list(map(str, values))
    if types != {str}:
        return list(map(_cell, values))
    if _PLAIN.fullmatch("".join(values)):
        return list(values)
    cells = {text: _cell(text) for text in set(values)}  # names repeat
    return [cells[text] for text in values]


def csv_rows(columns: Iterable[Iterable[str]]) -> bytes:
    """The lines that columns of `csv_cells` make."""
    lines = list(map(",".join, zip(*columns, strict=True)))
    if "" in lines:  # a lone empty cell, which readers would skip as a blank line
        lines = [line or '""' for line in lines]
    return "\n".join([*lines, ""]).encode("utf-8")


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value)
    text = "" if value is None else guard_text(str(value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
