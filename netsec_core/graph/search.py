"""Sixty-four breadth-first searches at once, one in each bit of a machine word.

Search i crosses only the links that exist in lane i of the `LinkTable`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numba import int64
from numba.extending import intrinsic

from .arrays import Integers, Words, fill
from .jit import inner
from .link_table import LinkTable

__all__ = ["LANES", "Search", "begin", "count_bits", "lowest_bit", "new_search", "spread", "survey"]

LANES = 64
_NO_LANES = np.uint64(0)
_ONE = np.uint64(1)


class Search(NamedTuple):
    seen: Words  # (N,) the searches that have reached each node
    wave: Words  # (N,) those that reached it at the latest level
    arriving: Words  # (N,) zero between levels
    front: Integers  # (N + 1,) the nodes with a wave
    next_front: Integers  # (N + 1,)


def new_search(nodes: int) -> Search:
    return Search(*np.zeros((3, nodes), np.uint64), *np.zeros((2, nodes + 1), np.uint32))


def _population_count(_typing: Any, word: Any) -> Any:
    return int64(word), lambda _context, builder, _signature, arguments: builder.ctpop(*arguments)


count_bits = cast(Callable[[np.uint64], int], intrinsic(_population_count))
"""The processor's population count, which Numba does not offer by name."""


@inner
def lowest_bit(word: np.uint64) -> int:
    return count_bits(~word & (word - _ONE))


@inner
def begin(search: Search, sources: Integers) -> int:
    """Start search i at `sources[i]`. Returns the size of the front."""
    fill(search.seen, _NO_LANES)
    size = 0
    for lane in range(len(sources)):
        source = sources[lane]
        if search.seen[source] == 0:
            search.front[size] = source
            size += 1
        search.seen[source] |= _ONE << np.uint64(lane)
        search.wave[source] = search.seen[source]
    return size


@inner
def spread(table: LinkTable, search: Search, size: int) -> tuple[int, np.uint64]:
    """Go one level further. Returns the new front's size, and the searches that found something."""
    # Sweeping every link has no branch to mispredict, and wins unless the front is small.
    if 12 * size > len(search.seen):
        return _sweep_links(table, search)
    return _push_front(table, search, size)


@inner
def _sweep_links(table: LinkTable, search: Search) -> tuple[int, np.uint64]:
    seen, wave, arriving, front, _ = search
    for slot in range(table.counts[0]):
        source, target = table.ends[np.uint64(2 * slot)], table.ends[np.uint64(2 * slot + 1)]
        lanes = table.lanes[np.uint64(slot)]
        arriving[source] |= wave[target] & lanes
        arriving[target] |= wave[source] & lanes
    growing = _NO_LANES
    for node in range(len(seen)):
        wave[node] = arriving[node] & ~seen[node]
        seen[node] |= arriving[node]
        arriving[node] = 0
        growing |= wave[node]
    size = 0
    for node in range(len(seen)):
        front[np.uint64(size)] = node
        size += wave[node] != 0
    return size, growing


@inner
def _push_front(table: LinkTable, search: Search, size: int) -> tuple[int, np.uint64]:
    seen, wave, arriving, front, next_front = search
    next_size = 0
    for index in range(size):
        node = front[index]
        half = table.first[node]
        while half >= 0:
            far = table.ends[np.uint32(half ^ 1)]
            new = wave[node] & table.lanes[np.uint32(half >> 1)] & ~seen[far]
            next_front[np.uint64(next_size)] = far
            next_size += (new != 0) & (arriving[far] == 0)
            arriving[far] |= new
            half = table.after[np.uint32(half)]
        wave[node] = 0
    growing = _NO_LANES
    for index in range(next_size):
        node = front[index] = next_front[index]
        wave[node] = arriving[node]
        seen[node] |= arriving[node]
        growing |= arriving[node]
        arriving[node] = 0
    return next_size, growing


@inner
def survey(
    table: LinkTable, search: Search, sources: Integers, reach: Integers, eccentricity: Integers
) -> None:
    """For up to 64 sources, find the size of its component and its eccentricity within it."""
    for lane in range(len(sources)):
        reach[lane] = eccentricity[lane] = 0
    size = begin(search, sources)
    level, was_growing = 0, _NO_LANES
    while size:
        size, growing = spread(table, search, size)
        ended = was_growing & ~growing
        while ended:
            eccentricity[lowest_bit(ended)] = level
            ended &= ended - _ONE
        level, was_growing = level + 1, growing

    # Nearly all nodes are seen by the same searches, so count runs of equal words.
    run_start = 0
    for node in range(1, len(search.seen) + 1):
        lanes = search.seen[node - 1]
        if node == len(search.seen) or search.seen[node] != lanes:
            while lanes:
                reach[lowest_bit(lanes)] += node - run_start
                lanes &= lanes - _ONE
            run_start = node
