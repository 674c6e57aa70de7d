"""The rounds of splitting between rival leaders (Krawczyk, Kułakowski and Hołyst)."""

from dataclasses import dataclass

import numpy as np

from ..graph.adjacency import Adjacency
from ..graph.arrays import Floats, Integers, sort_first, whole
from ..graph.jit import inner, kernel
from ..graph.network import Network
from .splitting_fragments import NOBODY, Fragments, gather, highest_degree, new_fragments
from .splitting_paths import CONNECTED, RIVALS_SIDE, Levels, descend, new_levels, search

__all__ = ["Splits", "split_completely"]


@dataclass(frozen=True, eq=False)
class Splits:
    """A whole splitting. All arrays but the first two have one entry a split, in order.

    Every fragment there ever was is a stretch of `order`. A split parts the stretch from `begin`
    to `end` at `middle`, with the leader's side first.
    """

    order: Integers  # (N,) nodes
    cuts: Integers  # links, by age rank, in the order cut
    round: Integers  # from 1
    leader: Integers
    rival: Integers
    begin: Integers
    middle: Integers
    end: Integers
    last_step: Integers  # the number of cuts made when it was complete


def split_completely(network: Network, rank: Floats, tie_near_rival: bool) -> Splits:
    """Split until every fragment is final, always cutting a path's link of lowest `rank`."""
    nodes, fragments = network.nodes, new_fragments(network)
    bounds = np.concatenate(([0], np.cumsum(np.bincount(network.components))))
    cuts, records = np.empty(network.edges, np.int64), np.empty((nodes, 7), np.int64)
    splits, steps = _play_rounds(
        network.adjacency,
        fragments,
        new_levels(nodes),
        rank,
        tie_near_rival,
        bounds,
        np.empty((2, nodes), np.int64),
        cuts,
        records,
    )
    # Each final fragment's nodes are put in order.
    opens = np.zeros(nodes, np.int64)
    opens[bounds[:-1]] = opens[records[:splits, 4]] = nodes
    order = np.sort(opens.cumsum() + fragments.order) % nodes
    return Splits(order, cuts[:steps], *records[:splits].T)


@kernel
def _play_rounds(
    adjacency: Adjacency,
    fragments: Fragments,
    levels: Levels,
    rank: Floats,
    tie_near_rival: bool,
    bounds: Integers,
    queues: Integers,
    cuts: Integers,
    records: Integers,
) -> tuple[int, int]:
    present, coming = queues[0], queues[1]
    waiting = splits = steps = round_number = whole(0)
    for component in range(len(bounds) - 1):
        waiting = _elect(
            adjacency, fragments, bounds[component], bounds[component + 1], splits + 1, coming, waiting
        )
    while waiting:
        round_number += 1
        present, coming, splitting, waiting = coming, present, waiting, whole(0)
        sort_first(present, splitting)
        for leader in present[:splitting]:
            rival, begin, end = fragments.rival[leader], fragments.begin[leader], fragments.end[leader]

            # 4. Repeat 2 and 3 until no path is left.
            while True:
                side = search(adjacency, fragments.uncut, levels, leader, rival)
                if side != CONNECTED:
                    break
                # 2. Take the first shortest path.
                length = descend(adjacency, fragments.uncut, levels, leader)
                while length:
                    cuts[steps] = _cut(adjacency, fragments, levels, length, rank, tie_near_rival)
                    steps += 1
                    length = descend(adjacency, fragments.uncut, levels, leader)

            size = levels.found[side]
            middle = end - size if side == RIVALS_SIDE else begin + size
            gather(fragments, levels.reached[side, :size], middle if side == RIVALS_SIDE else begin)
            for column, value in enumerate((round_number, leader, rival, begin, middle, end, steps)):
                records[splits, column] = value
            splits += 1
            waiting = _elect(adjacency, fragments, begin, middle, splits + 1, coming, waiting)
            waiting = _elect(adjacency, fragments, middle, end, splits + 1, coming, waiting)
    return splits, steps


@inner
def _elect(
    adjacency: Adjacency,
    fragments: Fragments,
    begin: int,
    end: int,
    election: int,
    queue: Integers,
    waiting: int,
) -> int:
    """1. Elect a fragment's leader and rival, and queue it unless it is final."""
    start, neighbour, link = adjacency
    leader = highest_degree(fragments, begin, end, election)
    fragments.near[leader] = election
    for entry in range(start[leader], start[leader + 1]):
        if fragments.uncut[link[entry]]:
            follower = neighbour[entry]
            fragments.near[follower] = election
            for far_entry in range(start[follower], start[follower + 1]):
                # Without a branch, which the processor could not predict. Elections count up.
                far, is_near = neighbour[np.uint64(far_entry)], fragments.uncut[link[np.uint64(far_entry)]]
                fragments.near[far] = max(fragments.near[far], is_near * election)
    rival = highest_degree(fragments, begin, end, election)
    if rival == NOBODY:
        return waiting
    fragments.rival[leader], fragments.begin[leader], fragments.end[leader] = rival, begin, end
    queue[waiting] = leader
    return waiting + 1


@inner
def _cut(
    adjacency: Adjacency,
    fragments: Fragments,
    levels: Levels,
    length: int,
    rank: Floats,
    tie_near_rival: bool,
) -> int:
    """3. Cut the link of lowest rank on the path, but never its first or last."""
    place, link = 0, 0
    for index in range(1, length - 1):
        other = whole(adjacency.link[levels.next_entry[levels.path[index]]])
        if place == 0 or rank[other] < rank[link] or (tie_near_rival and rank[other] == rank[link]):
            place, link = index, other
    fragments.uncut[link] = False
    for node in levels.path[place : place + 2]:
        fragments.standing[node] -= len(fragments.order)
    return link
