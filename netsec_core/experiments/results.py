"""The finished runs of a sweep, and the tables made of them."""

from __future__ import annotations

import itertools
import json
import math
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..errors import InputError
from ..files.csv_text import as_columns
from ..models.base import Table
from .design import Sweep
from .observing import Outcome

__all__ = ["Finished", "Results", "mean_and_error"]


class Finished(NamedTuple):
    point: int
    replicate: int
    outcome: Outcome


def mean_and_error(values: Sequence[float]) -> tuple[float | None, float | None]:
    """The mean and its standard error, from exact sums, so that order and machine do not matter."""
    count = len(values)
    if count < 2:
        return (float(values[0]) if values else None), None
    if min(values) == max(values):
        return float(values[0]), 0.0
    mean = math.fsum(values) / count
    return mean, math.sqrt(
        math.fsum((value - mean) * (value - mean) for value in values) / (count - 1) / count
    )


class Results:
    """Kept in memory, or in an SQLite file, where each batch is stored whole or not at all."""

    def __init__(self, sweep: Sweep, path: Path | None = None) -> None:
        self.sweep, self._path = sweep, path
        with self._plain_errors():
            self._store = sqlite3.connect(path or ":memory:", timeout=30, check_same_thread=False)
            self._store.execute(
                "CREATE TABLE IF NOT EXISTS runs (point INTEGER, replicate INTEGER,"
                " measures TEXT, tables TEXT, files TEXT, PRIMARY KEY (point, replicate))"
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._store.close()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise InputError(f"{self._path}: {error}.") from None

    def add(self, runs: Iterable[Finished]) -> None:
        rows = [
            (point, replicate, *map(json.dumps, vars(outcome).values())) for point, replicate, outcome in runs
        ]
        with self._plain_errors(), self._store:
            self._store.executemany("INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?)", rows)

    def _select(self, columns: str, points: range | None = None) -> list[Any]:
        """Replicates beyond the sweep's own, from a time when it had more, stay stored but unseen."""
        points = range(len(self.sweep.points)) if points is None else points
        with self._plain_errors():
            return self._store.execute(
                f"SELECT {columns} FROM runs WHERE point >= ? AND point < ? AND replicate < ?"
                " ORDER BY point, replicate",
                (points.start, points.stop, self.sweep.replicates),
            ).fetchall()

    @property
    def done(self) -> int:
        return int(self._select("COUNT(*)")[0][0])

    def missing(self) -> list[tuple[int, int]]:
        """(point, replicate), a whole replicate at a time, so that all means fill in together."""
        done, sweep = set(self._select("point, replicate")), self.sweep
        grid = itertools.product(range(sweep.replicates), range(len(sweep.points)))
        return [(point, replicate) for replicate, point in grid if (point, replicate) not in done]

    def outcomes(self, point: int) -> dict[int, Outcome]:
        """A point's finished runs, by replicate, in order."""
        rows = self._select("replicate, measures, tables, files", range(point, point + 1))
        return {replicate: Outcome(*map(json.loads, parts)) for replicate, *parts in rows}

    def _measures(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        for point, replicate, text in self._select("point, replicate, measures"):
            yield point, replicate, json.loads(text)

    def _about(self) -> list[dict[str, Any]]:
        return [{"point": number, **point.columns} for number, point in enumerate(self.sweep.points)]

    def replicates(self) -> Table:
        """A row for each run: its point, parameters, replicate, seed and measures."""
        about, seed_of = self._about(), self.sweep.seed_of
        return as_columns(
            about[point] | {"replicate": replicate, "seed": seed_of(replicate)} | measures
            for point, replicate, measures in self._measures()
        )

    def summary(self) -> Table:
        """A row for each point that has runs, with `<measure>_mean` and `<measure>_se`.

        A mean leaves out the runs in which its measure is undefined. If there are any,
        `<measure>_n` counts the others.
        """
        about, rows, gappy = self._about(), [], set()
        for point, runs in itertools.groupby(self._measures(), lambda run: run[0]):
            row = about[point].copy()
            for name, values in as_columns(measures for _, _, measures in runs).items():
                defined = [value for value in values if value is not None]
                row["replicates"] = len(values)
                row[f"{name}_mean"], row[f"{name}_se"] = mean_and_error(defined)
                row[name, "n"] = len(defined)
                if len(defined) < len(values):
                    gappy.add(name)
            rows.append(row)
        return {
            name if isinstance(name, str) else "_".join(name): column
            for name, column in as_columns(rows).items()
            if isinstance(name, str) or name[0] in gappy
        }

    def kept(self, point: int) -> dict[str, Table]:
        """The time series and distributions of a point's runs, each as one long table."""
        about = {"point": point, **self.sweep.points[point].columns}
        joined: dict[str, Table] = {}
        for replicate, text in self._select("replicate, tables", range(point, point + 1)):
            for name, table in json.loads(text).items():
                rows, long = len(next(iter(table.values()))), joined.setdefault(name, {})
                for column, value in (about | {"replicate": replicate}).items():
                    long.setdefault(column, []).extend([value] * rows)
                for column, values in table.items():
                    long.setdefault(column, []).extend(values)
        return joined
