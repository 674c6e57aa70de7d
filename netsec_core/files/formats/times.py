"""Cells as moments, of which only the order matters."""

import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from ...errors import InputError
from ...graph.arrays import Floats
from ..reading_options import ReadingOptions
from .numbers import Place, is_missing, is_number, parse_numbers
from .text import shown

__all__ = ["looks_like_time", "parse_times"]

_DATE_OR_UNIX_TIME = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*|\d{9,10}(\.\d+)?|1\d{12}")
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_DAYS = {
    "day-first": [f"%d{mark}%m{mark}%{year}" for mark in "/.-" for year in "Yy"],
    "month-first": [f"%m{mark}%d{mark}%{year}" for mark in "/-" for year in "Yy"],
    "plain": ["%Y/%m/%d", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", ""],
}


def looks_like_time(cell: str) -> bool:
    return bool(_DATE_OR_UNIX_TIME.fullmatch(cell.strip()))


def parse_times(cells: Sequence[str], options: ReadingOptions, place: Place) -> Floats:
    """Numbers or dates, as numbers in the same order. NaN where a time is missing."""
    first = next((cell.strip() for cell in cells if not is_missing(cell)), "0")
    if is_number(first):
        return parse_numbers(cells, options.decimal, place, "time")

    import pandas as pd

    codes, distinct = pd.factorize(np.array(cells, object))
    texts = [None if is_missing(cell) else cell.strip() for cell in distinct]
    present = np.array([text is not None for text in texts])
    readings, understood = [], 0
    for form in _forms(first, options.dates):
        moments = pd.to_datetime(texts, format=form, utc=True, errors="coerce")
        failed = np.flatnonzero(moments.isna() & present)
        if len(failed):
            understood = max(understood, failed[0])
        else:
            readings.append(pd.Series(moments).rank(method="dense").to_numpy())

    def refusal(code: int, problem: str) -> InputError:
        return InputError(f"{place(cells.index(distinct[code]))}: the time {shown(distinct[code])} {problem}")

    if not readings:
        raise refusal(
            max(understood, int(present.argmax())),
            "is not a number or a date like the others. "
            "Write dates as 2024-01-31, or set the time option to none.",
        )
    differing = np.flatnonzero((readings[0] != readings[-1]) & present)
    if len(differing):
        raise refusal(
            int(differing[0]),
            "may have the day or the month first. Set the dates option to day-first or month-first.",
        )
    return np.asarray(readings[0][codes], np.float64)


def _forms(example: str, order: str | None) -> list[str]:
    days = [day for name, forms in _DAYS.items() if order in (None, name) or name == "plain" for day in forms]
    forms = [(day + clock).strip() for day in days for clock in _CLOCKS]
    return [form for form in forms if _fits(example, form)] or ["ISO8601"]


def _fits(text: str, form: str) -> bool:
    try:
        datetime.strptime(text, form)
    except ValueError:
        return False
    return True
