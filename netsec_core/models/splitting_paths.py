"""Shortest paths from leader to rival, for one cut after another.

A search from both ends gives the nodes that it meets a level: the distance to the rival, for those
on a shortest path. If one end runs out of nodes instead, it has found its whole fragment, and the
other, however large, has cost no more.

A cut never shortens a path, so as long as some path still descends from the leader a level at a
time, it is a shortest one. Each node remembers the first neighbour that has not proved a dead end,
which makes that path the first in dictionary order, and lets all the cuts at one distance share a
single pass over the links.
"""

from typing import NamedTuple

import numpy as np

from ..graph.adjacency import Adjacency
from ..graph.arrays import Flags, Integers
from ..graph.jit import inner, kernel

__all__ = ["CONNECTED", "RIVALS_SIDE", "Levels", "descend", "first_shortest_path", "new_levels", "search"]

LEADERS_SIDE, RIVALS_SIDE, CONNECTED = 0, 1, 2
_UNREACHED = -1


class Levels(NamedTuple):
    level: Integers  # (N,) in mid-search, the leader's side counts down from -2
    next_entry: Integers  # (N,) where in its row a node tries next
    reached: Integers  # (2, N) each side's nodes
    found: Integers  # (2,) how many those are
    done: Integers  # (2,) how many have had their rows read
    work: Integers  # (2,) the length of all their rows
    path: Integers  # (N,) from the leader on


def new_levels(nodes: int) -> Levels:
    found, done, work = np.zeros((3, 2), np.int64)
    return Levels(
        np.full(nodes, _UNREACHED, np.int32),
        np.zeros(nodes, np.int64),
        np.zeros((2, nodes), np.uint32),
        found,
        done,
        work,
        np.zeros(nodes, np.uint32),
    )


@inner
def search(adjacency: Adjacency, uncut: Flags, levels: Levels, leader: int, rival: int) -> int:
    """Give the levels and return CONNECTED, or return the side that has reached its whole fragment."""
    start, neighbour, link = adjacency
    level, _, reached, found, done, work, _ = levels
    for side in range(2):
        for index in range(found[side]):
            level[reached[side, index]] = _UNREACHED
        found[side] = done[side] = work[side] = 0
    for side in range(2):
        _reach(start, levels, side, np.uint32(rival if side else leader), 2 * side - 2)
    while True:
        side = int(work[RIVALS_SIDE] <= work[LEADERS_SIDE])
        front_end, complete = found[side], found[LEADERS_SIDE]
        for index in range(done[side], front_end):
            node = reached[side, index]
            for entry in range(start[node], start[node + 1]):
                other = neighbour[np.uint64(entry)]
                if not uncut[link[np.uint64(entry)]]:
                    continue
                if level[other] == _UNREACHED:
                    _reach(start, levels, side, other, level[node] + 2 * side - 1)
                elif (level[other] >= 0) != side:
                    _join(levels, abs(level[other] - level[node]) - 1, complete)
                    return CONNECTED
        if found[side] == front_end:
            return side
        done[side] = front_end


@inner
def _reach(start: Integers, levels: Levels, side: int, node: np.uint32, level: int) -> None:
    levels.level[node], levels.next_entry[node] = level, start[node]
    levels.reached[side, levels.found[side]] = node
    levels.found[side] += 1
    levels.work[side] += start[node + 1] - start[node]


@inner
def _join(levels: Levels, distance: int, complete: int) -> None:
    """Count the leader's side down from the distance. A level that it had only begun is dropped."""
    for index in range(levels.found[LEADERS_SIDE]):
        node = levels.reached[LEADERS_SIDE, index]
        levels.level[node] = distance + 2 + levels.level[node] if index < complete else _UNREACHED


@inner
def descend(adjacency: Adjacency, uncut: Flags, levels: Levels, leader: int) -> int:
    """Find the first path down the levels. Returns its number of links, or 0 if none is left.

    The path's link from node v is the one at `next_entry[v]`.
    """
    start, neighbour, link = adjacency
    level, next_entry, path = levels.level, levels.next_entry, levels.path
    path[0], depth = leader, 0
    while level[path[depth]] > 0:
        node = path[depth]
        entry, end, lower = np.uint64(next_entry[node]), np.uint64(start[node + 1]), level[node] - 1
        while entry < end and not (level[neighbour[entry]] == lower) & uncut[link[entry]]:
            entry += np.uint64(1)
        next_entry[node] = entry
        if entry < end:
            depth += 1
            path[depth] = neighbour[entry]
        elif depth == 0:
            return 0
        else:
            level[node] = _UNREACHED
            depth -= 1
    return depth


def first_shortest_path(adjacency: Adjacency, uncut: Flags, leader: int, rival: int) -> list[int]:
    """The nodes from leader to rival, who must still be connected."""
    levels = new_levels(len(adjacency.start) - 1)
    path: list[int] = levels.path[: _find_path(adjacency, uncut, levels, leader, rival) + 1].tolist()
    return path


@kernel
def _find_path(adjacency: Adjacency, uncut: Flags, levels: Levels, leader: int, rival: int) -> int:
    search(adjacency, uncut, levels, leader, rival)
    return descend(adjacency, uncut, levels, leader)
