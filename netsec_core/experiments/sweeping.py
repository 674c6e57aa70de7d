"""A sweep from start to end, as Python and the command line both run it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..errors import ParameterError
from ..graph.network import NetworkLike
from ..models.base import Table
from .design import Sweep, Words
from .pools import Pool, Progress, open_pool
from .results import Results
from .running import complete
from .sweep_folder import open_folder, read_sweep, write_kept, write_tables

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["complete_folder", "plan", "sweep"]

_NEEDS = {"series": "series", "degrees": "distributions", "sizes": "distributions"}


def sweep(
    model: str,
    *,
    replicates: int | None = None,
    seed: int | None = None,
    network: NetworkLike | None = None,
    null: int = 0,
    measures: Words | None = None,
    keep: Words = (),
    every: int | None = None,
    table: Literal["replicates", "summary", "series", "degrees", "sizes"] = "replicates",
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **values: Any,
) -> pd.DataFrame:
    """Run a model at every combination of the `values`, and return a row for each run.

    A value is a number or word, a list, or a range such as "0:1:0.1". Any parameter of the model
    takes one, and so do `steps` and the seceder's `mean_degree`.

    `table` chooses another table: "summary" has a row for each point, with means and standard errors.
    With `out`, all tables are written to that folder, and the same call resumes there.
    With no seed, one is drawn and kept in the frame's `attrs["seed"]`.

    >>> runs = sweep("seceder", nodes=100, p="0:1:0.5", replicates=4, seed=1)
    >>> runs.groupby("p").transitivity.mean().round(1).tolist()
    [0.3, 0.1, 0.1]
    """
    import pandas as pd

    folder = None if out is None else Path(out).expanduser()
    if table not in ("replicates", "summary", *_NEEDS) or (table, model) == ("degrees", "traits"):
        raise ParameterError({"table": f"A {model} sweep has no such table."})
    settings = {"network": network, "null": null, "measures": measures, "every": every}
    if table in _NEEDS and not keep:
        keep = _NEEDS[table]
    planned = plan(model, values, folder, replicates=replicates, seed=seed, keep=keep, **settings)
    if table in _NEEDS and _NEEDS[table] not in planned.protocol.keep:
        raise ParameterError({"keep": f"That table needs {_NEEDS[table]}."})
    if folder is None and "networks" in planned.protocol.keep:
        raise ParameterError({"out": "Kept networks need a folder to go to."})
    store = Results(planned) if folder is None else open_folder(planned, folder)
    with open_pool(workers, scheduler) as pool, store as results:
        if folder is None:
            complete([results], pool, progress)
        else:
            complete_folder(results, folder, pool, progress)
        frame = pd.DataFrame(_table(results, table))
    # A column that is undefined throughout would otherwise hold objects.
    frame = frame.astype(dict.fromkeys(frame.columns[frame.isna().all()], float))
    frame.attrs["seed"] = planned.seed
    return frame


def _table(results: Results, name: str) -> Table:
    if name not in _NEEDS:
        return results.summary() if name == "summary" else results.replicates()
    joined: Table = {}
    for part in (part for kind, part in results.kept() if kind == name):
        for column, cells in part.items():
            joined.setdefault(column, []).extend(cells)
    return joined


def plan(model: str, values: Mapping[str, Any], folder: Path | None, **settings: Any) -> Sweep:
    """`Sweep.parse`, but a seed or a number of replicates that is not given is the folder's."""
    if folder is not None and (earlier := read_sweep(folder)):
        for name in "seed", "replicates":
            if settings.get(name) is None:
                settings[name] = getattr(earlier, name)
    return Sweep.parse(model, values, **settings)


def complete_folder(results: Results, folder: Path, pool: Pool, progress: Progress | None) -> list[str]:
    """Do the missing runs and write the tables. Returns the files' names."""
    try:
        complete([results], pool, progress)
    except KeyboardInterrupt:
        pool.close()
        write_tables(results, folder)
        raise
    return write_tables(results, folder) + write_kept(results, folder)
