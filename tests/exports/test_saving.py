import csv
import io
import re
import shutil
import sys
import xml.etree.ElementTree as ET
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import netsec_core as ns
from netsec_core.exports.description import column_meanings
from netsec_core.files.saved_runs import saved_recipe
from netsec_core.runs.recipe import Origin

SECEDER = ns.Recipe.parse("seceder", {"nodes": 30}, seed=1, steps=45, every=10).changed(20, {"p": 0.5})
RECIPES = {
    "seceder": SECEDER,
    "splitting": ns.Recipe.parse("splitting", network=nx.karate_club_graph(), seed=1),
    "handed over": ns.Recipe.parse("splitting", network=Origin(SECEDER, 30), seed=1, every=20),
    "traits": ns.Recipe.parse("traits", {"nodes": 10, "gap": 5}, seed=1, steps=100),
}


@pytest.fixture
def no_kaleido(monkeypatch):
    monkeypatch.setitem(sys.modules, "kaleido", None)


@pytest.mark.parametrize("name", RECIPES)
def test_a_zip_restores_the_run_and_describes_every_column(name, tmp_path, no_kaleido):
    with pytest.warns(UserWarning, match="pip install kaleido"):
        path = ns.export(RECIPES[name], tmp_path / "a.zip", width=300)
    assert list(tmp_path.iterdir()) == [path]
    archive = zipfile.ZipFile(path)
    assert {"picture.svg", "picture.pdf", "picture.png", "references.bib"} <= set(archive.namelist())
    for file in ns.export(saved_recipe(path.read_bytes()), tmp_path / "again").iterdir():
        assert archive.read(file.name) == file.read_bytes()
    described = re.findall(r"^\| `(.+?)` \| \S", archive.read("README.md").decode(), re.MULTILINE)
    for member in archive.namelist():
        if member.endswith(".csv"):
            for column in set(pd.read_csv(archive.open(member))) - {"club"}:
                assert any(fnmatchcase(column, pattern) for pattern in described), (member, column)


def test_a_zip_holds_the_start_and_the_end(tmp_path, no_kaleido):
    with pytest.warns(UserWarning, match="CSV only"):
        archive = zipfile.ZipFile(ns.export(SECEDER, tmp_path / "a.zip", width=300))
    start = pd.read_csv(archive.open("start/edges.csv"))
    assert start.to_numpy().tolist() == ns.random_network(30, 90, seed=1).links.tolist()
    nodes, edges = pd.read_csv(archive.open("nodes.csv")), pd.read_csv(archive.open("edges.csv"))
    for member, read in ("network.graphml", nx.read_graphml), ("network.gexf", nx.read_gexf):
        graph = read(io.BytesIO(archive.read(member)), node_type=int)
        assert nx.utils.edges_equal(graph.edges, nx.from_pandas_edgelist(edges).edges)
        assert [community for _, community in graph.nodes(data="community")] == nodes.community.tolist()


def test_the_docs_describe_each_table_as_the_zip_does():
    page = (Path(__file__).parents[2] / "docs/exports.md").read_text("utf-8")
    for meanings in column_meanings().values():
        for column, meaning in meanings.items():
            assert (f"| `{column}` | {meaning} |" if column else meaning) in page


def test_a_model_is_exported_as_it_stands(tmp_path):
    model = ns.Seceder(nodes=30, seed=4)
    model.advance(17)
    assert (
        pd.read_csv(ns.export(model, tmp_path / "edges.csv")).to_numpy().tolist()
        == model.network.links.tolist()
    )
    model.change(p=1)
    model.advance(5)
    with pytest.raises(ns.InputError, match="changed in mid-run"):
        ns.export(model, tmp_path / "nodes.csv")


def test_names_read_back_into_the_product_unchanged(tmp_path):
    names = ["=1+1", "007", "NA", "林小舟", "'=a", 'say "a,b;c"', "-x", "#tag", "A & B"]
    graph = nx.path_graph(names)
    assert (
        next(iter(csv.DictReader(ns.export(graph, tmp_path / "edges.csv").open(encoding="utf-8"))))["source"]
        == "'=1+1"
    )
    for path in (
        tmp_path / "edges.csv",
        *(ns.export(graph, tmp_path / name) for name in ("a.graphml", "a.gexf")),
    ):
        network = ns.read_network(path)
        assert list(network.names) == names
        assert network.links.tolist() == list(map(list, nx.path_graph(len(names)).edges))


def test_a_charts_table_is_the_metrics_up_to_the_step(tmp_path):
    chart = pd.read_csv(ns.export(SECEDER, tmp_path / "q.csv", chart="modularity", step=25))
    assert chart.step.tolist() == [0, 10, 20, 25]
    metrics = pd.read_csv(ns.export(SECEDER, tmp_path / "all.csv", table="metrics", step=25))
    assert chart.equals(metrics[["step", "modularity", "null_modularity"]])


def test_kaleido_draws_a_chart_with_labelled_axes(tmp_path):
    pytest.importorskip("kaleido")
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))):
        pytest.skip("neither Chrome nor Chromium is on the PATH")
    root = ET.parse(ns.export(SECEDER, tmp_path / "q.svg", chart="modularity", width=1000)).getroot()
    assert (float(root.get("width")), float(root.get("height"))) == (1000, 625)
    assert {"Step", "Modularity Q", "null model", "p 0.5"} <= set(root.itertext())


def test_a_missing_chrome_is_told_plainly(tmp_path, monkeypatch):
    pytest.importorskip("kaleido")
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "no-chrome"))
    with pytest.raises(ns.InputError, match="needs Chrome"):
        ns.export(SECEDER, tmp_path / "q.png", chart="river")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["seceder", "splitting", "traits"])
def test_an_animation_moves_on_white_and_reports_each_frame(name, tmp_path):
    reports = []
    looks = {"seconds": 1, "fps": 4, "width": 320, "progress": lambda *report: reports.append(report)}
    with Image.open(ns.export(RECIPES[name], tmp_path / "a.gif", **looks)) as gif:
        assert (gif.size, gif.n_frames) == ((320, 200), 4)
        first = gif.convert("RGB")
        gif.seek(3)
        assert first.getpixel((319, 199)) == (255, 255, 255)
        assert gif.convert("RGB").tobytes() != first.tobytes()
    assert reports == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize("name", ["a.gif", "a.mp4", "a.zip", "metrics.csv", "folder"])
def test_a_cancelled_export_leaves_nothing(name, tmp_path):
    if name == "a.mp4":
        pytest.importorskip("imageio_ffmpeg")

    def cancel(done, total):
        if done > 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ns.export(SECEDER, tmp_path / name, width=200, progress=cancel)
    assert not list(tmp_path.iterdir())


def test_a_file_is_overwritten_only_when_told(tmp_path):
    (tmp_path / "run.json").write_text("earlier")
    with pytest.raises(ns.InputError, match="already exists"):
        ns.export(SECEDER, tmp_path / "run.json")
    assert (tmp_path / "run.json").read_text() == "earlier"
    assert saved_recipe(ns.export(SECEDER, tmp_path / "run.json", overwrite=True).read_bytes()).steps == 45


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.jpg", {}, "must end in"),
        ("a.gif", {"chart": "river"}, "must end in"),
        ("a.csv", {}, "table: Choose one of: metrics, nodes, edges, membership, births_and_deaths"),
        ("a.csv", {"table": "../run"}, "table: Choose"),
        ("a.csv", {"chart": "cuts"}, "chart: Choose one of: modularity"),
        ("a.png", {"width": 10**6}, "width: Must be at most 8,000"),
        ("a.gif", {"width": 8000}, "width: An animation is at most"),
        ("a.png", {"colour": "red"}, "colour: Choose"),
        ("a.png", {"wdith": 300}, "wdith: There is no such setting"),
        ("a.png", {"positions": [[0, 0]]}, "each of 30 nodes"),
        ("a.gexf", {"positions": np.full((30, 2), np.nan)}, "each of 30 nodes"),
    ],
)
def test_an_impossible_request_is_explained(name, options, message, tmp_path):
    with pytest.raises(ns.InputError, match=message):
        ns.export(SECEDER, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
