"""Communities by greedy merging (Newman, Phys. Rev. E 69, 066133, 2004).

Merging communities a and b raises 2M² Q by the whole number 2M·links(a, b) - ends(a)·ends(b).

Each community remembers its best merger, and a tournament tree finds the best of those. A merger
changes only the gains of pairs that include the new community, whose row is read afresh at once.
Its neighbours are not told: what they remember may be out of date, but every pair's true gain is
still covered by one of its two sides. So when an outdated entry wins, reading that one row again
is enough, and a winner that is up to date is the true best.
"""

from typing import NamedTuple

import numpy as np

from ..graph.arrays import Integers, whole
from ..graph.jit import inner, kernel
from ..graph.network import NetworkLike, as_network
from .partitions import Partition, partition

__all__ = ["communities"]


def communities(network: NetworkLike) -> Partition:
    """Merge, from single nodes, the two communities that raise Q most, while any two do.

    A community goes by its lowest node, and among equal gains the pair that comes first in
    dictionary order wins, so the order of the links never matters. Weights are ignored.

    >>> import networkx as nx
    >>> found = communities(nx.karate_club_graph())
    >>> round(found.modularity, 6), sorted(found.sizes.tolist())
    (0.380671, [8, 9, 17])
    """
    network = as_network(network)
    nodes, halves = network.nodes, 2 * network.edges
    start, neighbour, _ = network.adjacency
    # Rows never hold more than 2M entries in all; the rest of the pool puts off compaction.
    other, shared = np.empty((2, 4 * halves + 1), np.uint32)
    other[:halves], shared[:halves] = neighbour, 1
    rows = _Rows(
        start=start[:-1].copy(),
        length=network.degrees.copy(),
        other=other,
        shared=shared,
        ends=network.degrees.copy(),
        parent=np.arange(nodes, dtype=np.uint32),
        lowest=np.arange(nodes),
        tally=np.zeros(nodes, np.uint32),
    )
    best = _Best(*np.zeros((3, 2 * nodes + 2), np.int64), *np.zeros((2, nodes), np.int64))
    _merge_greedily(rows, best, halves, np.empty((2, halves), np.uint32))
    return partition(network, rows.parent)


class _Rows(NamedTuple):
    """Each community's links to others. An entry may name one that has since been absorbed."""

    start: Integers  # (N,) into the pool
    length: Integers  # (N,)
    other: Integers  # the pool: a neighbouring community
    shared: Integers  # the pool: the number of links to it
    ends: Integers  # (N,) the sum of the community's degrees
    parent: Integers  # (N,) what absorbed it, or itself
    lowest: Integers  # (N,) its lowest node
    tally: Integers  # (N,) zero between uses


class _Best(NamedTuple):
    """The tournament. Community c is leaf N + c, and place 1 holds the winner."""

    gain: Integers
    pair: Integers  # the two lowest nodes as one number, to settle ties
    owner: Integers
    partner: Integers  # (N,)
    partner_ends: Integers  # (N,) its ends when it was chosen: they grow with any merger


@kernel
def _merge_greedily(rows: _Rows, best: _Best, halves: int, spare: Integers) -> None:
    nodes = len(rows.parent)
    for node in range(nodes):
        if not _only_meets_hubs(rows, node):
            _choose_partner(rows, best, node, halves)
    for node in range(nodes):
        _queue_leaves(rows, node)
    pool_end = halves
    while best.gain[1] > 0:
        keeper = best.owner[1]
        absorbed = best.partner[keeper]
        if rows.ends[absorbed] != best.partner_ends[keeper]:
            _rewrite_row(rows, keeper, keeper, rows.start[keeper])
        else:
            # The larger keeps its number, so that chains of parents stay short.
            if rows.ends[absorbed] > rows.ends[keeper]:
                keeper, absorbed = absorbed, keeper
            if pool_end + rows.length[keeper] + rows.length[absorbed] >= len(rows.other):
                pool_end = _compact(rows, spare)
            rows.parent[absorbed] = keeper
            rows.lowest[keeper] = min(rows.lowest[keeper], rows.lowest[absorbed])
            rows.ends[keeper] += rows.ends[absorbed]
            _rewrite_row(rows, keeper, absorbed, pool_end)
            pool_end += rows.length[keeper]
            rows.ends[absorbed] = rows.length[absorbed] = 0
            _choose_partner(rows, best, absorbed, halves)
        _choose_partner(rows, best, keeper, halves)
    for node in range(nodes):
        rows.parent[node] = _root(rows.parent, np.uint32(node))


@inner
def _only_meets_hubs(rows: _Rows, node: int) -> bool:
    """Whether all its neighbours have more links. They cover its pairs, so it need not compete.

    Otherwise each merger of a hub would outdate the entries of all such nodes around it.
    """
    only = True
    for entry in range(rows.start[node], rows.start[node] + rows.length[node]):
        only &= rows.ends[rows.other[entry]] > rows.ends[node]
    return only


@inner
def _queue_leaves(rows: _Rows, node: int) -> None:
    """Keep only the lowest of a node's leaves in its row, and let each leaf's row name the next.

    Leaves offer equal gains, so they are absorbed in that order, and each brings the next one in.
    A hub then does not read all its leaves again at every merger.
    """
    end, leaf = rows.start[node], -1
    for entry in range(end, end + rows.length[node]):
        other = whole(rows.other[entry])
        if rows.ends[other] == 1 and leaf >= 0:
            rows.other[rows.start[leaf]] = other
        else:
            rows.other[end] = other
            end += 1
        if rows.ends[other] == 1:
            leaf = other
    rows.length[node] = end - rows.start[node]


@inner
def _root(parent: Integers, community: np.uint32) -> np.uint32:
    # One unconditional hop covers nearly all cases without a branch to mispredict.
    above = parent[community]
    while parent[above] != above:
        above = parent[community] = parent[above]
    return np.uint32(above)


@inner
def _rewrite_row(rows: _Rows, keeper: int, absorbed: int, start: int) -> None:
    """Write both rows as one from `start` on, with one entry for each living neighbour."""
    other, shared, tally = rows.other, rows.shared, rows.tally
    end = start
    tally[keeper] = 1
    for side in range(1 + (absorbed != keeper)):
        source = absorbed if side else keeper
        for entry in range(rows.start[source], rows.start[source] + rows.length[source]):
            neighbour = _root(rows.parent, other[np.uint64(entry)])
            other[np.uint64(end)] = neighbour
            end += tally[neighbour] == 0
            tally[neighbour] += shared[np.uint64(entry)]
    tally[keeper] = 0
    for entry in range(start, end):
        shared[np.uint64(entry)] = tally[other[np.uint64(entry)]]
        tally[other[np.uint64(entry)]] = 0
    rows.start[keeper], rows.length[keeper] = start, end - start


@inner
def _choose_partner(rows: _Rows, best: _Best, community: int, halves: int) -> None:
    """Find a community's best merger in its up-to-date row, and enter it in the tournament."""
    ends, lowest = rows.ends, rows.lowest
    gain, partner, own_ends = 0, community, ends[community]
    for entry in range(rows.start[community], rows.start[community] + rows.length[community]):
        other = rows.other[np.uint64(entry)]
        offered = halves * rows.shared[np.uint64(entry)] - own_ends * ends[other]
        if offered >= gain and (offered > gain or lowest[other] < lowest[partner]):
            gain, partner = offered, whole(other)
    best.partner[community], best.partner_ends[community] = partner, ends[partner]
    pair = min(lowest[community], lowest[partner]) << 32 | max(lowest[community], lowest[partner])

    place, owner = np.uint64(len(ends) + community), community
    while place:
        if best.owner[place] == owner and owner != community:
            break
        best.gain[place], best.pair[place], best.owner[place] = gain, pair, owner
        rival = place ^ np.uint64(1)
        if (best.gain[rival] > gain) | ((best.gain[rival] == gain) & (best.pair[rival] < pair)):
            gain, pair, owner = best.gain[rival], best.pair[rival], best.owner[rival]
        place >>= np.uint64(1)


@inner
def _compact(rows: _Rows, spare: Integers) -> int:
    end = 0
    for community in range(len(rows.start)):
        start, rows.start[community] = rows.start[community], end
        for entry in range(start, start + rows.length[community]):
            spare[0, end], spare[1, end] = rows.other[entry], rows.shared[entry]
            end += 1
    for entry in range(end):
        rows.other[entry], rows.shared[entry] = spare[0, entry], spare[1, entry]
    return end
