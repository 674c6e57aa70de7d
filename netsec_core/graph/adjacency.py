"""A fixed network's neighbour lists, and its connected components."""

from typing import NamedTuple

import numpy as np

from .arrays import Integers
from .jit import kernel

__all__ = ["Adjacency", "build_adjacency", "component_labels"]


class Adjacency(NamedTuple):
    """Node v's entries are `start[v]` to `start[v + 1]`, in the order of the neighbours' numbers."""

    start: Integers  # (N + 1,)
    neighbour: Integers  # (2M,); unsigned, which spares kernels a test for negative indices
    link: Integers  # (2M,) the link's rank by age


def build_adjacency(links: Integers, degrees: Integers) -> Adjacency:
    start = np.zeros(len(degrees) + 1, np.int64)
    np.cumsum(degrees, out=start[1:])
    neighbour, link, halves = np.empty((3, links.size), np.uint32)
    _fill_rows(links.ravel(), start[:-1].copy(), start[:-1].copy(), halves, neighbour, link)
    return Adjacency(start, neighbour, link)


@kernel
def _fill_rows(
    ends: Integers,
    unsorted_place: Integers,
    place: Integers,
    halves: Integers,
    neighbour: Integers,
    link: Integers,
) -> None:
    # Two counting sorts: visiting half-links by their own node fills the far rows in node order.
    for half in range(len(ends)):
        halves[unsorted_place[ends[half]]] = half
        unsorted_place[ends[half]] += 1
    for half in halves:
        far = ends[half ^ 1]
        neighbour[place[far]] = ends[half]
        link[place[far]] = half >> 1
        place[far] += 1


def component_labels(adjacency: Adjacency) -> Integers:
    """Each node's component, numbered in the order of the components' lowest nodes."""
    labels = np.full(len(adjacency.start) - 1, -1)
    _flood(adjacency.start, adjacency.neighbour, labels, np.empty_like(labels))
    return labels


@kernel
def _flood(start: Integers, neighbour: Integers, labels: Integers, stack: Integers) -> None:
    count = 0
    for origin in range(len(labels)):
        if labels[origin] >= 0:
            continue
        labels[origin] = count
        stack[0] = origin
        height = 1
        while height:
            height -= 1
            node = stack[height]
            for entry in range(start[node], start[node + 1]):
                if labels[neighbour[entry]] < 0:
                    labels[neighbour[entry]] = count
                    stack[height] = neighbour[entry]
                    height += 1
        count += 1
