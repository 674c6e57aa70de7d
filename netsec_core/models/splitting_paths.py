"""Shortest paths from leader to rival, for one cut after another.

One search from the rival gives every node its level. A cut never shortens a path, so as long as
some path still descends from the leader a level at a time, it is a shortest one. Each node
remembers the first neighbour that has not proved a dead end, which makes that path the first in
dictionary order, and lets all the cuts at one distance share a single pass over the links.
"""

from typing import NamedTuple

import numpy as np

from ..graph.adjacency import Adjacency
from ..graph.arrays import Flags, Integers, whole
from ..graph.jit import inner, kernel

__all__ = ["UNREACHED", "Levels", "descend", "first_shortest_path", "level_from", "new_levels"]

UNREACHED = -1


class Levels(NamedTuple):
    level: Integers  # (N,) the distance to the rival
    next_entry: Integers  # (N,) where in its row a node tries next
    reached: Integers  # (N + 1,) the nodes that have a level
    path: Integers  # (N,) from the leader on


def new_levels(nodes: int) -> Levels:
    level = np.full(nodes, UNREACHED, np.int32)
    return Levels(level, np.zeros(nodes, np.int64), *np.zeros((2, nodes + 1), np.uint32))


@inner
def level_from(
    adjacency: Adjacency, uncut: Flags, levels: Levels, rival: int, leader: int, count: int
) -> int:
    """Forget the `count` nodes last reached, and search from the rival until the leader is found.

    Returns how many nodes were reached: without the leader, they are the rival's whole fragment.
    """
    start, neighbour, link = adjacency
    level, next_entry, reached, _ = levels
    for index in range(count):
        level[reached[index]] = UNREACHED
    level[rival], reached[0] = 0, rival
    done, count = 0, 1
    while done < count and level[leader] == UNREACHED:
        node = reached[done]
        done += 1
        for entry in range(start[node], start[node + 1]):
            other = neighbour[np.uint64(entry)]
            if level[other] == UNREACHED and uncut[link[np.uint64(entry)]]:
                level[other], next_entry[other], reached[count] = level[node] + 1, start[other], other
                count += 1
    return count


@inner
def descend(adjacency: Adjacency, uncut: Flags, levels: Levels, leader: int) -> int:
    """Find the first path down the levels. Returns its number of links, or 0 if none is left.

    The path's link from node v is the one at `next_entry[v]`.
    """
    start, neighbour, link = adjacency
    level, next_entry, _, path = levels
    if level[leader] == UNREACHED:
        return 0
    path[0], depth = leader, 0
    while level[path[depth]] > 0:
        node = path[depth]
        entry, end = next_entry[node], start[node + 1]
        while entry < end and not (level[neighbour[entry]] == level[node] - 1 and uncut[link[entry]]):
            entry += 1
        next_entry[node] = entry
        if entry < end:
            depth += 1
            path[depth] = neighbour[entry]
        elif depth == 0:
            return 0
        else:
            level[node] = UNREACHED
            depth -= 1
    return depth


def first_shortest_path(adjacency: Adjacency, uncut: Flags, leader: int, rival: int) -> list[int]:
    """The nodes from leader to rival, who must still be connected."""
    levels = new_levels(len(adjacency.start) - 1)
    path: list[int] = levels.path[: _find_path(adjacency, uncut, levels, leader, rival) + 1].tolist()
    return path


@kernel
def _find_path(adjacency: Adjacency, uncut: Flags, levels: Levels, leader: int, rival: int) -> int:
    level_from(adjacency, uncut, levels, rival, leader, whole(0))
    return descend(adjacency, uncut, levels, leader)
