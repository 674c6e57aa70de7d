"""How far a network's (Q, C) lies from a cloud of the model's.

The two rise and fall together from run to run, so distance is Mahalanobis's: in standard
deviations along the cloud's own axes.
"""

from collections.abc import Sequence

import numpy as np

from ..graph.arrays import Floats
from .fit_report import INTERVAL_RISE, Closest

__all__ = ["chance_of", "closest"]

# A cloud can be flat: sparse networks may have no triangle in any run.
_LEAST_COVARIANCE = 1e-8 * np.eye(2)


def _covariance(cloud: Floats) -> Floats:
    """Of a new run about the cloud's mean, which is itself uncertain."""
    return np.cov(cloud.T) * (1 + 1 / len(cloud)) + _LEAST_COVARIANCE


def _squared_distance(offset: Floats, covariance: Floats) -> Floats:
    return np.asarray((offset * np.linalg.solve(covariance, offset[..., None])[..., 0]).sum(axis=-1))


def closest(spare: str, grid: Sequence[float], clouds: Sequence[Floats], target: Floats) -> Closest:
    """The p, to three places, whose cloud is nearest, from the clouds (runs, 2) at the grid's values."""
    from scipy.interpolate import PchipInterpolator  # slow to load, and the server only plans fits

    measured = np.array([_covariance(cloud) for cloud in clouds])
    # A spread changes slowly with p and is far noisier than a mean, so neighbours share theirs.
    padded = np.concatenate((measured[:1], measured, measured[-1:]))
    shared = (padded[:-2] + measured + padded[2:]) / 3
    p = np.arange(1001) / 1000
    weights = np.array([np.interp(p, grid, row) for row in np.eye(len(grid))])
    means = PchipInterpolator(grid, [cloud.mean(axis=0) for cloud in clouds])(p)
    squares = _squared_distance(target - means, np.tensordot(weights.T, shared, 1))
    inside = p[squares <= squares.min() + INTERVAL_RISE]
    return Closest(
        spare=spare, p=p[squares.argmin()], interval=(inside[0], inside[-1]), distance=np.sqrt(squares.min())
    )


def chance_of(cloud: Floats, target: Floats) -> float:
    """That a new run lies as far out as the target, if the cloud is normal (Hotelling's T²)."""
    runs = len(cloud)
    square = float(_squared_distance(target - cloud.mean(axis=0), _covariance(cloud)))
    return float((1 + square / (runs - 1)) ** (1 - runs / 2))
