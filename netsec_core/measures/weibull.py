"""The Weibull law of fragment sizes, fitted in two ranges (Krawczyk, Kułakowski and Hołyst, fig. 6)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..graph.arrays import Floats, Integers

__all__ = ["LARGE_SIZES", "SMALL_SIZES", "WeibullFit", "fit_weibull", "weibull_plot"]

SMALL_SIZES = (2, 6)
LARGE_SIZES = (10, 60)


@dataclass(frozen=True)
class WeibullFit:
    """F(s) = P(size ≤ s) = 1 - exp(-(s/a)^b), with standard errors."""

    a: float
    b: float
    a_error: float
    b_error: float


def weibull_plot(sizes: ArrayLike) -> tuple[Integers, Floats]:
    """Each size s that occurs, and ln(-ln(1 - F(s))), which the law makes linear in ln s.

    The largest size has F = 1, and so no place on the plot.
    """
    distinct, counts = np.unique(np.asarray(sizes, np.int64), return_counts=True)
    return distinct[:-1], np.log(-np.log1p(-np.cumsum(counts)[:-1] / counts.sum()))


def fit_weibull(ensemble: Sequence[ArrayLike], between: tuple[int, int]) -> WeibullFit | None:
    """Least squares on the Weibull plot, over the sizes in a range, ends included.

    `ensemble` holds each network's fragment sizes, without the hub's fragment. The result is
    None if the range has fewer than two points.

    The points of a cumulative curve share their data, so their scatter about the line says little
    of its error. Instead the errors follow each network's pull on F through the fit (the delta
    method); a lone network's fragments are taken as independent.

    >>> round(fit_weibull([[1, 1, 2, 2, 3, 3, 4, 9]], SMALL_SIZES).b, 2)
    1.59
    """
    networks = [np.sort(np.asarray(sizes, np.int64)) for sizes in ensemble]
    pooled = np.concatenate([np.empty(0, np.int64), *networks])
    sizes, heights = weibull_plot(pooled)
    inside = (between[0] <= sizes) & (sizes <= between[1])
    if inside.sum() < 2:
        return None
    sizes, heights = sizes[inside], heights[inside]
    logs = np.log(sizes)
    slope_weights = (logs - logs.mean()) / (len(logs) * logs.var())
    b = float(slope_weights @ heights)
    log_a = logs.mean() - heights.mean() / b

    if len(networks) > 1:
        at_most = np.array([np.searchsorted(network, sizes, "right") for network in networks])
        fragments = np.array([len(network) for network in networks])
    else:
        at_most, fragments = pooled[:, None] <= sizes, np.ones(len(pooled), np.int64)
    share = at_most.sum(axis=0) / len(pooled)
    pull = (at_most - np.outer(fragments, share)) / len(pooled) / ((share - 1) * np.log1p(-share))
    on_b = pull @ slope_weights
    on_log_a = (heights.mean() * on_b / b - pull.mean(axis=1)) / b
    b_error, log_a_error = (math.sqrt(len(on) * on.var(ddof=1)) for on in (on_b, on_log_a))
    return WeibullFit(math.exp(log_a), b, math.exp(log_a) * log_a_error, b_error)
