"""Computing figures for the page. They are the same for everybody, so all visitors share one queue."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from netsec_core.experiments.papers.catalogue import FIGURES
from netsec_core.experiments.papers.gallery import compute_and_keep, kept_figures
from netsec_core.files.datasets import is_available

from ..jobs import Job
from ..site import Site

__all__ = ["EVERYTHING", "Status", "lacks_blogs", "request", "statuses"]

EVERYTHING = "all"

_QUEUE = "papers"


class Status(NamedTuple):
    state: Literal["missing", "waiting", "running", "failed", "kept"]
    percent: int = 0
    problem: str = ""

    @property
    def is_busy(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def can_start(self) -> bool:
        return self.state in ("missing", "failed")


def lacks_blogs(site: Site, name: str) -> bool:
    return FIGURES[name].needs_blogs and not is_available("polblogs", site.folder)


def statuses(site: Site) -> dict[str, Status]:
    # Jobs first: one that ends between the two looks has kept its figure by then.
    latest = {name: _status(job, name) for job in site.jobs.of_kind(_QUEUE) for name in job.label.split()}
    kept: Collection[str] = kept_figures(site.folder)
    return {name: Status("kept") if name in kept else latest.get(name, Status("missing")) for name in FIGURES}


def _status(job: Job, name: str) -> Status:
    if not job.active:
        return Status("failed", problem=job.problem) if job.state == "failed" else Status("missing")
    at_work, done, total = job.progress or (job.label.split()[0], 0, 1)
    return (
        Status("running", 100 * done // total)
        if (job.state, at_work) == ("running", name)
        else Status("waiting")
    )


def request(site: Site, wanted: object) -> None:
    """Start on a figure, or on all, unless it is there or on its way. "All" downloads nothing."""
    names = [
        name
        for name, status in statuses(site).items()
        if status.can_start and (wanted == name or (wanted == EVERYTHING and not lacks_blogs(site, name)))
    ]
    if names:
        site.jobs.start(_QUEUE, _QUEUE, compute_and_keep, site.folder, names, label=" ".join(names))
