"""A network that can be rewired in place, and hold 64 versions of itself at once.

Each link has a word of *lanes*: bit i says whether it exists in version i. The top bit is the
latest version. A rewiring clears or sets bits from some lane upwards and destroys nothing, so
`settle` can afterwards make any one version the only one: that is both commit and undo.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Integers, Words, sort_first, whole
from .jit import inner, kernel

__all__ = [
    "ALL_LANES",
    "LinkTable",
    "add_link",
    "has_room",
    "link_table",
    "neighbours",
    "remove_links",
    "settle",
]

ALL_LANES = np.uint64(2**64 - 1)
_LATEST = np.uint64(2**63)


class LinkTable(NamedTuple):
    """The link in slot s is the half-links 2s and 2s + 1. Each node chains its own halves."""

    ends: Integers  # (2 slots,) a half's node
    lanes: Words  # (slots,)
    born: Integers  # (slots,) rises with a link's age rank
    first: Integers  # (N,) the start of a node's chain, or -1
    after: Integers  # (2 slots,) the next half in the chain, or -1
    before: Integers  # (2 slots,)
    vacated: Integers  # (M,) settled slots whose link has since been removed
    counts: Integers  # slots in use, slots vacated


def link_table(nodes: int, links: Integers, born: Integers) -> LinkTable:
    slots = 2 * len(links) + 2 * nodes
    table = LinkTable(
        ends=np.zeros(2 * slots, np.uint32),
        lanes=np.zeros(slots, np.uint64),
        born=np.zeros(slots, np.int64),
        first=np.full(nodes, -1, np.int32),
        after=np.zeros(2 * slots, np.int32),
        before=np.zeros(2 * slots, np.int32),
        vacated=np.zeros(len(links), np.int32),
        counts=np.zeros(2, np.int64),
    )
    _add_all(table, links.astype(np.int64), born.astype(np.int64))
    return table


@kernel
def _add_all(table: LinkTable, links: Integers, born: Integers) -> None:
    for link in range(len(links)):
        add_link(table, links[link, 0], links[link, 1], born[link], ALL_LANES)


@inner
def _occupy(table: LinkTable, slot: int, source: int, target: int, born: int, lanes: np.uint64) -> None:
    table.ends[2 * slot], table.ends[2 * slot + 1] = source, target
    table.born[slot] = born
    table.lanes[slot] = lanes
    for half in range(2 * slot, 2 * slot + 2):
        follower = table.first[table.ends[half]]
        table.after[half], table.before[half] = follower, -1
        table.first[table.ends[half]] = half
        if follower >= 0:
            table.before[follower] = half


@inner
def _unchain(table: LinkTable, slot: int) -> None:
    for half in range(2 * slot, 2 * slot + 2):
        before, after = table.before[half], table.after[half]
        if before >= 0:
            table.after[before] = after
        else:
            table.first[table.ends[half]] = after
        if after >= 0:
            table.before[after] = before


@inner
def has_room(table: LinkTable) -> bool:
    """Whether any one node's links can be replaced before the table is settled."""
    return bool(table.counts[0] + len(table.first) <= len(table.lanes))


@inner
def add_link(table: LinkTable, source: int, target: int, born: int, lanes: np.uint64) -> None:
    _occupy(table, table.counts[0], source, target, born, lanes)
    table.counts[0] += 1


@inner
def remove_links(table: LinkTable, node: int, lanes: np.uint64) -> int:
    """Take a node's links out of these lanes, and count them."""
    removed = 0
    half = table.first[node]
    while half >= 0:
        slot = half >> 1
        if table.lanes[slot] & _LATEST:
            table.lanes[slot] &= ~lanes
            removed += 1
            if slot < len(table.vacated):
                table.vacated[table.counts[1]] = slot
                table.counts[1] += 1
        half = table.after[half]
    return removed


@inner
def neighbours(table: LinkTable, node: int, found: Integers) -> int:
    """Put a node's neighbours in the latest version into `found`, in node order, and count them."""
    count = 0
    half = table.first[node]
    while half >= 0:
        if table.lanes[half >> 1] & _LATEST:
            found[count] = table.ends[half ^ 1]
            count += 1
        half = table.after[half]
    sort_first(found, count)
    return count


@inner
def settle(table: LinkTable, lane: int) -> None:
    """Keep only the version in this lane, in the first M slots. It must have M links."""
    bit = np.uint64(1) << np.uint64(lane)
    edges = len(table.vacated)
    holes = 0
    for index in range(table.counts[1]):
        slot = whole(table.vacated[index])
        if table.lanes[slot] & bit:
            table.lanes[slot] = ALL_LANES
        else:
            _unchain(table, slot)
            table.vacated[holes] = slot
            holes += 1
    for slot in range(edges, table.counts[0]):
        _unchain(table, slot)
        if table.lanes[slot] & bit:
            holes -= 1
            source, target = whole(table.ends[2 * slot]), whole(table.ends[2 * slot + 1])
            _occupy(table, whole(table.vacated[holes]), source, target, table.born[slot], ALL_LANES)
    table.counts[0], table.counts[1] = edges, 0
