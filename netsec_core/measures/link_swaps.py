"""The null model's swaps.

Whether two nodes are linked is read from the shorter of their rows. A hub also has a bit for every
node, which answers at once, and lists the few nodes that it could still take as neighbours.
"""

from typing import NamedTuple

import numpy as np

from ..graph.arrays import Integers, Words, sort_first, whole
from ..graph.draws import Purpose, below, new_draws, start_draws
from ..graph.jit import inner, kernel
from ..graph.network import Network
from ..graph.search import lowest_bit

__all__ = ["swap_every_link"]

# After so many refused partners the valid ones are listed, which also finds that there is none.
_BLIND_DRAWS = 200

_ONE = np.uint64(1)


class _Rows(NamedTuple):
    """Link l is the half-links 2l and 2l + 1. Degrees never change, so rows keep their place."""

    start: Integers  # (N + 1,)
    hub: Integers  # (N,) a node's row in `barred`; 0 unless it is a hub
    barred: Words  # a hub's bits for itself, its neighbours and unlinked nodes; row 0 has only the last
    ends: Integers  # (2M,) a half's node
    entry: Integers  # (2M,) a half's place in its node's row
    half: Integers  # (2M,) by entry
    neighbour: Integers  # (2M,) by entry


def swap_every_link(network: Network, seed: int, sample: int) -> Integers:
    """The links after each in turn has been swapped."""
    nodes, degrees = network.nodes, network.degrees
    # With this threshold the bits take at most 32 bytes a link.
    is_hub = degrees > max(16, nodes // 128)
    unlinked = np.ones(64 * (nodes // 64 + 1), np.bool_)
    unlinked[:nodes] = degrees == 0
    barred = np.packbits(unlinked, bitorder="little").view(np.uint64)[None].repeat(is_hub.sum() + 1, axis=0)
    start = np.concatenate(([0], degrees.cumsum()))
    # Unsigned, so that no index is checked for counting from the end.
    entry, half, neighbour, valid = np.empty((4, 2 * network.edges), np.uint32)
    hub, ends = is_hub.cumsum(dtype=np.uint32) * is_hub, network.links.astype(np.uint32).ravel()
    rows = _Rows(start, hub, barred, ends, entry, half, neighbour)
    _swap_in_turn(rows, start.copy(), valid, int(np.count_nonzero(degrees)), new_draws(), seed, sample)
    return ends.view(np.int32)


@kernel
def _swap_in_turn(
    rows: _Rows, place: Integers, valid: Integers, linked_nodes: int, draws: Words, seed: int, sample: int
) -> None:
    ends, entry = rows.ends, rows.entry
    for node in range(len(rows.hub)):
        if rows.hub[node]:
            _flip(rows, rows.hub[node], np.uint32(node))
    for half in range(len(ends)):
        node, other = ends[half], ends[np.uint32(half ^ 1)]
        entry[half] = at = np.uint32(place[node])
        place[node] += 1
        rows.half[at], rows.neighbour[at] = half, other
        if rows.hub[node]:
            _flip(rows, rows.hub[node], other)
    start_draws(draws, seed, Purpose.NULL_MODEL.value, sample)
    for half in range(0, len(ends), 2):
        # A node that is linked to all others can take no new neighbour.
        if max(_degree(rows, ends[half]), _degree(rows, ends[half + 1])) == linked_nodes - 1:
            continue
        partner = _draw_partner(rows, valid, draws, half)
        if partner >= 0:
            _swap(rows, np.uint32(half), np.uint32(partner))


@inner
def _swap(rows: _Rows, half: np.uint32, partner: np.uint32) -> None:
    """The links a–b and c–d become c–b and a–d."""
    ends, entry = rows.ends, rows.entry
    far_half, far_partner = np.uint32(half ^ 1), np.uint32(partner ^ 1)
    a, b, c, d = ends[half], ends[far_half], ends[partner], ends[far_partner]
    at_a, at_c = entry[half], entry[partner]
    ends[half], entry[half], rows.half[at_c] = c, at_c, half
    ends[partner], entry[partner], rows.half[at_a] = a, at_a, partner
    _replace(rows, a, at_a, b, d)
    _replace(rows, b, entry[far_half], a, c)
    _replace(rows, c, at_c, d, b)
    _replace(rows, d, entry[far_partner], c, a)


@inner
def _replace(rows: _Rows, node: np.uint32, entry: np.uint32, old: np.uint32, new: np.uint32) -> None:
    rows.neighbour[entry] = new
    hub = rows.hub[node]
    if hub:
        _flip(rows, hub, old)
        _flip(rows, hub, new)


@inner
def _flip(rows: _Rows, hub: np.uint32, node: np.uint32) -> None:
    rows.barred[hub, node >> 6] ^= _ONE << np.uint64(node & 63)


@inner
def _degree(rows: _Rows, node: int) -> int:
    return int(rows.start[node + 1] - rows.start[node])


@inner
def _draw_partner(rows: _Rows, valid: Integers, draws: Words, half: int) -> int:
    for _ in range(_BLIND_DRAWS):
        partner = below(draws, len(rows.ends))
        if _can_swap(rows, half, partner):
            return partner
    # A valid partner has an end that is not barred to this link's busier end.
    side, count = int(_degree(rows, rows.ends[half]) >= _degree(rows, rows.ends[half ^ 1])), whole(0)
    hub = rows.hub[rows.ends[half ^ side ^ 1]]
    for word in range(rows.barred.shape[1]):
        free = ~rows.barred[hub, word]
        while free:
            node = 64 * word + lowest_bit(free)
            free &= free - _ONE
            for entry in range(rows.start[node], rows.start[node + 1]):
                valid[count] = rows.half[entry] ^ side
                count += _can_swap(rows, half, whole(valid[count]))
    sort_first(valid, count)
    partner = -1
    for index in range(count):
        if below(draws, index + 1) == 0:
            partner = valid[index]
    return partner


@inner
def _can_swap(rows: _Rows, half: int, partner: int) -> bool:
    ends = rows.ends
    return _can_link(rows, ends[half], ends[partner ^ 1]) and _can_link(rows, ends[partner], ends[half ^ 1])


@inner
def _can_link(rows: _Rows, first: int, second: int) -> bool:
    if _degree(rows, first) > _degree(rows, second):
        first, second = second, first
    if rows.hub[second]:
        return not rows.barred[rows.hub[second], first >> 6] >> np.uint64(first & 63) & _ONE
    blocked = first == second
    for entry in range(rows.start[first], rows.start[first + 1]):
        blocked |= rows.neighbour[np.uint64(entry)] == second
    return not blocked
