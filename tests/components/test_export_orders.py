import base64
import os

import networkx as nx
import pytest
from netsec_dashboard.components.addresses import read_address
from netsec_dashboard.components.dialogs.exporting import order_download
from netsec_dashboard.components.export_job import WANTED, make_download
from netsec_dashboard.components.playback.reel import Reel
from netsec_dashboard.components.site import Site

import netsec_core as ns
from netsec_core.exports.options import ExportOptions
from netsec_core.exports.saving import Export

SCREEN = {"address": "model=seceder&nodes=30&seed=1&step=20", "positions": None}
FORM = {"width": 400, "height": 300, "chart": "river", "table": "edges", "seconds": 1, "film-width": "640"}
FORM |= {"legend": True, "names": True}
RECIPE = ns.Recipe.parse("seceder", {"nodes": 30}, seed=1, steps=20)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data")


def test_a_light_file_needs_no_job(site, tmp_path):
    order = order_download(site, "visitor", "table", "csv", SCREEN, FORM | {"width": "a slip elsewhere"})
    assert order["name"] == "seceder-seed1-step20-edges.csv"
    assert base64.b64decode(order["base64"]) == ns.export(RECIPE, tmp_path / "edges.csv").read_bytes()


@pytest.mark.parametrize("colour", ["steady", "paper"])
def test_a_run_that_was_watched_has_the_groups_of_one_that_was_not(site, tmp_path, colour):
    screen = {"address": f"model=seceder&nodes=30&seed=1&step=250&colour={colour}"}
    Reel(read_address(screen["address"], site.shelf, "visitor"), site.cache).advance(250)
    order = order_download(site, "visitor", "network", "graphml", screen, FORM)
    watched = nx.parse_graphml(base64.b64decode(order["base64"]).decode())
    recipe = ns.Recipe.parse("seceder", {"nodes": 30}, seed=1, steps=250)
    fresh = nx.read_graphml(ns.export(recipe, tmp_path / "a.graphml", colour=colour))
    assert dict(watched.nodes.data()) == dict(fresh.nodes.data())


@pytest.mark.parametrize(
    ("what", "ending", "screen", "form", "message"),
    [
        ("picture", "png/../../a.png", {}, {}, "no such download"),
        ("table", "csv", {}, {"table": "../../a"}, "Choose a table"),
        ("chart", "csv", {}, {"chart": "../../a"}, "Choose a chart"),
        ("chart", "svg", {}, {"chart": "cuts"}, "Choose one of"),
        ("picture", "png", {}, {"width": 10**6}, "at most 8,000"),
        ("picture", "png", {}, {"height": ""}, "whole number"),
        ("picture", "png", {"positions": {"a": 1}}, {}, "each of 30 nodes"),
        ("picture", "png", {"address": ""}, {}, "no run on screen"),
        ("animation", "gif", {}, {"seconds": 10**6}, "at most 120"),
        ("animation", "gif", {"address": "model=seceder&seed=1"}, {}, "Play the run first"),
    ],
)
def test_what_the_browser_sends_is_checked(site, what, ending, screen, form, message):
    with pytest.raises(ns.InputError, match=message):
        order_download(site, "visitor", what, ending, SCREEN | screen, FORM | form)
    assert not site.jobs.of_kind("download") + site.jobs.of_kind("animation")


def test_work_that_no_page_asks_after_ends_and_leaves_nothing(tmp_path):
    path = tmp_path / "job" / "a.zip"
    path.parent.mkdir()
    path.with_name(WANTED).touch()
    os.utime(path.with_name(WANTED), (0, 0))
    with pytest.raises(ns.InputError, match="no longer answered"):
        make_download(Export(RECIPE, ExportOptions()), path, progress=print)
    assert not list(tmp_path.iterdir())
