"""A sweep's folder: `sweep.json` defines it, `results.sqlite` holds its runs, and the CSVs follow."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import BaseModel, ValidationError

from .. import __version__
from ..errors import InputError
from ..files.csv_text import csv_bytes, csv_cells, csv_rows
from ..files.safe_writing import whole_file, write_whole
from ..runs.embedding import EmbeddedNetwork
from .design import Sweep
from .results import Results

__all__ = ["RESULTS_FILE", "SWEEP_FILE", "open_folder", "read_sweep", "write_kept", "write_tables"]

FORMAT = 1
SWEEP_FILE = "sweep.json"
RESULTS_FILE = "results.sqlite"


class _Format(BaseModel):
    format: int


class _StoredSweep(_Format):
    version: str
    model: str
    axes: dict[str, list[Any]]
    replicates: int
    seed: int
    null: int
    measures: list[str]
    keep: list[str]
    every: int | None
    network: EmbeddedNetwork | None

    @classmethod
    def of(cls, sweep: Sweep) -> _StoredSweep:
        return cls(
            format=FORMAT,
            version=__version__,
            **{name: getattr(sweep, name) for name in ("model", "axes", "replicates", "seed", "every")},
            **vars(sweep.protocol),
            network=None if sweep.network is None else EmbeddedNetwork.of(sweep.network),
        )

    def sweep(self) -> Sweep:
        settings = self.model_dump(include={"replicates", "seed", "null", "measures", "keep", "every"})
        return Sweep.parse(self.model, self.axes, network=self.network and self.network.network(), **settings)

    def identity(self) -> dict[str, Any]:
        """All that decides what a run records."""
        fields = self.model_dump(include={"model", "seed", "null", "measures", "keep", "every"})
        network = self.network and self.network.model_dump(exclude={"title"})
        return fields | self.axes | {"network": network}

    def mark(self) -> str:
        return hashlib.sha256(json.dumps(self.identity(), sort_keys=True).encode()).hexdigest()


def _stored(folder: Path) -> _StoredSweep | None:
    path = folder / SWEEP_FILE
    if not path.is_file():
        return None
    text = path.read_bytes()
    try:
        if (found := _Format.model_validate_json(text).format) != FORMAT:
            raise InputError(f"{path} has format {found}, and netsec {__version__} reads format {FORMAT}.")
        return _StoredSweep.model_validate_json(text)
    except ValidationError:
        raise InputError(f"{path} is damaged, or is not a sweep's. Choose another folder.") from None


def read_sweep(folder: Path) -> Sweep | None:
    """The sweep that a folder holds, if any."""
    stored = _stored(folder)
    return None if stored is None else stored.sweep()


@contextmanager
def open_folder(sweep: Sweep, folder: Path) -> Iterator[Results]:
    """Begin the sweep in a new or empty folder, or go on with it. Only its replicates may differ."""
    wanted, stored = _StoredSweep.of(sweep), _stored(folder)
    if stored is not None:
        _refuse_another(folder, _StoredSweep.of(stored.sweep()).identity(), wanted.identity())
    elif folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and a folder is needed.")
    elif folder.exists() and not all(path.name.startswith((".", RESULTS_FILE)) for path in folder.iterdir()):
        raise InputError(f"{folder} holds other files. Choose a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    with Results(sweep, folder / RESULTS_FILE) as results:
        # This settles two commands that start at once, and notices an edited sweep.json.
        if not results.claim((stored or wanted).mark()):
            raise InputError(f"{folder} holds the runs of a different sweep. Choose another folder.")
        if stored is None or stored.replicates != sweep.replicates:
            kept = (stored or wanted).model_copy(update={"replicates": sweep.replicates})
            text = kept.model_dump_json(indent=2 if sweep.network is None else None)
            write_whole(folder / SWEEP_FILE, f"{text}\n".encode())
        yield results


def _refuse_another(folder: Path, there: dict[str, Any], wanted: dict[str, Any]) -> None:
    for name in there | wanted:
        if (value := there.get(name)) != wanted.get(name):
            listed = ",".join(map(str, value)) if isinstance(value, list) else value
            has = "another network" if name == "network" and value else f"{name} {listed}"
            raise InputError(
                f"{folder} holds a different sweep, with {f'no {name}' if listed in (None, '') else has}. "
                "Choose another folder."
            )


def write_tables(results: Results, folder: Path) -> list[str]:
    """Write the measures of the runs that are finished, and return the files' names."""
    tables = {"replicates.csv": results.replicates, "summary.csv": results.summary} if results.done else {}
    for name, table in tables.items():
        write_whole(folder / name, csv_bytes(table()))
    return list(tables)


def write_kept(results: Results, folder: Path) -> list[str]:
    """The same for the time series, distributions and networks."""
    keep, streams = results.sweep.protocol.keep, dict[str, BinaryIO]()
    with ExitStack() as files:
        for name, table in results.kept() if keep else ():
            if name in streams:
                streams[name].write(csv_rows(map(csv_cells, table.values())))
            else:
                draft = files.enter_context(whole_file(folder / f"{name}.csv"))
                streams[name] = files.enter_context(draft.open("wb"))
                streams[name].write(csv_bytes(table))
    written = [f"{name}.csv" for name in streams]
    if "networks" not in keep:
        return written
    for point, replicate, outcome in results:
        for name, text in outcome.files.items():
            write_whole(folder / "networks" / f"{point}-{replicate}-{name}.csv", text.encode())
    return [*written, "networks/"]
