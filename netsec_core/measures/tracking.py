"""Following groups from sample to sample: overlap, identity and age."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..graph.arrays import Integers
from .matching import match_groups, nodes_kept
from .partitions import checked_labels

__all__ = ["COLOURS", "NO_COLOUR", "Tracked", "compare", "overlap", "track"]

COLOURS = 12
"""How many colours groups share. They are handed out here because a group keeps its own for life."""

NO_COLOUR = -1


@dataclass(frozen=True, eq=False)
class Tracked:
    """One sample's groups. All arrays but `labels` have one entry a group."""

    labels: Integers  # (N,)
    identity: Integers  # rises with the order of birth, so it also orders groups by age
    born: Integers  # the step
    colour: Integers  # NO_COLOUR until the group first has two nodes
    births: int  # identities handed out so far
    overlap: int  # y, with the previous sample; 0 in the first

    @property
    def sizes(self) -> Integers:
        return np.bincount(self.labels)


def overlap(previous: ArrayLike, present: ArrayLike) -> int:
    """y, the most nodes that a one-to-one matching of the groups keeps together.

    Grönlund and Holme, eq. 8.

    >>> overlap([0, 0, 0, 1], [5, 5, 7, 7])
    3
    """
    before = checked_labels(previous)
    after = checked_labels(present, len(before))
    return nodes_kept(before, after) if len(before) else 0


def compare(previous: Tracked | None, labels: Integers, step: int) -> Tracked:
    """In place of `track`, for a caller who wants only the overlap: the groups get no identities."""
    nothing = np.empty(0, np.int64)
    return Tracked(
        labels, nothing, nothing, nothing, 0, nodes_kept(previous.labels, labels) if previous else 0
    )


def track(previous: Tracked | None, labels: Integers, step: int) -> Tracked:
    """Give each group its match's identity, or a new one. Of newborn groups the larger is older."""
    sizes = np.bincount(labels)
    if previous is None:
        blank: Integers = np.empty((3, len(sizes)), np.int64)
        identity, born, colour = blank
        births, kept, newborn = 0, 0, np.arange(len(sizes))
    else:
        match = match_groups(previous.labels, labels)
        identity, born, colour = previous.identity[match], previous.born[match], previous.colour[match]
        births, kept = previous.births, int(np.count_nonzero(match[labels] == previous.labels))
        newborn = (match < 0).nonzero()[0]
    if len(newborn):
        identity[_largest_first(newborn, sizes)] = births + np.arange(len(newborn))
        born[newborn], colour[newborn] = step, NO_COLOUR
    uncoloured = ((colour == NO_COLOUR) & (sizes > 1)).nonzero()[0]
    if len(uncoloured):
        # A colour that has just been freed comes last, or a birth would look like survival.
        load = _load(colour, sizes) + (0 if previous is None else _load(previous.colour, previous.sizes) > 0)
        for group in _largest_first(uncoloured, sizes).tolist():
            colour[group] = load.argmin()
            load[colour[group]] += sizes[group]
    return Tracked(labels, identity, born, colour, births + len(newborn), kept)


def _largest_first(groups: Integers, sizes: Integers) -> Integers:
    return groups[(-sizes[groups]).argsort(kind="stable")]


def _load(colour: Integers, sizes: Integers) -> Integers:
    """How many nodes wear each colour."""
    return np.bincount(colour - NO_COLOUR, sizes, COLOURS + 1)[1:].astype(np.int64)
