import json

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import netsec_core as ns
from netsec_core.experiments.closeness import chance_of, closest
from netsec_core.experiments.fit_report import Fit


def test_the_chance_is_that_of_hotellings_prediction_region():
    cloud, target = np.random.default_rng(1).normal(size=(12, 2)) @ [[1, 1], [0, 2]], np.array([2.0, -1.0])
    offset = target - cloud.mean(axis=0)
    ratio = offset @ np.linalg.inv(np.cov(cloud.T)) @ offset * 12 * 10 / (2 * 11 * 13)
    assert chance_of(cloud, target) == pytest.approx(stats.f.sf(ratio, 2, 10), rel=1e-5)


def test_the_interval_is_two_standard_deviations_along_a_straight_scan():
    noise = np.random.default_rng(1).normal(scale=0.05, size=(20_000, 2))
    found = closest(
        "nearby", (0, 0.5, 1), [noise + np.array([p, 0]) for p in (0, 0.5, 1)], np.array([0.3, 0.15])
    )
    assert (found.p, *found.interval) == pytest.approx((0.3, 0.202, 0.398), abs=0.004)
    assert found.distance == pytest.approx(3, abs=0.06)


def test_the_models_own_network_gives_back_its_p():
    model = ns.Seceder(nodes=150, edges=450, p=0.25, seed=1)
    model.advance(1500)
    found = ns.fit(model.network, replicates=10, seed=1, workers=1)
    low, high = next(rule.interval for rule in found.rules if rule.spare == "anywhere")
    assert found.fits
    assert 0.1 < low < 0.25 < high < 0.4


def test_it_says_so_when_no_p_fits():
    found = ns.fit(nx.connected_caveman_graph(10, 6), replicates=8, seed=1, workers=1)
    assert not found.fits
    assert str(found).startswith("No p fits")


def test_the_comparison_is_of_the_network_itself():
    club = nx.karate_club_graph()
    found = ns.fit(club, replicates=8, seed=1)
    rows = {row["measure"]: row for row in found.rows}
    assert [name for name in rows if rows[name]["role"] == "fitted"] == ["modularity", "transitivity"]
    mixing = rows["assortativity"]
    assert mixing["network"] == pytest.approx(nx.degree_assortativity_coefficient(club))
    assert mixing["null_z"] == (mixing["network"] - mixing["null_mean"]) / mixing["null_sd"]
    assert rows["degree_variance"]["null_z"] is None
    assert found.degrees["network"][:18] == pytest.approx(np.array(nx.degree_histogram(club)) / 34)
    assert np.dot(found.degrees["degree"], found.degrees["model_mean"]) == pytest.approx(2 * 78 / 34)
    assert Fit.model_validate_json(found.to_json()) == found == ns.fit(club, replicates=8, seed=1, workers=1)


@pytest.mark.parametrize(
    "graph", [nx.complete_graph(5), nx.star_graph(9), nx.cycle_graph(12), nx.path_graph(4)]
)
def test_odd_shapes_give_finite_figures(graph):
    found = ns.fit(graph, replicates=8, seed=1)
    assert 0 <= json.loads(found.to_json())["chance"] <= 1
    assert "nan" not in str(found)


def test_what_cannot_be_fitted_is_refused():
    with pytest.raises(ns.InputError, match="at least 4 nodes"):
        ns.fit(nx.empty_graph(9))
    with pytest.raises(ns.ParameterError, match="at least 8"):
        ns.fit(nx.path_graph(9), replicates=2)
