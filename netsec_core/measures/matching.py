"""The one-to-one matching of two partitions' groups that keeps most nodes together."""

import numpy as np

from ..graph.arrays import Integers
from ..graph.jit import kernel
from .partitions import shared_nodes

__all__ = ["match_groups", "nodes_kept"]

_SMALL_TABLE = 10_000


def match_groups(previous: Integers, present: Integers) -> Integers:
    """For each present group, the previous one that it continues, or -1."""
    groups, previous_groups = int(present.max()) + 1, int(previous.max()) + 1
    if groups * previous_groups <= _SMALL_TABLE:
        match, table = np.full(groups, -1), np.zeros((groups, previous_groups), np.int64)
        if _match_if_obvious(previous, present, table, match):
            return match
    return _solve_assignment(previous, present, groups, previous_groups)


def nodes_kept(previous: Integers, present: Integers) -> int:
    """How many nodes `match_groups` keeps together. Ties do not matter here, so a quicker solver will do."""
    from scipy.optimize import linear_sum_assignment

    groups, previous_groups = int(present.max()) + 1, int(previous.max()) + 1
    if groups * previous_groups > _SMALL_TABLE:
        return int(np.count_nonzero(match_groups(previous, present)[present] == previous))
    counts = np.bincount(present * previous_groups + previous, minlength=groups * previous_groups)
    table = counts.reshape(groups, previous_groups)
    return int(table[linear_sum_assignment(table, maximize=True)].sum())


@kernel
def _match_if_obvious(previous: Integers, present: Integers, shared: Integers, match: Integers) -> bool:
    """Whether the best matching follows from one rule, which spares the solver's overhead.

    Two groups that share more than their next best pairs together are in every best matching.
    """
    for node in range(len(present)):
        shared[present[node], previous[node]] += 1
    groups, previous_groups = shared.shape
    progress = undecided = True
    while progress and undecided:
        progress = undecided = False
        for row in range(groups):
            column = best = second = rival = 0
            for other in range(previous_groups):
                second = max(second, min(best, shared[row, other]))
                if shared[row, other] > best:
                    column, best = other, shared[row, other]
            for other in range(groups):
                rival = max(rival, shared[other, column] * (other != row))
            if best > second + rival:
                match[row], progress = column, True
                for other in range(previous_groups):
                    shared[row, other] = 0
                for other in range(groups):
                    shared[other, column] = 0
            elif best:
                undecided = True
    return not undecided


def _solve_assignment(previous: Integers, present: Integers, groups: int, previous_groups: int) -> Integers:
    # Importing SciPy takes a fifth of a second, which not every start should pay.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns, counts = shared_nodes(present, previous)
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
