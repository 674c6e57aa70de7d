"""The jobs, which run outside the server, and the small files through which the server follows a sweep."""

import time
import zipfile
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from netsec_core.errors import InputError
from netsec_core.experiments.cost import seconds_left
from netsec_core.experiments.fit_report import Fit
from netsec_core.experiments.fitting import Fitting
from netsec_core.experiments.pools import Progress, thread_pool
from netsec_core.experiments.sweep_folder import SWEEP_FILE, open_folder, read_sweep
from netsec_core.experiments.sweeping import complete_folder
from netsec_core.files.safe_writing import whole_file, write_whole
from netsec_core.models.base import Table

from .limits import page_workers

__all__ = ["ARCHIVE_FILE", "MEANS_FILE", "STATUS_FILE", "Means", "Status", "run_fit", "run_sweep"]

STATUS_FILE = "status.json"
MEANS_FILE = "means.json"
ARCHIVE_FILE = "sweep.zip"


class Status(BaseModel):
    format: Literal[1] = 1
    title: str
    created: float
    form: dict[str, str] = {}  # as it was typed
    runs: int = 0
    done: int = 0
    written: Literal["nothing", "tables", "all"] = "nothing"  # of the runs that are done
    seconds_left: float | None = None
    notes: list[str] = []

    def save(self, folder: Path) -> None:
        write_whole(folder / STATUS_FILE, self.model_dump_json().encode())


class Means(BaseModel):
    """The summary so far. The server never goes through the runs itself, as that would hold up live views."""

    format: Literal[1] = 1
    summary: Table = {}


def run_sweep(folder: Path, *, progress: Progress) -> None:
    try:
        _run_sweep(folder, progress)
    except InputError as error:
        # A visitor is never told a path on the server.
        raise InputError(str(error).replace(str(folder), "The sweep’s folder")) from None


def _run_sweep(folder: Path, progress: Progress) -> None:
    sweep = read_sweep(folder)
    if sweep is None:
        return
    status = Status.model_validate_json((folder / STATUS_FILE).read_bytes())
    status.written, status.notes, due = "nothing", sweep.caveats(), 0.0

    def publish() -> None:
        status.done = results.done
        write_whole(folder / MEANS_FILE, Means(summary=results.summary()).model_dump_json().encode())
        status.save(folder)

    def follow(done: int, total: int) -> None:
        nonlocal due
        progress(done, total)
        if done - before > len(sweep.points):  # until then, some points have had no say in the pace
            status.seconds_left = (time.monotonic() - started) * (total - done) / (done - before)
        if (began := time.monotonic()) >= due:
            publish()
            due = began + max(0.4, 20 * (time.monotonic() - began))

    with thread_pool(page_workers()) as pool, open_folder(sweep, folder) as results:
        before, started = results.done, time.monotonic()
        status.seconds_left = seconds_left(sweep, pool.size, results.finished())
        try:
            written = complete_folder(results, folder, pool, follow)
            _archive(folder, [SWEEP_FILE, *written])
            status.written = "all"
        except KeyboardInterrupt:
            status.written = "tables" if 0 < results.done < sweep.runs else "nothing"
            publish()
            raise
        publish()


def _archive(folder: Path, names: list[str]) -> None:
    with (
        whole_file(folder / ARCHIVE_FILE) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for path in (folder / name for name in names):
            for file in sorted(path.iterdir()) if path.is_dir() else [path]:
                archive.write(file, file.relative_to(folder))


def run_fit(fitting: Fitting, *, progress: Progress) -> Fit:
    with thread_pool(page_workers()) as pool:
        return fitting.run(pool, progress)
