"""A run's tables as CSV files. Those that grow with the run are written as it goes."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ..files.csv_text import as_columns, csv_bytes, csv_cells, csv_rows
from ..models.base import Model, NetworkModel, Sample
from ..runs.run import Run
from .membership import Census, membership

__all__ = ["MAX_MEMBERSHIP_ROWS", "TableWriter", "membership_is_small", "table_names"]

MAX_MEMBERSHIP_ROWS = 20_000_000
"""About 300 MB. A longer membership table is written only on request."""


def membership_is_small(run: Run) -> bool:
    rounds = len(getattr(run.model, "round_ends", ()))  # each ends with a sample of its own
    return len(_node_names(run.model)) * (run.steps // run.every + rounds) <= MAX_MEMBERSHIP_ROWS


def table_names(model: Model[Any]) -> list[str]:
    """Of the CSV files that a run leaves behind. The model must have been sampled."""
    groups = membership(model)
    over_time = {"membership": groups.identities | groups.others, "births_and_deaths": groups.identities}
    return ["metrics", *model.tables(), *(name for name, columns in over_time.items() if columns)]


class TableWriter(ExitStack):
    """Call `add` at each sample, and `finish` at the last step."""

    def __init__(self, model: Model[Any], folder: Path, *, with_membership: bool) -> None:
        super().__init__()
        self._model, self._folder, self._census = model, folder, Census()
        self._names = csv_cells(_node_names(model)) if with_membership else None
        self._streams: dict[str, BinaryIO] = {}

    def add(self, sample: Sample) -> None:
        step, groups = self._model.step, membership(self._model)
        self._append_table("metrics", as_columns([sample]))
        if groups.identities:
            self._append_table("births_and_deaths", self._census.changes(step, groups.identities))
        if self._names and (columns := groups.identities | groups.others):
            cells = {name: _repetitive_cells(values) for name, values in columns.items()}
            steps = repeat(str(step), len(self._names))
            self._append("membership", {"step": steps, "node": self._names, **cells})

    def finish(self) -> None:
        for name, table in self._model.tables().items():
            (self._folder / f"{name}.csv").write_bytes(csv_bytes(table))

    def _append_table(self, name: str, table: Mapping[str, Sequence[Any]]) -> None:
        self._append(name, {column: csv_cells(values) for column, values in table.items()})

    def _append(self, name: str, cells: Mapping[str, Iterable[str]]) -> None:
        if name not in self._streams:
            self._streams[name] = self.enter_context((self._folder / f"{name}.csv").open("wb"))
            self._streams[name].write(csv_bytes(dict.fromkeys(cells, ())))
        self._streams[name].write(csv_rows(cells.values()))


def _node_names(model: Model[Any]) -> Sequence[Any]:
    return model.start.names if isinstance(model, NetworkModel) else model.tables()["nodes"]["node"]


def _repetitive_cells(values: NDArray[Any]) -> Any:
    """Many nodes share a group, so each value is turned into text once."""
    distinct, which = np.unique(values, return_inverse=True)
    return np.array(csv_cells(distinct.tolist()), object)[which].tolist()
