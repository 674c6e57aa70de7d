"""Cells as numbers, however people write them."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import numpy as np

from ...errors import InputError
from ...graph.arrays import Floats
from .text import shown

__all__ = ["Place", "all_numbers", "is_missing", "is_number", "parse_numbers"]

Place = Callable[[int], str]
"""Says where a record stands in the file, as in "Line 7"."""

_MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none"})
_SPACES = " \u00a0\u202f'’"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+|\d+"
    return re.compile(rf"[-+−]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_TO_PLAIN = {
    "point": str.maketrans("−", "-", f",{_SPACES}"),
    "comma": str.maketrans("−,", "-.", f".{_SPACES}"),
}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell.strip()) for pattern in _PATTERNS.values())


def all_numbers(cells: Iterable[str]) -> bool:
    """Whether there are numbers, and nothing else but gaps."""
    present = {cell for cell in cells if not is_missing(cell)}
    return bool(present) and all(map(is_number, present))


def parse_numbers(cells: Sequence[str], decimal: str | None, place: Place, what: str) -> Floats:
    """NaN where a value is missing. One decimal mark must fit all the cells."""
    if decimal != "comma":
        with suppress(ValueError):
            values = np.fromiter(map(float, cells), np.float64, len(cells))
            if not np.isinf(values).any():
                return values

    def refusal(cell: str, problem: str) -> InputError:
        return InputError(f"{place(cells.index(cell))}: the {what} {shown(cell)} {problem}")

    present = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    marks = [decimal] if decimal else list(_PATTERNS)
    for cell in present:
        fitting = [mark for mark in marks if _PATTERNS[mark].fullmatch(cell.strip())]
        if not fitting and is_number(cell):
            raise refusal(cell, f"does not fit the decimal {marks[0]} of the other numbers.")
        if not fitting:
            raise refusal(cell, "is not a finite number.")
        marks = fitting
    first, *other = ({cell: float(cell.translate(_TO_PLAIN[mark])) for cell in present} for mark in marks)
    for cell, value in first.items():
        if np.isinf(value):
            raise refusal(cell, "is too large.")
        if other and other[0][cell] != value:
            raise refusal(
                cell, f"may be {value:g} or {other[0][cell]:g}. Set the decimal option to point or comma."
            )
    return np.array([first.get(cell, np.nan) for cell in cells], np.float64)
