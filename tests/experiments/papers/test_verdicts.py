import math

import pytest

from netsec_core.experiments.papers.estimates import UNDEFINED, Estimate
from netsec_core.experiments.papers.verdicts import (
    Check,
    Finding,
    above,
    below,
    between,
    levels_off,
    matches,
    within_sampling,
)


@pytest.mark.parametrize(
    ("held", "verdict"),
    [([True], "agrees"), ([True, True], "agrees"), ([True, False], "partly"), ([False, False], "differs")],
)
def test_the_verdict_counts_the_checks(held, verdict):
    assert Finding("", [Check("", "", "", holds) for holds in held]).verdict == verdict


@pytest.mark.parametrize("sign", [1, -1])
def test_a_match_allows_five_per_cent_and_two_combined_errors_on_both_sides(sign):
    paper = Estimate(100, 3)
    assert matches("", Estimate(100 + sign * 14.9, 4), paper).holds
    assert not matches("", Estimate(100 + sign * 15.1, 4), paper).holds
    assert matches("", Estimate(-100 + sign * 4.9), -100).holds


def test_a_bound_must_be_cleared_by_two_errors():
    assert above("", Estimate(1.21, 0.1), 1).holds
    assert not above("", Estimate(1.19, 0.1), 1).holds
    assert below("", Estimate(0.79, 0.1), 1).holds
    assert not below("", Estimate(0.81, 0.1), 1).holds


@pytest.mark.parametrize(
    ("value", "holds"), [(0.35, False), (0.37, True), (0.45, True), (0.54, True), (0.55, False)]
)
def test_a_range_is_as_forgiving_as_a_match(value, holds):
    assert between("", Estimate(value, 0.01), 0.4, 0.5).holds == holds


def test_levelling_off_looks_at_the_last_doubling():
    rising = {100: Estimate(1), 500: Estimate(2), 700: Estimate(9)}
    assert levels_off("", rising | {1000: Estimate(2.09)}).holds
    assert not levels_off("", rising | {1000: Estimate(2.11)}).holds


@pytest.mark.parametrize("ours", [UNDEFINED, Estimate(0, math.inf)])
def test_an_undefined_value_confirms_nothing(ours):
    checks = (
        matches("", ours, 1),
        above("", ours),
        below("", ours),
        between("", ours, 0, 1),
        within_sampling("", ours),
    )
    assert not any(check.holds for check in checks)
