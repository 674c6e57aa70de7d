"""The limits on a file, checked on its bytes before a parser takes memory for it."""

import numpy as np

from ...errors import InputError
from ...graph.network import MAX_EDGES

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_DEPTH",
    "MAX_RECORDS",
    "MAX_VALUES",
    "check_bytes",
    "check_count",
    "check_depth",
    "longest_stretch",
]

MAX_BYTES = 100_000_000
MAX_RECORDS = 2 * MAX_EDGES  # a file may give each link both ways
MAX_VALUES = 10_000_000  # cells of a workbook, values of attributes, items of JSON or GML
MAX_COLUMNS = 20_000
MAX_DEPTH = 100

_BLOCK = 1 << 20


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The file holds more than {MAX_BYTES // 10**6} MB, which is the limit after unpacking."
        )


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"The file has more than {limit:,} {things}, which is the limit.")


def check_depth(depth: int) -> None:
    check_count(depth, MAX_DEPTH, "levels of nesting")


def longest_stretch(content: bytes, stops: bytes) -> int:
    """The most bytes in a row that are none of `stops`."""
    longest, last = 0, -1
    for start in range(0, len(content), _BLOCK):
        block = np.frombuffer(content[start : start + _BLOCK], np.uint8)
        found = start + np.flatnonzero(np.logical_or.reduce([block == stop for stop in stops]))
        if len(found):
            longest, last = max(longest, int(np.diff(found, prepend=last).max()) - 1), int(found[-1])
    return max(longest, len(content) - last - 1)
