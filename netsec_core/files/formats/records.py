"""What every format is read into, before its link records are merged into a simple network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...graph.arrays import Floats, Integers
from ..reading_options import ReadingOptions
from .numbers import Place, parse_numbers
from .text import counted
from .times import parse_times

__all__ = ["Records"]


@dataclass
class Records:
    format: str
    ids: list[str]  # (N,) what the links call the nodes
    ends: Integers  # (R, 2) node numbers, in the file's order
    weights: Floats | None = None  # (R,)
    times: Floats | None = None  # (R,) NaN where missing
    directed: bool = False
    labels: Sequence[str | None] | None = None  # (N,) names that are better than the ids
    attributes: dict[str, list[Any]] = field(default_factory=dict)  # (N,) each
    declares_nodes: bool = True
    header: int | None = None  # a table's header line, or 0
    sheets: Sequence[str] = ()
    columns: Sequence[str] = ()  # all that the links have
    used: dict[str, str] = field(default_factory=dict)  # the column of each role
    notes: list[str] = field(default_factory=list)

    def take_values(self, cells: Mapping[str, Sequence[str]], options: ReadingOptions, place: Place) -> None:
        """Parse the cells given for "weight" and "time". A column that is all gaps counts as none."""
        if "weight" in cells:
            weights = parse_numbers(cells["weight"], options.decimal, place, "weight")
            if self._has_values(weights, place, "weight", "1"):
                self.weights = np.nan_to_num(weights, nan=1.0)
        if "time" in cells:
            times = parse_times(cells["time"], options, place)
            if self._has_values(times, place, "time", "the newest"):
                self.times = times

    def _has_values(self, values: Floats, place: Place, role: str, default: str) -> bool:
        missing = np.flatnonzero(np.isnan(values))
        if len(missing) == len(values):
            self.used.pop(role, None)
            return False
        if len(missing):
            first = place(int(missing[0])).lower()
            self.notes.append(
                f"Took {counted(len(missing), f'missing {role}')} as {default} (first: {first})."
            )
        return True
