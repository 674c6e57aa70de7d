"""Numbers with standard errors: means, differences and fitted curves."""

import math
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...graph.arrays import Floats

__all__ = [
    "UNDEFINED",
    "Curve",
    "Estimate",
    "Points",
    "fit_exponential",
    "fit_logarithm",
    "fit_offset_power",
    "fit_peak",
    "fit_power",
    "mean",
    "percentile",
    "span",
    "unbroken",
    "written",
]


def written(value: float, pattern: str = ",g") -> str:
    """With a true minus sign, which a spreadsheet does not take for a formula."""
    text = format(value, pattern)
    return text.lstrip("-") if not text.strip("-0.") else text.replace("-", "−")


def unbroken(text: str) -> str:
    """For a page, where no line should end in the middle of "N = 600" or "0.5 ± 0.1"."""
    return re.sub(r" ([=±]) ", "\u00a0\\1\u00a0", text)


@dataclass(frozen=True)
class Estimate:
    """Arithmetic takes the two sides as independent. NaN stands for undefined.

    >>> print(Estimate(0.63712, 0.0024) - Estimate(0.7))
    −0.063 ± 0.002
    """

    value: float
    error: float = 0.0

    def __sub__(self, other: Estimate) -> Estimate:
        return Estimate(self.value - other.value, math.hypot(self.error, other.error))

    def __truediv__(self, other: Estimate) -> Estimate:
        if not other.value:
            return UNDEFINED
        ratio = self.value / other.value
        return Estimate(ratio, math.hypot(self.error, ratio * other.error) / abs(other.value))

    def __str__(self) -> str:
        if not math.isfinite(self.value + self.error):
            return "undefined"
        if self.error < 1e-9:
            return written(self.value, ",.4g" if abs(self.value) < 1000 else ",.0f")
        # One digit of the error, or two if the first is a 1.
        pattern = f",.{max(0, -math.floor(math.log10(self.error / 1.95)))}f"
        return f"{written(self.value, pattern)} ± {written(self.error, pattern)}"


UNDEFINED = Estimate(math.nan, math.nan)

Points = Mapping[Any, Estimate]
"""y by x."""


def span(estimates: Iterable[Estimate]) -> str:
    """From the lowest to the highest."""
    ordered = sorted(estimates, key=lambda estimate: estimate.value)
    return " to ".join(dict.fromkeys(map(str, (ordered[0], ordered[-1]))))


def mean(values: ArrayLike) -> Estimate:
    """Over the independent runs in which the value is defined."""
    defined = np.asarray(values, np.float64)
    defined = defined[~np.isnan(defined)]
    if len(defined) < 2:
        return UNDEFINED
    return Estimate(float(defined.mean()), float(defined.std(ddof=1)) / math.sqrt(len(defined)))


def percentile(values: Floats, rank: float) -> Estimate:
    """Of whole numbers, so its error is at least a half.

    That is half the gap between the percentiles one binomial deviation below and above.
    """
    deviation = math.sqrt(rank * (100 - rank) / len(values))
    low, middle, high = np.percentile(values, np.clip([rank - deviation, rank, rank + deviation], 0, 100))
    return Estimate(float(middle), max(float(high - low), 1) / 2)


@dataclass(frozen=True)
class Curve:
    """A fitted law. Its first parameter is the one of interest."""

    law: Callable[..., Floats]
    parameters: tuple[Estimate, ...]

    @property
    def leading(self) -> Estimate:
        return self.parameters[0]

    def __call__(self, x: ArrayLike) -> Floats:
        return self.law(np.asarray(x, np.float64), *(parameter.value for parameter in self.parameters))


def _fit(law: Callable[..., Floats], points: Points, *guess: float) -> Curve:
    """Weighted least squares. Where the law misses the points by more than their errors allow,
    the parameters' errors grow by the root of χ² per degree of freedom."""
    from scipy.optimize import OptimizeWarning, curve_fit  # the page lists the claims without it

    x, y = np.array(list(points), np.float64), np.array([point.value for point in points.values()])
    errors = np.maximum([point.error for point in points.values()], 1e-6)
    try:
        with warnings.catch_warnings(action="ignore", category=OptimizeWarning), np.errstate(all="ignore"):
            best, covariance = curve_fit(
                law, x, y, guess, errors, absolute_sigma=True, method="trf", x_scale="jac"
            )
    except RuntimeError, ValueError:
        return Curve(law, (UNDEFINED,) * len(guess))
    misfit = (((law(x, *best) - y) / errors) ** 2).sum() / max(1, len(x) - len(guess))
    spread = np.sqrt(np.abs(np.diag(covariance)) * max(1, misfit))
    return Curve(law, tuple(map(Estimate, best.tolist(), spread.tolist(), strict=True)))


def fit_exponential(points: Points) -> Curve:
    """y = limit + gap · exp(-x / scale)"""
    first, last = min(points), max(points)
    guess = points[last].value, points[first].value - points[last].value, math.sqrt(first * last)
    return _fit(lambda x, limit, gap, scale: limit + gap * np.exp(-x / scale), points, *guess)


def fit_power(points: Points) -> Curve:
    """y = factor · (x / x₀)^exponent, with x₀ the lowest x"""
    first = min(points)
    guess = 0.1, points[first].value
    return _fit(lambda x, exponent, factor: factor * (x / first) ** exponent, points, *guess)


def fit_offset_power(points: Points) -> Curve:
    """y = constant + factor · x^exponent"""
    return _fit(lambda x, exponent, factor, constant: constant + factor * x**exponent, points, 0.4, 1, 1)


def fit_logarithm(points: Points) -> Curve:
    """y = constant + slope · ln x"""
    return _fit(lambda x, slope, constant: constant + slope * np.log(x), points, 1, 1)


def fit_peak(points: Points) -> Curve:
    """y = height - bend · ln²(x / peak): a parabola in ln x"""
    guess = math.sqrt(min(points) * max(points)), max(point.value for point in points.values()), 0.01
    return _fit(lambda x, peak, height, bend: height - bend * np.log(x / peak) ** 2, points, *guess)
