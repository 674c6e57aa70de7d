"""A visitor's sweeps. They are results, not cache: only their owner removes them."""

import re
import secrets
import shutil
import threading
import time
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from netsec_core.errors import InputError, ParameterError
from netsec_core.experiments.design import Sweep
from netsec_core.experiments.sweep_folder import SWEEP_FILE, open_folder, read_sweep
from netsec_core.figures.measure_names import parameter_name
from netsec_core.models.base import Table
from netsec_core.models.catalogue import model_named

from ..jobs import Job
from ..site import Site
from .limits import MAX_SWEEPS, check_limits
from .work import MEANS_FILE, STATUS_FILE, Means, Status, run_sweep

__all__ = ["Library"]

_KEY = re.compile(r"[0-9a-f]{20}")
_KIND = "sweep"
_SECONDS_TO_STOP = 10

# Two tabs, or a double click, must not start one sweep twice.
_CHANGING = threading.RLock()


class Library:
    """Every key may come from a browser. One that is not this visitor's raises an InputError."""

    def __init__(self, site: Site, visitor: str) -> None:
        self._site, self._visitor = site, visitor
        self._root = site.folder_of(visitor) / "sweeps"

    def folder(self, key: object) -> Path:
        if isinstance(key, str) and _KEY.fullmatch(key) and (self._root / key / STATUS_FILE).is_file():
            return self._root / key
        raise InputError("That sweep has been deleted, or was made in another browser.")

    def status(self, key: str) -> Status:
        try:
            return Status.model_validate_json((self.folder(key) / STATUS_FILE).read_bytes())
        except ValidationError:
            return Status(title="A damaged sweep", created=0)  # listed, so that it can be deleted

    def listing(self) -> dict[str, Status]:
        """Newest first."""
        found = {
            path.parent.name: self.status(path.parent.name) for path in self._root.glob(f"*/{STATUS_FILE}")
        }
        return dict(sorted(found.items(), key=lambda item: -item[1].created))

    def sweep(self, key: str) -> Sweep:
        folder = self.folder(key)
        return _definition(folder, (folder / SWEEP_FILE).stat().st_mtime_ns)

    def summary(self, key: str) -> Table:
        try:
            return Means.model_validate_json((self.folder(key) / MEANS_FILE).read_bytes()).summary
        except FileNotFoundError, ValidationError:
            return {}

    def job(self, key: str) -> Job | None:
        """Its latest since the server started."""
        jobs = reversed(self._site.jobs.of_kind(_KIND))
        return next((job for job in jobs if (job.visitor, job.label) == (self._visitor, key)), None)

    def busy(self, key: str) -> bool:
        job = self.job(key)
        return job is not None and job.active

    def any_busy(self) -> bool:
        return any(job.active and job.visitor == self._visitor for job in self._site.jobs.of_kind(_KIND))

    def create(self, sweep: Sweep, form: dict[str, str]) -> str:
        check_limits(sweep)
        with _CHANGING:
            if len(self.listing()) >= MAX_SWEEPS:
                raise InputError(f"You have {MAX_SWEEPS} sweeps, which is the limit. Delete one first.")
            key = secrets.token_hex(10)
            try:
                _define(sweep, self._root / key, Status(title=_title(sweep), created=time.time(), form=form))
                self.resume(key)
            except InputError, OSError:
                shutil.rmtree(self._root / key, ignore_errors=True)
                raise
        return key

    def resume(self, key: str) -> None:
        with _CHANGING:
            if not self.busy(key):
                self._site.jobs.start(self._visitor, _KIND, run_sweep, self.folder(key), label=key)

    def extend(self, key: str, replicates: object) -> None:
        """Raise the number of replicates, and run the new ones."""
        with _CHANGING:
            sweep = self.sweep(key)
            if not isinstance(replicates, int) or not sweep.replicates < replicates < 10**9:
                raise ParameterError({"replicates": f"Give a whole number above {sweep.replicates:,}."})
            check_limits(larger := replace(sweep, replicates=replicates))
            if not self.busy(key):
                _define(larger, self.folder(key), self.status(key))
                self.resume(key)

    def stop(self, key: str) -> None:
        if job := self.job(key):
            job.cancel()

    def delete(self, key: str) -> None:
        folder, deadline = self.folder(key), time.monotonic() + _SECONDS_TO_STOP
        self.stop(key)
        while self.busy(key) and time.monotonic() < deadline:
            time.sleep(0.05)
        shutil.rmtree(folder)


def _define(sweep: Sweep, folder: Path, status: Status) -> None:
    try:
        with open_folder(sweep, folder):
            status.model_copy(update={"runs": sweep.runs, "written": "nothing"}).save(folder)
    except InputError:
        raise InputError("The server cannot store this sweep. Its disk may be full.") from None


@lru_cache(8)
def _definition(folder: Path, _version: int) -> Sweep:
    try:
        if sweep := read_sweep(folder):
            return sweep
    except InputError:
        pass  # its message names the path
    raise InputError("This sweep’s definition is damaged, or comes from a later version.")


def _title(sweep: Sweep) -> str:
    over = " and ".join(parameter_name(sweep.model, name).in_sentence for name in sweep.varied)
    on = "" if sweep.network is None else f" on {sweep.network.title or 'your network'}"
    return f"{model_named(sweep.model).title}{on}{f', by {over}' if over else ''}"
