"""What a column is for, going by its heading or by the user's word."""

import re
from collections.abc import Callable, Sequence

from ...errors import InputError
from ..reading_options import NO_COLUMN, ReadingOptions
from .numbers import all_numbers, is_missing
from .text import listed, shown
from .times import looks_like_time

__all__ = [
    "SOURCES",
    "TARGETS",
    "VALUE_WORDS",
    "find_named",
    "heading_key",
    "is_heading_word",
    "is_total",
    "named_ends",
    "twin_columns",
    "value_columns",
]

_PAIRS = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("src", "trg"),
    ("source", "destination"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("ego", "alter"),
    ("pre", "post"),
    ("citing", "cited"),
    ("parent", "child"),
]
SOURCES, TARGETS = (frozenset(words) for words in zip(*_PAIRS, strict=True))

# A sure word takes its column whatever is in it, so that a bad cell is reported and not passed over.
_SURE = {"weight": ("weight", "weights", "edgeweight"), "time": ("time", "timestamp", "date", "datetime")}
_LIKELY = {
    "weight": ("value", "strength", "count", "frequency", "freq", "w", "wt"),
    "time": ("year", "t", "ts", "unixts", "createdat", "created"),
}
VALUE_WORDS = frozenset(word for words in (*_SURE.values(), *_LIKELY.values()) for word in words)

_THINGS = re.compile(
    r"(node|vertex|id|name|user|person|actor|author|character|gene|protein|item|word|v|col|column)(id|name)?[12ab]?"
    r"|type|label|start|end|head|tail"
)


def heading_key(heading: str) -> str:
    """Without case, punctuation or a unit in brackets."""
    return re.sub(r"(?<=\w) ?[(\[][^(\[]*$|[\W_]", "", heading).casefold()


def is_heading_word(cell: str) -> bool:
    key = heading_key(cell)
    return len(key) > 1 and (key in SOURCES | TARGETS | VALUE_WORDS or bool(_THINGS.fullmatch(key)))


def is_total(cell: str) -> bool:
    """Whether a spreadsheet's last row or column of this name would hold sums."""
    return heading_key(cell) in ("total", "totals", "grandtotal", "sum", "all")


def named_ends(headings: Sequence[str]) -> tuple[int, int] | None:
    """The columns called source and target, from_id and to_id, or the like."""
    column = {key: index for index, key in reversed(list(enumerate(map(heading_key, headings))))}
    keys = sorted(column, key=column.__getitem__)
    for first, second in _PAIRS:
        if first in column and second in column:
            return column[first], column[second]
    for first, second in _PAIRS:
        for key in keys:
            affixed = key.startswith(first) or key.endswith(first)
            if affixed and (other := key.replace(first, second, 1)) in column:
                return column[key], column[other]
    return None


def twin_columns(headings: Sequence[str]) -> tuple[int, int] | None:
    """The columns called gene1 and gene2, "Person A" and "Person B", or the like."""
    keys = [heading_key(heading) for heading in headings]
    column = {key: index for index, key in enumerate(keys)}
    for index, key in enumerate(keys):
        twin = key[:-1] + {"1": "2", "a": "b"}.get(key[-1:], "?")
        if len(key) > 2 and twin in column:
            return index, column[twin]
    return None


def find_named(wanted: str, names: Sequence[str], what: str) -> int:
    """The place of the column or sheet that the user gave by its name, or by its number from 1."""
    for spelling in str, str.casefold, heading_key:
        spelt = [spelling(name) for name in names]
        if spelling(wanted) and spelling(wanted) in spelt:
            return spelt.index(spelling(wanted))
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise InputError(f"There is no {what} {shown(wanted)}. The file has {listed(names, 20) or 'none'}.")


def value_columns(
    headings: Sequence[str],
    sample: Callable[[int], Sequence[str]],
    options: ReadingOptions,
    taken: Sequence[int] = (),
) -> dict[str, int]:
    """The columns of "weight" and "time", as far as there are any. `sample` gives a column's first cells."""
    given = {"weight": options.weight, "time": options.time}
    chosen = {
        role: find_named(name, headings, "column")
        for role, name in given.items()
        if name and name != NO_COLUMN
    }
    keys = [heading_key(heading) for heading in headings]

    def suits(role: str, column: int) -> bool:
        cells = [cell for cell in sample(column) if not is_missing(cell)]
        return all_numbers(cells) or (role == "time" and bool(cells) and all(map(looks_like_time, cells)))

    for role in (role for role, name in given.items() if not name):
        for word in *_SURE[role], *_LIKELY[role]:
            column = keys.index(word) if word in keys else None
            is_free = column not in (*taken, *chosen.values())
            if column is not None and is_free and (word in _SURE[role] or suits(role, column)):
                chosen[role] = column
                break
    return chosen
