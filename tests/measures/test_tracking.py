from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

import netsec_core as ns
from netsec_core.measures.matching import match_groups
from netsec_core.measures.partitions import checked_labels
from netsec_core.measures.tracking import NO_COLOUR, compare, track


@settings(max_examples=300)
@given(st.integers(1, 150), st.integers(1, 30), st.integers(1, 30), st.integers(0, 2**32))
def test_overlap_is_the_best_assignment(nodes, groups_before, groups_after, seed):
    before, after = np.random.default_rng(seed).integers([groups_before, groups_after], size=(nodes, 2)).T
    shared = np.zeros((groups_before, groups_after))
    np.add.at(shared, (before, after), 1)
    assert ns.overlap(before, after) == shared[linear_sum_assignment(shared, maximize=True)].sum()


@settings(max_examples=300)
@given(st.integers(1, 60), st.floats(0, 0.6), st.integers(0, 2**32))
def test_the_shortcut_never_differs_from_the_solver(nodes, moving, seed):
    random = np.random.default_rng(seed)
    before, elsewhere = random.integers(8, size=(2, nodes))
    after = checked_labels(np.where(random.random(nodes) < moving, elsewhere, before))
    with patch("netsec_core.measures.matching._SMALL_TABLE", 0):
        solved = match_groups(checked_labels(before), after)
    assert match_groups(checked_labels(before), after).tolist() == solved.tolist()


@given(st.integers(1, 150), st.integers(1, 30), st.integers(0, 2**32))
def test_the_overlap_is_the_same_with_and_without_identities(nodes, groups, seed):
    before, after = map(checked_labels, np.random.default_rng(seed).integers(groups, size=(2, nodes)))
    assert (
        compare(compare(None, before, 0), after, 1).overlap == track(track(None, before, 0), after, 1).overlap
    )


def test_overlap_does_not_simply_take_the_largest_pair():
    assert ns.overlap(list("aaaaabb"), list("xxxyyxx")) == 4


def test_identity_age_and_colour_last_for_life():
    first = track(None, np.array([0, 0, 1, 1, 1, 1, 1, 2]), step=0)
    assert first.identity.tolist() == [1, 0, 2]
    assert first.colour.tolist() == [1, 0, NO_COLOUR]

    # The largest group sheds two nodes, and the single node joins the pair.
    second = track(first, np.array([0, 0, 1, 1, 2, 2, 2, 0]), step=5)
    assert second.identity.tolist() == [1, 3, 0]
    assert second.born.tolist() == [0, 5, 0]
    assert second.colour.tolist() == [1, 2, 0]
    assert second.overlap == 5


def test_a_group_inherits_nothing_from_one_with_which_it_shares_no_node():
    first = track(None, np.array([0, 0, 0, 0, 0, 1]), step=0)
    second = track(first, np.array([0, 0, 1, 1, 1, 1]), step=1)
    third = track(first, np.array([0, 1, 1, 1, 1, 1]), step=1)
    assert (second.overlap, third.overlap) == (3, 4)
    assert third.identity.tolist() == [2, 0]
