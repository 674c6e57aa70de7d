"""From link records, which may be directed, repeated or loops, to the links of a simple network."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .arrays import Flags, Floats, Integers

__all__ = ["Merged", "merge_records", "pair_keys"]


@dataclass(frozen=True)
class Merged:
    links: Integers  # (M, 2), in order of first appearance
    weights: Floats  # (M,)
    self_loops_dropped: int
    records_merged: int


def pair_keys(links: Integers) -> Integers:
    """One number a link, the same whichever end comes first."""
    first, second = links[:, 0].astype(np.int64), links[:, 1].astype(np.int64)
    keys: Integers = np.minimum(first, second) << 32 | np.maximum(first, second)
    return keys


def merge_records(
    records: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    directed: bool = False,
    both_ways_once: bool = False,
) -> Merged:
    """Drop loops, and merge the records (rows of two node numbers) that join the same nodes.

    Weights add up. With none, a link weighs 1, or 2 if `directed` and both directions occur.
    `both_ways_once` is for undirected edge lists: one that gives every link both ways with the
    same weight only says each thing twice.
    """
    ends = np.asarray(records, np.int64).reshape(-1, 2)
    is_link = ends[:, 0] != ends[:, 1]
    ends = ends[is_link]
    _, first, link_of = np.unique(pair_keys(ends), return_index=True, return_inverse=True)
    upward = ends[:, 0] < ends[:, 1]

    def total(values: Floats | Flags) -> Floats:
        return np.bincount(link_of, values, len(first)).astype(np.float64)

    both_ways = (total(upward) > 0) & (total(~upward) > 0)
    if weights is None:
        merged = 1.0 + (both_ways & directed)
    else:
        given = np.asarray(weights, np.float64)[is_link]
        up, down = total(np.where(upward, given, 0)), total(np.where(upward, 0, given))
        mirrored = both_ways_once and not directed and both_ways.all() and np.array_equal(up, down)
        merged = up if mirrored else up + down
        if not np.isfinite(merged).all():
            raise InputError("Every weight must be a finite number.")
    by_age = np.argsort(first)
    return Merged(ends[first[by_age]], merged[by_age], int((~is_link).sum()), len(ends) - len(first))
