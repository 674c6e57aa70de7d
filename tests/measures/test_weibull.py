import math

import numpy as np
import pytest

from netsec_core.measures.weibull import LARGE_SIZES, SMALL_SIZES, fit_weibull, weibull_plot


def draw(random, a, b, shape):
    """Rounding up keeps P(size ≤ s) at whole s."""
    return np.ceil(a * random.weibull(b, shape)).astype(int)


def test_the_plot_is_the_double_logarithm_of_the_share_above():
    sizes, heights = weibull_plot([5, 1, 2, 2])
    assert sizes.tolist() == [1, 2]
    assert heights == pytest.approx([math.log(math.log(4 / 3)), math.log(math.log(4))])


def test_a_geometric_law_has_shape_one():
    halving = np.repeat(np.arange(1, 9), [64, 32, 16, 8, 4, 2, 1, 1])
    fit = fit_weibull([halving], SMALL_SIZES)
    assert (fit.a, fit.b) == pytest.approx((1 / math.log(2), 1))


@pytest.mark.parametrize(("networks", "fragments"), [(40, 150), (1, 3000)])
@pytest.mark.parametrize(("a", "b", "between"), [(3, 1.2, SMALL_SIZES), (4, 0.5, LARGE_SIZES)])
def test_it_finds_a_known_law_and_its_errors_match_the_scatter(networks, fragments, a, b, between):
    random = np.random.default_rng(1)
    fits = [fit_weibull(draw(random, a, b, (networks, fragments)), between) for _ in range(1000)]
    for name, truth in ("a", a), ("b", b):
        values = [getattr(fit, name) for fit in fits]
        assert np.mean(values) == pytest.approx(truth, rel=0.02)
        assert np.mean([getattr(fit, f"{name}_error") for fit in fits]) == pytest.approx(
            np.std(values), rel=0.1
        )


@pytest.mark.parametrize("ensemble", [[], [[]], [[3, 3, 3]], [[2, 3]], [[1, 7, 8, 9]]])
def test_fewer_than_two_points_give_no_fit(ensemble):
    assert fit_weibull(ensemble, SMALL_SIZES) is None
