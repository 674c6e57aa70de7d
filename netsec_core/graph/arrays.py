"""Array types, and the small array operations that kernels share."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from .jit import inner

__all__ = ["Flags", "Floats", "Integers", "Words", "fill", "sort_first", "whole"]

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Words = NDArray[np.uint64]

whole = cast(Callable[[Any], int], np.int64)
"""A kernel's `int`. Numba compiles a function again for each narrower type or literal it is given."""


@inner
def sort_first(values: Integers, count: int) -> None:
    """Shell-sort `values[:count]`. Numba's own sort allocates, and takes seconds to compile."""
    gap = 1
    while gap < count // 9:
        gap = 3 * gap + 1
    while gap > 0:
        for index in range(gap, count):
            value = values[index]
            place = index
            while place >= gap and values[place - gap] > value:
                values[place] = values[place - gap]
                place -= gap
            values[place] = value
        gap //= 3


@inner
def fill(values: NDArray[Any], value: Any) -> None:
    """`values[:] = value`, which compiles several times faster as a loop."""
    for index in range(len(values)):
        values[index] = value
