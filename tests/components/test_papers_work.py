from types import SimpleNamespace

import pytest
from netsec_dashboard.components.addresses import read_address
from netsec_dashboard.components.jobs import Job
from netsec_dashboard.components.papers.board import live_query
from netsec_dashboard.components.papers.work import EVERYTHING, Status, request, statuses
from netsec_dashboard.components.shelf import Shelf

from netsec_core.experiments.papers.catalogue import FIGURES


@pytest.fixture
def site(tmp_path):
    """Its jobs never begin."""
    started = []
    jobs = SimpleNamespace(
        start=lambda visitor, kind, *_, label: started.append(Job(visitor, kind, label)),
        of_kind=lambda kind: started,
    )
    return SimpleNamespace(folder=tmp_path, jobs=jobs, started=started)


def test_a_class_that_presses_every_button_starts_each_figure_once_and_downloads_nothing(site):
    for wanted in "gh3", "gh3", EVERYTHING, EVERYTHING, "gh4", "../x", None, ["gh2"]:
        request(site, wanted)
    others = [name for name in FIGURES if name not in ("gh3", "kkh7")]
    assert [job.label.split() for job in site.started] == [["gh3"], others]


def test_a_figure_tells_how_its_job_stands(site):
    request(site, EVERYTHING)
    [job] = site.started
    job.state, job.progress = "running", ("gh3", 40, 100)
    assert [statuses(site)[name] for name in ("gh3", "gh4")] == [Status("running", 40), Status("waiting")]
    job.state, job.problem = "failed", "No room."
    assert statuses(site)["gh4"] == Status("failed", problem="No room.")
    request(site, "gh4")
    assert statuses(site)["gh4"] == Status("waiting")


@pytest.mark.parametrize(
    "figure", [one for one in FIGURES.values() if not one.needs_blogs], ids=lambda one: one.name
)
def test_every_live_link_is_a_valid_address(figure, tmp_path):
    recipe = read_address(live_query(figure), Shelf(tmp_path), "visitor").recipe
    assert (recipe.model, recipe.parameters["nodes"]) == (figure.model, figure.example["nodes"])
