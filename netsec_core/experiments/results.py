"""The finished runs of a sweep, and the tables made of them."""

import itertools
import json
import math
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..errors import InputError
from ..files.csv_text import as_columns
from ..models.base import Table
from .design import Sweep
from .recording import Outcome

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

    def claim(self, mark: str) -> bool:
        """Mark the file as this sweep's. False if it is another's."""
        with self._plain_errors(), self._store:
            self._store.execute("CREATE TABLE IF NOT EXISTS owner (mark TEXT)")
            self._store.execute("INSERT INTO owner SELECT ? WHERE NOT EXISTS (SELECT * FROM owner)", (mark,))
            return bool(self._store.execute("SELECT mark = ? FROM owner", (mark,)).fetchone()[0])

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

    def finished(self) -> list[tuple[int, int]]:
        """(point, replicate), in order."""
        return self._select("point, replicate")

    def missing(self) -> list[tuple[int, int]]:
        """(point, replicate), a whole replicate at a time, so that all means fill in together."""
        done, sweep = set(self.finished()), self.sweep
        grid = itertools.product(range(sweep.replicates), range(len(sweep.points)))
        return [(point, replicate) for replicate, point in grid if (point, replicate) not in done]

    def outcome(self, point: int, replicate: int) -> Outcome:
        with self._plain_errors():
            query = "SELECT measures, tables, files FROM runs WHERE point = ? AND replicate = ?"
            return Outcome(*map(json.loads, self._store.execute(query, (point, replicate)).fetchone()))

    def outcomes(self, point: int) -> dict[int, Outcome]:
        """A point's finished runs, by replicate, in order."""
        finished = self._select("replicate", range(point, point + 1))
        return {replicate: self.outcome(point, replicate) for (replicate,) in finished}

    def __iter__(self) -> Iterator[Finished]:
        """One run at a time, as what is kept of all may not fit in memory."""
        return (Finished(*run, self.outcome(*run)) for run in self.finished())

    def _measures(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        for point in range(len(self.sweep.points)):
            for replicate, text in self._select("replicate, measures", range(point, point + 1)):
                yield point, replicate, json.loads(text)

    def _about(self) -> list[dict[str, Any]]:
        return [{"point": number, **point.columns} for number, point in enumerate(self.sweep.points)]

    def replicates(self) -> Table:
        """A row for each run: its point, parameters, replicate, seed and measures."""
        about, seed_of = self._about(), cache(self.sweep.seed_of)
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

    def kept(self) -> Iterator[tuple[str, Table]]:
        """Each run's time series and distributions by name, with its parameters in every row."""
        about = self._about()
        for point, replicate, outcome in self:
            for name, table in outcome.tables.items():
                rows, shared = len(next(iter(table.values()))), about[point] | {"replicate": replicate}
                yield name, {column: [value] * rows for column, value in shared.items()} | table
