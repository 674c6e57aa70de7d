"""Random numbers as a pure function of (seed, purpose, step, draw).

No generator state outlives a step. So a checkpoint stores none, steps can be tried ahead of
time, and neither a null sample nor a layout can disturb a model. The mixing function is
SplitMix64's (Steele, Lea and Flood, 2014). Changing anything here changes every saved run.
"""

import math
import secrets
from enum import IntEnum

import numpy as np

from ..errors import ParameterError
from .arrays import Integers, Words
from .jit import inner, kernel

__all__ = [
    "MAX_SEED",
    "Purpose",
    "below",
    "checked_seed",
    "derived_seed",
    "fresh_seed",
    "new_draws",
    "normal",
    "permutation",
    "sample_first",
    "start_draws",
    "uniform",
]

MAX_SEED = 2**53 - 1
"""The largest whole number that JSON, R and a browser all keep exactly."""

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


class Purpose(IntEnum):
    START = 1
    CANDIDATES = 2
    TIE = 3
    MOVE = 4
    TRAIT = 5
    SHUFFLE = 6
    NULL_MODEL = 7
    LAYOUT = 8
    REPLICATE = 9


def fresh_seed() -> int:
    """A seed that is short enough to read out and type."""
    return secrets.randbelow(1_000_000)


def checked_seed(seed: object) -> int:
    """A caller's seed, as the type for which the kernels are compiled."""
    if not isinstance(seed, int | np.integer) or not 0 <= seed <= MAX_SEED:
        raise ParameterError({"seed": f"Must be a whole number from 0 to {MAX_SEED:,}."})
    return int(seed)


def new_draws() -> Words:
    """Room for a stream of draws; `start_draws` points it at one."""
    return np.zeros(1, np.uint64)


@inner
def _mix(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inner
def start_draws(draws: Words, seed: int, purpose: int, step: int) -> None:
    key = _mix(np.uint64(seed) + _GOLDEN_GAMMA)
    key = _mix(key + np.uint64(purpose) * _GOLDEN_GAMMA)
    draws[0] = _mix(key + np.uint64(step) * _GOLDEN_GAMMA)


@inner
def uniform(draws: Words) -> float:
    """The next draw, in [0, 1)."""
    draws[0] += _GOLDEN_GAMMA
    return float(np.int64(_mix(draws[0]) >> np.uint64(11))) * 2.0**-53


@inner
def below(draws: Words, limit: int) -> int:
    """The next draw, from 0 to `limit` - 1."""
    return int(uniform(draws) * limit)


@inner
def normal(draws: Words) -> float:
    """A standard normal number, by Box and Muller's method."""
    radius = math.sqrt(-2.0 * math.log(1.0 - uniform(draws)))
    return radius * math.cos(2.0 * math.pi * uniform(draws))


@inner
def sample_first(draws: Words, values: Integers, count: int, wanted: int) -> None:
    """Move a uniform sample of `values[:count]`, in the order drawn, to `values[:wanted]`."""
    for index in range(wanted):
        drawn = index + below(draws, count - index)
        values[index], values[drawn] = values[drawn], values[index]


def permutation(count: int, seed: int) -> Integers:
    """The numbers from 0 to `count` - 1 in an order that the seed decides."""
    values = np.arange(count)
    _shuffle(new_draws(), values, seed)
    return values


@kernel
def _shuffle(draws: Words, values: Integers, seed: int) -> None:
    start_draws(draws, seed, Purpose.SHUFFLE.value, 0)
    sample_first(draws, values, len(values), len(values))


def derived_seed(seed: int, replicate: int) -> int:
    """The seed of one replicate of an ensemble: it depends on these two numbers alone."""
    return _derived_seed(new_draws(), seed, replicate)


@kernel
def _derived_seed(draws: Words, seed: int, replicate: int) -> int:
    start_draws(draws, seed, Purpose.REPLICATE.value, replicate)
    # Fifteen digits at most, because spreadsheets round longer numbers.
    return below(draws, 10**15)
