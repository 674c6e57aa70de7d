import math

import numpy as np
import pytest

from netsec_core.experiments.papers import estimates
from netsec_core.experiments.papers.estimates import Estimate, mean, percentile, unbroken

SIZES = np.array([200, 400, 800, 1600, 3200, 6400])


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        (Estimate(0.63712, 0.0034), "0.637 ± 0.003"),
        (Estimate(0.63712, 0.0014), "0.6371 ± 0.0014"),
        (Estimate(1320.4, 104.2), "1,320 ± 104"),
        (Estimate(-0.0001, 0.004), "0.000 ± 0.004"),
        (Estimate(-1), "−1"),
        (Estimate(math.nan, 1), "undefined"),
        (Estimate(1, math.inf), "undefined"),
    ],
)
def test_a_value_is_written_as_far_as_its_error_allows(estimate, text):
    assert str(estimate) == text


def test_errors_add_in_quadrature():
    assert Estimate(5, 3) - Estimate(1, 4) == Estimate(4, 5)
    ratio = Estimate(100, 3) / Estimate(-50, 2)
    assert (ratio.value, ratio.error) == pytest.approx((-2, 0.1))
    assert str(Estimate(1) / Estimate(0)) == "undefined"


def test_a_mean_leaves_out_what_is_undefined():
    assert mean([1, math.nan, 3]) == Estimate(2, pytest.approx(1))
    assert str(mean([1])) == "undefined"


def test_a_percentile_has_the_error_of_theory():
    found = percentile(np.random.default_rng(1).integers(10_000, size=40_000), 95)
    assert found.value == pytest.approx(9500, abs=40)
    assert found.error == pytest.approx(10_000 * math.sqrt(0.95 * 0.05 / 40_000), rel=0.25)
    assert percentile(np.full(100, 7), 95) == Estimate(7, 0.5)


@pytest.mark.parametrize(
    ("fit", "truth", "leading"),
    [
        (estimates.fit_exponential, 0.64 - 0.1 * np.exp(-SIZES / 900), 0.64),
        (estimates.fit_power, 0.1 * SIZES**0.4, 0.4),
        (estimates.fit_offset_power, 3 + 0.5 * SIZES**0.3, 0.3),
        (estimates.fit_logarithm, 1 + 0.7 * np.log(SIZES), 0.7),
        (estimates.fit_peak, 0.4 - 0.01 * np.log(SIZES / 1500) ** 2, 1500),
    ],
)
def test_a_fit_finds_its_law_with_an_error_that_matches_the_scatter(fit, truth, leading):
    random = np.random.default_rng(1)
    noisy = (truth + random.normal(0, 0.002, len(SIZES)) for _ in range(200))
    found = [fit({x: Estimate(y, 0.002) for x, y in zip(SIZES, ys, strict=True)}).leading for ys in noisy]
    values = [one.value for one in found]
    assert np.mean(values) == pytest.approx(leading, rel=0.005)
    assert np.median([one.error for one in found]) == pytest.approx(np.std(values), rel=0.2)


def test_a_law_that_misses_the_points_gets_a_wider_error():
    def error(heights):
        return estimates.fit_logarithm({x: Estimate(y, 0.001) for x, y in zip(SIZES, heights, strict=True)})

    assert error(np.sqrt(SIZES)).leading.error > 100 * error(np.log(SIZES)).leading.error


def test_a_fit_to_undefined_points_is_undefined():
    assert str(estimates.fit_power(dict.fromkeys(SIZES, estimates.UNDEFINED)).leading) == "undefined"


def test_a_line_does_not_break_inside_a_value():
    assert unbroken("at N = 600 ± 2 or so").split(" ") == ["at", "N\xa0=\xa0600\xa0±\xa02", "or", "so"]
