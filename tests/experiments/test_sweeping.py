import json
import math

import networkx as nx
import pandas as pd
import pytest

import netsec_core as ns
from netsec_core.experiments import running
from netsec_core.experiments.results import mean_and_error

SMALL = {"nodes": 40, "p": "0,0.5", "seed": 3, "workers": 1}


def csvs(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}


@pytest.fixture
def runs_done(monkeypatch):
    """The seeds of the runs that this process does, each in a batch of its own."""
    seeds, observe = [], running.observe
    monkeypatch.setattr(running, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(
        running, "observe", lambda recipe, how: seeds.append(recipe.seed) or observe(recipe, how)
    )
    return seeds


@pytest.mark.parametrize("settings", [{}, {"keep": "series"}, {"measures": "all"}])
def test_a_row_is_the_run_of_its_seed(settings):
    row = ns.sweep("seceder", nodes=40, steps=100, every=7, replicates=2, null=10, seed=1, **settings).iloc[1]
    run = ns.Run(ns.Recipe.parse("seceder", {"nodes": 40}, seed=int(row.seed), steps=100, every=7))
    last = list(run.replay())[-1]
    shared = [name for name in last if name in row and last[name] is not None]
    assert {"modularity", "groups", "overlap"} <= set(shared)
    assert [row[name] for name in shared] == [last[name] for name in shared]
    graph = run.model.network.to_networkx()
    assert row.overlap_steps == 2
    assert row.transitivity == pytest.approx(nx.transitivity(graph))
    assert row.largest_component_share == max(map(len, nx.connected_components(graph))) / 40
    assert row.degree_variance == pytest.approx(pd.Series(dict(graph.degree)).var(ddof=0))
    assert row.null_degree_variance == pytest.approx(row.degree_variance)


def test_seceder_means_meet_the_reference_figures():
    point = ns.sweep("seceder", nodes=200, replicates=60, null=2, seed=1, workers=1, table="summary").iloc[0]
    assert point.modularity_mean == pytest.approx(0.550, abs=0.012)
    assert point.null_modularity_mean == pytest.approx(0.371, abs=0.012)
    assert point.transitivity_mean == pytest.approx(0.239, abs=0.008)
    assert point.l_difference_mean == pytest.approx(0.98, abs=0.08)
    assert point.null_l_difference_mean == pytest.approx(0.55, abs=0.08)


def test_splitting_means_meet_the_reference_figures():
    summary = ns.sweep("splitting", cut="oldest,newest", replicates=100, seed=1, workers=1, table="summary")
    for name, means in {
        "hub_fragment": (158, 204),
        "rounds": (59.7, 66.0),
        "fragments": (196.4, 150.1),
    }.items():
        assert ((summary[f"{name}_mean"] - list(means)).abs() < 3 * summary[f"{name}_se"]).all()


def test_replicates_of_a_split_on_one_network_are_shuffled():
    grid = nx.grid_2d_graph(6, 7)
    runs = ns.sweep("splitting", network=grid, replicates=6, seed=1, null=1, measures="weibull")
    assert runs.hub_fragment.nunique() > 1
    assert list(runs.cuts) == [len(ns.split(grid, shuffle=True, seed=seed).cuts) for seed in runs.seed]


def test_polarisation_of_the_hubs_fragment():
    star = nx.star_graph(3)
    nx.set_node_attributes(star, dict(enumerate("aaab")), "side")
    assert ns.sweep("splitting", network=star, replicates=1).hub_theta_side[0] == pytest.approx(
        math.pi * 3 / 4
    )


def test_the_summary_is_what_pandas_makes_of_the_replicates(tmp_path):
    ns.sweep("seceder", nodes=8, edges="0,2,9", replicates=12, seed=1, out=tmp_path)
    runs, summary = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("replicates", "summary"))
    points = runs.groupby("point")
    for name in "modularity", "assortativity", "groups":
        assert list(summary[f"{name}_mean"]) == pytest.approx(list(points[name].mean()), nan_ok=True)
        assert list(summary[f"{name}_se"]) == pytest.approx(list(points[name].sem()), nan_ok=True)
    assert list(summary.assortativity_n) == list(points.assortativity.count())
    assert summary.modularity_mean.isna().tolist() == [True, False, False]


def test_one_run_has_no_standard_error():
    assert [mean_and_error(values) for values in ([], [2], [1, 3])] == [(None, None), (2, None), (2, 1)]


@pytest.mark.parametrize("model", ["seceder", "splitting", "traits"])
def test_what_is_kept_describes_the_same_runs(model, tmp_path):
    runs = ns.sweep(model, nodes="40,45", replicates=2, seed=1, keep="all", out=tmp_path)
    pd.testing.assert_frame_equal(runs, ns.sweep(model, nodes="40,45", replicates=2, seed=1))
    sizes, series = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("sizes", "series"))
    members = (sizes["size"] * sizes["count"]).groupby([sizes.point, sizes.replicate]).sum()
    assert list(members) == list(runs.nodes - runs.get("hub_fragment", 0))
    assert list(series.groupby(["point", "replicate"]).step.max()) == list(
        runs.get("steps", runs.get("cuts"))
    )
    assert len(pd.read_csv(tmp_path / "networks" / "1-1-nodes.csv")) == 45
    asked = ns.sweep(model, nodes="40,45", replicates=2, seed=1, table="sizes")
    pd.testing.assert_frame_equal(asked, sizes)


def test_a_cancelled_sweep_resumes_to_the_same_bytes(tmp_path, runs_done):
    def cancel(done, total):
        if done >= 5:
            raise KeyboardInterrupt

    ns.sweep("seceder", replicates=6, keep="all", steps=20, out=tmp_path / "whole", **SMALL)
    with pytest.raises(KeyboardInterrupt):
        ns.sweep(
            "seceder", replicates=6, keep="all", steps=20, out=tmp_path / "cut", progress=cancel, **SMALL
        )
    assert len(pd.read_csv(tmp_path / "cut" / "replicates.csv")) == 5
    told = []
    resumed = {"keep": "all", "steps": 20, "progress": lambda done, total: told.append(done)}
    ns.sweep("seceder", replicates=6, out=tmp_path / "cut", **resumed, **SMALL)
    assert sorted(set(told)) == list(range(5, 13))
    assert csvs(tmp_path / "cut") == csvs(tmp_path / "whole")


def test_more_replicates_add_only_the_new_ones(tmp_path, runs_done):
    ns.sweep("seceder", replicates=2, out=tmp_path / "grown", **SMALL)
    first, fewer = set(runs_done), csvs(tmp_path / "grown")
    runs_done.clear()
    ns.sweep("seceder", replicates=5, out=tmp_path / "grown", **SMALL)
    assert len(runs_done) == 6
    assert first.isdisjoint(runs_done)
    more = csvs(tmp_path / "grown")
    for replicates, tables in (2, fewer), (5, more), (None, more):
        ns.sweep("seceder", replicates=replicates, out=tmp_path / "grown", **SMALL)
        assert csvs(tmp_path / "grown") == tables
    assert len(runs_done) == 6


def test_the_same_sweep_is_recognised_however_it_is_typed(tmp_path, runs_done):
    first = ns.sweep("seceder", nodes=20, p=[0, 0.5], replicates=2, out=tmp_path)
    again = ns.sweep("seceder", p="0:0.5:0.5", candidates="3", steps="10n", nodes="20", out=tmp_path)
    assert len(runs_done) == 4
    assert again.attrs["seed"] == first.attrs["seed"]


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 4},
        {"p": "0,0.6"},
        {"null": 1},
        {"steps": 9},
        {"keep": "series"},
        {"network": nx.cycle_graph(9)},
    ],
)
def test_another_sweep_leaves_the_folder_as_it_was(tmp_path, change):
    settings = {"network": nx.path_graph(9), "p": "0,0.5", "seed": 3, "replicates": 2, "out": tmp_path}
    ns.sweep("seceder", **settings)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(ns.InputError, match=f"different sweep, with .*{next(iter(change))}"):
        ns.sweep("seceder", **settings | change)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_runs_are_not_passed_off_as_those_of_an_edited_definition(tmp_path):
    ns.sweep("traits", nodes=5, replicates=1, seed=1, out=tmp_path)
    definition = tmp_path / "sweep.json"
    definition.write_text(json.dumps(json.loads(definition.read_bytes()) | {"seed": 2}), "utf-8")
    with pytest.raises(ns.InputError, match="runs of a different sweep"):
        ns.sweep("traits", nodes=5, out=tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("summary.csv", "mine", "holds other files"),
        ("sweep.json", "{", "damaged"),
        ("sweep.json", '{"format": 2}', "has format 2"),
        ("results.sqlite", "no database" * 20, "not a database"),
    ],
)
def test_a_foreign_folder_is_left_alone(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(ns.InputError, match=message):
        ns.sweep("traits", out=tmp_path)
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == [content]


def test_a_definition_of_format_1_opens(tmp_path):
    axes = {"nodes": [5], "gap": [10.0], "steps": ["2N"]}
    stored = {"format": 1, "version": "0.1.0", "model": "traits", "axes": axes, "replicates": 1, "seed": 1}
    stored |= {"null": 0, "measures": [], "keep": [], "every": None, "network": None}
    (tmp_path / "sweep.json").write_text(json.dumps(stored), "utf-8")
    assert list(ns.sweep("traits", nodes=5, steps="2N", out=tmp_path).steps) == [10]
