"""Lists and ranges of values, as people type them."""

from collections.abc import Iterable
from decimal import Decimal, DecimalException
from typing import Any

import numpy as np

from ..errors import ParameterError

__all__ = ["MAX_POINTS", "values_of"]

MAX_POINTS = 10_000


def values_of(name: str, given: Any) -> list[Any]:
    """One value, a collection, or text with commas and ranges. The model still has to validate them.

    A range is FROM:TO:STEP, includes its end, and is worked out in decimal.

    >>> values_of("p", "0:0.3:0.1, 1")
    ['0.0', '0.1', '0.2', '0.3', '1']
    """
    values: list[Any] = []
    if isinstance(given, str):
        given = [item.strip() for item in given.split(",") if item.strip()]
    for item in given if isinstance(given, Iterable) else [given]:
        if isinstance(item, str) and ":" in item:
            values += _range(name, item)
        else:
            values.append(item.item() if isinstance(item, np.generic) else item)
        if len(values) > MAX_POINTS:
            raise _too_many(name)
    if not values:
        raise ParameterError({name: "Give at least one value."})
    return values


def _range(name: str, text: str) -> list[str]:
    try:
        first, last, step = map(Decimal, text.split(":"))
        strides = (last - first) / step
        if not step.is_finite() or strides < 0:
            raise ParameterError({name: f"Steps of {step} do not lead from {first} to {last}."})
        if strides >= MAX_POINTS:
            raise _too_many(name)
        # Through a float, an exponent such as 1e999999 cannot become a million digits.
        return [repr(float(first + stride * step)) for stride in range(int(strides) + 1)]
    except ParameterError:
        raise
    except DecimalException, ValueError:
        raise ParameterError({name: "A range is FROM:TO:STEP, such as 0:1:0.1."}) from None


def _too_many(name: str) -> ParameterError:
    return ParameterError({name: f"A sweep can have at most {MAX_POINTS:,} points."})
