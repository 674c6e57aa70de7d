"""Following groups from sample to sample: overlap, identity and age."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from ..graph.arrays import Integers
from .partitions import checked_labels, shared_nodes

__all__ = ["COLOURS", "NO_COLOUR", "Tracked", "overlap", "track"]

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
    return int(np.count_nonzero(_match(before, after)[after] == before)) if len(before) else 0


def _match(previous: Integers, present: Integers) -> Integers:
    """For each present group, the previous one that it continues, or -1."""
    rows, columns, counts = shared_nodes(present, previous)
    groups, previous_groups = int(rows[-1]) + 1, int(columns.max()) + 1
    # Every row must be matched, so each ends with a column of its own that stands for no match.
    row_starts = np.searchsorted(rows, np.arange(groups + 1)) + np.arange(groups + 1)
    all_columns, costs = np.empty(row_starts[-1], np.int32), np.full(row_starts[-1], len(present) + 1.0)
    all_columns[row_starts[1:] - 1] = previous_groups + np.arange(groups)
    places = np.arange(len(rows)) + rows
    all_columns[places] = columns
    costs[places] -= counts
    table = csr_array((costs, all_columns, row_starts.astype(np.int32)), (groups, previous_groups + groups))
    matched = min_weight_full_bipartite_matching(table)[1]
    return np.where(matched < previous_groups, matched, -1)


def track(previous: Tracked | None, labels: Integers, step: int) -> Tracked:
    """Give each group its match's identity, or a new one. Of newborn groups the larger is older."""
    sizes = np.bincount(labels)
    identity, born, colour = (np.full(len(sizes), value) for value in (-1, step, NO_COLOUR))
    births = kept = 0
    if previous is not None:
        match = _match(previous.labels, labels)
        heirs = match >= 0
        identity[heirs] = previous.identity[match[heirs]]
        born[heirs] = previous.born[match[heirs]]
        colour[heirs] = previous.colour[match[heirs]]
        births, kept = previous.births, int(np.count_nonzero(match[labels] == previous.labels))
    by_size = np.argsort(-sizes, kind="stable")
    newborn = by_size[identity[by_size] < 0]
    identity[newborn] = births + np.arange(len(newborn))
    uncoloured = by_size[(colour[by_size] == NO_COLOUR) & (sizes[by_size] > 1)]
    if len(uncoloured):
        # A colour that has just been freed comes last, or a birth would look like survival.
        load = _load(colour, sizes) + (0 if previous is None else _load(previous.colour, previous.sizes) > 0)
        for group in uncoloured.tolist():
            colour[group] = load.argmin()
            load[colour[group]] += sizes[group]
    return Tracked(labels, identity, born, colour, births + len(newborn), kept)


def _load(colour: Integers, sizes: Integers) -> Integers:
    """How many nodes wear each colour."""
    return np.bincount(colour - NO_COLOUR, sizes, COLOURS + 1)[1:].astype(np.int64)
