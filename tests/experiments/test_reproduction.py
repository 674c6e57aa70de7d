import json
import re
import sys

import networkx as nx
import pandas as pd
import plotly.graph_objects as go
import pytest
from tiny_effort import TINY

import netsec_core as ns
from netsec_core.cli.main import run_command_line
from netsec_core.experiments import reproduction
from netsec_core.experiments.papers.catalogue import FIGURES, chosen_figures

ALL_CLAIMS = [claim.name for figure in FIGURES.values() for claim in figure.claims]


@pytest.fixture(autouse=True)
def tiny(monkeypatch):
    monkeypatch.setattr(reproduction, "QUICK", TINY)


@pytest.fixture
def netsec(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as stop:
            run_command_line(arguments=["reproduce", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return call


def test_everything_runs_without_the_blogs(netsec, tmp_path):
    out = tmp_path / "papers"
    status, printed, _ = netsec("--out", out, "--workers", 1)
    assert status == 0
    assert "not run: 4" in printed

    claims = pd.read_csv(out / "claims.csv")
    assert list(claims)[:4] == ["claim", "paper", "measured", "verdict"]
    assert claims.claim.tolist() == ALL_CLAIMS == list(dict.fromkeys(ALL_CLAIMS))
    blogs = claims.figure == "kkh7"
    assert claims[blogs].measured.str.contains("netsec fetch polblogs").all()
    assert (
        claims.nearby_verdict.notna() == claims.figure.map(lambda name: FIGURES[name].model == "seceder")
    ).all()

    checks = pd.read_csv(out / "checks.csv")
    held = checks[checks.spare != "nearby"].groupby("claim").holds.mean()
    expected = held.map(lambda share: {0: "differs", 1: "agrees"}.get(share, "partly"))
    assert claims[~blogs].set_index("claim").verdict.to_dict() == expected.to_dict()

    drawn = pd.read_csv(out / "figure_gh3.csv").query("chart == 'gh3a' and series == 'Seceder'")
    runs = pd.read_csv(out / "runs_by_size.csv").query("spare == 'anywhere'").groupby("nodes").modularity
    assert drawn.y.tolist() == pytest.approx(runs.mean().tolist())
    assert drawn.y_se.tolist() == pytest.approx(runs.sem().tolist())

    report = (out / "report.html").read_text("utf-8")
    charts = json.loads(re.search(r"^const charts = (.*);$", report, re.M)[1], parse_constant=pytest.fail)
    assert sorted(charts) == sorted(re.findall(r'data-chart="([^"]+)"', report))
    for chart in charts.values():
        go.Figure(chart)  # refuses what plotly.js would silently ignore


def test_the_blogs_give_the_known_fragments(networks):
    result = ns.reproduce("kkh7", blogs=networks / "polblogs.gml")
    claims = result.claims.set_index("claim")
    assert claims.measured["blog-parties"] == "57 of 70 (weakest); 33 of 47 (strongest)"
    assert re.findall(r"\((.*?)\)", claims.measured["blog-largest"]) == [
        "515, 131",
        "394, 54",
        "685, 227",
        "564, 150",
    ]
    assert claims.measured["blog-second"] == "(6, 118) and (35, 280)"
    assert claims.verdict.tolist() == ["agrees", "agrees", "partly", "partly"]
    for chart in result.charts.values():
        go.Figure(chart)


def test_a_blogs_name_stays_text_in_the_report(networks, tmp_path):
    name = "</script><img src=x onerror=alert(1)>"
    blogs = nx.relabel_nodes(ns.read_network(networks / "polblogs.gml").to_networkx(), {"dailykos.com": name})
    ns.reproduce("kkh7", blogs=blogs).save(tmp_path)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;img src=x" in report
    assert "<img src=x" not in report


def test_another_network_is_not_taken_for_the_blogs():
    with pytest.raises(ns.InputError, match="not Adamic and Glance"):
        ns.reproduce("kkh7", blogs=nx.karate_club_graph())


def test_a_claim_is_the_same_alone_and_with_any_number_of_workers():
    alone = ns.reproduce("oldest-quicker", workers=1).claims
    among_others = ns.reproduce("kkh2", "link-order", workers=2).claims
    assert alone.equals(among_others.head(1))
    assert not alone.equals(ns.reproduce("oldest-quicker", seed=2).claims)


def test_names_choose_papers_figures_and_claims():
    def claims(*names):
        return [claim.name for figure in chosen_figures(names) for claim in figure.claims]

    assert claims("gh", "KKH") == claims() == ALL_CLAIMS
    assert claims("kkh4", "overlap", "gh4") == ["groups-exponent", "overlap", "hub-largest"]


def test_the_list_names_every_claim(netsec):
    status, printed, _ = netsec("--list")
    assert status == 0
    assert {*ALL_CLAIMS, *FIGURES} <= set(printed.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["overlapp"], "Did you mean overlap?"),
        (["--seed", "-1"], "--seed: Must be at least 0."),
        (["--workers", "0"], "--workers"),
        (["--blogs", "missing.gml"], "missing.gml"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing(netsec, tmp_path, arguments, message):
    status, _, errors = netsec(*arguments, "--out", tmp_path / "out")
    assert status
    assert message in errors.splitlines()[-1]
    assert not any(tmp_path.iterdir())


def test_an_earlier_result_is_kept_unless_told(netsec, tmp_path):
    (tmp_path / "claims.csv").write_text("mine")
    assert "--overwrite" in netsec("link-order", "--out", tmp_path)[2]
    assert (tmp_path / "claims.csv").read_text() == "mine"
    assert netsec("link-order", "--out", tmp_path, "--overwrite")[0] == 0
    assert pd.read_csv(tmp_path / "claims.csv").claim.tolist() == ["link-order"]


def test_charts_are_drawn_on_request(netsec, tmp_path):
    pytest.importorskip("kaleido")
    status, _, errors = netsec("link-order", "--svg", "--pdf", "--out", tmp_path)
    assert (tmp_path / "claims.csv").exists()
    if "needs Chrome" in errors:
        pytest.skip("there is no Chrome to draw with")
    assert status == 0
    assert "Oldest target first" in (tmp_path / "link-order.svg").read_text("utf-8")
    assert (tmp_path / "link-order.pdf").read_bytes().startswith(b"%PDF")


def test_a_missing_kaleido_is_reported_before_any_work(netsec, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "kaleido", None)
    assert "pip install kaleido" in netsec("--svg", "--out", tmp_path / "out")[2]
    assert not any(tmp_path.iterdir())
