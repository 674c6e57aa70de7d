"""Keeping track of fragments, at a cost that follows the smaller side of each split.

Every fragment is a stretch of one array of nodes. A split moves only the side that the search found
whole. An election skips each block of that array in which nobody stands higher than the best so far.
"""

from typing import NamedTuple

import numpy as np

from ..graph.arrays import Flags, Integers, whole
from ..graph.jit import inner
from ..graph.network import Network

__all__ = ["NOBODY", "Fragments", "gather", "highest_degree", "new_fragments"]

NOBODY = -1
_BLOCK = 32


class Fragments(NamedTuple):
    order: Integers  # (N,) nodes
    place: Integers  # (N,) each node's place in `order`
    standing: Integers  # (N,) N × its uncut links + the nodes after it, so that ties go to the lowest
    ceiling: Integers  # by block: no standing in it is higher
    uncut: Flags  # (M,)
    near: Integers  # (N,) the number of the last election that found it near its leader
    begin: Integers  # (N,) by leader
    end: Integers  # (N,) by leader
    rival: Integers  # (N,) by leader


def new_fragments(network: Network) -> Fragments:
    """The components, in order."""
    nodes, order = network.nodes, np.argsort(network.components, kind="stable")
    place, near, begin, end, rival = np.zeros((5, nodes), np.int64)
    place[order] = np.arange(nodes)
    standing = (network.degrees + 1) * nodes - 1 - np.arange(nodes)
    ceiling = np.full(nodes // _BLOCK + 1, nodes * nodes)
    return Fragments(
        order, place, standing, ceiling, np.ones(network.edges, np.bool_), near, begin, end, rival
    )


@inner
def highest_degree(fragments: Fragments, begin: int, end: int, election: int) -> int:
    """In a stretch, among the nodes not yet found near the leader. A tie goes to the lowest node."""
    best, best_standing = NOBODY, -1
    for block in range(begin // _BLOCK, (end - 1) // _BLOCK + 1):
        if fragments.ceiling[block] <= best_standing:
            continue
        ceiling = 0
        for place in range(block * _BLOCK, min((block + 1) * _BLOCK, len(fragments.order))):
            node = fragments.order[np.uint64(place)]
            standing = fragments.standing[np.uint64(node)]
            ceiling = max(ceiling, standing)
            is_eligible = (begin <= place) & (place < end) & (fragments.near[np.uint64(node)] != election)
            if is_eligible & (standing > best_standing):
                best, best_standing = node, standing
        fragments.ceiling[block] = ceiling
    return best


@inner
def gather(fragments: Fragments, nodes: Integers, first_place: int) -> None:
    """Swap these nodes into the places from `first_place` on."""
    for index in range(len(nodes)):
        node, place = whole(nodes[index]), first_place + index
        _put(fragments, fragments.order[place], fragments.place[node])
        _put(fragments, node, place)


@inner
def _put(fragments: Fragments, node: int, place: int) -> None:
    fragments.order[place], fragments.place[node] = node, place
    fragments.ceiling[place // _BLOCK] = max(fragments.ceiling[place // _BLOCK], fragments.standing[node])
