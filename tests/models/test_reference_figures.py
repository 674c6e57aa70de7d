"""Ensemble means against those of independent implementations of the same rules."""

import math
from functools import cache

import numpy as np
import pytest

import netsec_core as ns


@cache
def seceder_networks(runs, nodes, edges, **rule):
    models = [ns.Seceder(nodes=nodes, edges=edges, seed=seed, **rule) for seed in range(runs)]
    for model in models:
        model.advance(10 * nodes)
    return [model.network for model in models]


def distance_gap(network):
    distances = ns.community_distances(network)
    return distances.l_inter - distances.l_intra


def assert_near(values, expected, rounding):
    """Within three standard errors of a difference of two such means, and the reference's rounding."""
    error = np.std(values, ddof=1) * math.sqrt(2 / len(values))
    assert np.mean(values) == pytest.approx(expected, abs=3 * error + rounding)


def assert_figures(networks, modularity, transitivity=None, assortativity=None, groups=None, gap=None):
    measured = [ns.measure(network) for network in networks]
    # The order of ties in greedy merging alone moves the mean Q by up to 0.007.
    assert np.mean([one.modularity for one in measured]) == pytest.approx(modularity, abs=0.012)
    if transitivity is not None:
        assert np.mean([one.transitivity for one in measured]) == pytest.approx(transitivity, abs=0.008)
    if assortativity is not None:
        assert_near([one.assortativity for one in measured], assortativity, 0.0005)
    if groups is not None:
        assert_near([one.groups_of_two_or_more for one in measured], groups, 0.05 if groups % 1 else 0.5)
    if gap is not None:
        assert np.mean([distance_gap(network) for network in networks]) == pytest.approx(gap, abs=0.08)


@pytest.mark.parametrize(
    ("nodes", "edges", "runs", "model", "null"),
    [
        (200, 600, 200, (0.550, 0.239, -0.002, 9.7, 0.98), (0.371, 0.035, None, 8.6, 0.55)),
        (600, 1800, 80, (0.597, 0.228, 0.003, 15.6, 0.88), (0.386, 0.011, None, 11.3, 0.41)),
        (1800, 5400, 24, (0.623, 0.223, 0.007, 24.5, 0.73), (0.386, 0.004, None, 14.1, 0.26)),
        (5400, 16200, 3, (0.637, 0.224, 0.009, 36, 0.51), (0.382, 0.001, None, 19, 0.18)),
        # C varies by 0.02 between these runs: too much for a mean of 40 to stay within 0.008.
        (600, 900, 300, (0.819, 0.279, 0.048), (0.624,)),
        (600, 3600, 40, (0.391, 0.170, -0.026), (0.249,)),
    ],
)
def test_seceder_and_its_null_model_by_size(nodes, edges, runs, model, null):
    networks = seceder_networks(runs, nodes, edges)
    assert_figures(networks, *model)
    assert_figures([ns.null_sample(network, seed) for seed, network in enumerate(networks)], *null)


@pytest.mark.parametrize(
    ("rule", "runs", "figures"),
    [
        ({"candidates": 1}, 400, (0.531, 0.227, -0.006)),
        ({"spare": "nearby"}, 300, (0.635, 0.328, 0.052)),
        ({"p": 0}, 100, (0.610, 0.319)),
        ({"p": 0.05}, 100, (0.580, 0.275)),
        ({"p": 0.1}, 100, (0.553, 0.241)),
        ({"p": 0.2}, 100, (0.507, 0.182)),
        ({"p": 0.4}, 50, (0.445, 0.105)),
        ({"p": 0.6}, 50, (0.404, 0.060)),
        ({"p": 0.8}, 50, (0.383, 0.039)),
        ({"p": 1}, 50, (0.373, 0.030)),
    ],
)
def test_seceder_by_rule(rule, runs, figures):
    assert_figures(seceder_networks(runs, 200, 600, **rule), *figures)


def test_the_least_central_role_model_draws_in_isolated_nodes():
    def isolated(networks):
        return [np.count_nonzero(network.degrees == 0) for network in networks]

    assert 3 <= np.mean(isolated(seceder_networks(80, 600, 1800))) <= 4
    assert_near(isolated(seceder_networks(40, 600, 1800, candidates=1)), 10, 0.5)


def test_traits_branch_into_three_or_four_groups():
    models = [ns.Traits(nodes=200, seed=seed) for seed in range(200)]
    for model in models:
        model.advance(400 * 200)
    samples = [model.sample() for model in models]
    assert_near([sample["groups"] in (3, 4) for sample in samples], 0.8, 0.05)
    assert_near([190 <= sample["spread"] <= 340 for sample in samples], 0.8, 0.05)


@pytest.mark.parametrize(
    ("nodes", "attach", "cut", "hub", "rounds", "fragments"),
    [
        (500, 1, "oldest", (100, 29), (38.0, 11), (76.9, 6)),
        (500, 1, "newest", (100, 29), (39.8, 11), (76.9, 6)),
        (1000, 1, "oldest", (151, 44), (62.9, 18), (153.8, 8)),
        (1000, 1, "newest", (152, 44), (66.3, 18), (153.8, 8)),
        (2000, 1, "oldest", (229, 67), (102.6, 28), (308.1, 11)),
        (2000, 1, "newest", (229, 67), (108.7, 30), (308.1, 11)),
        (1000, 2, "oldest", (158, 35), (59.7, 9), (196.4, 10)),
        (1000, 2, "newest", (204, 43), (66.0, 11), (150.1, 8)),
        (1000, 3, "oldest", (161, 28), (55.9, 7), (189.5, 9)),
        (1000, 3, "newest", (235, 41), (65.4, 9), (145.9, 9)),
    ],
)
def test_splitting_of_grown_networks(nodes, attach, cut, hub, rounds, fragments):
    runs, figures = 300, []
    for seed in range(runs):
        network = ns.barabasi_albert(nodes, attach, seed)
        found = ns.split(network, cut)
        with_hub = np.count_nonzero(found.leaders == found.leaders[network.degrees.argmax()])
        figures.append((with_hub, found.rounds, len(found.sizes)))
    for values, (mean, deviation) in zip(np.transpose(figures), (hub, rounds, fragments), strict=True):
        # The references are means of 1000 networks.
        assert values.mean() == pytest.approx(mean, abs=3 * deviation * math.sqrt(1 / runs + 1 / 1000))
        assert values.std() == pytest.approx(deviation, rel=0.2)


@pytest.mark.parametrize(
    ("cut", "counts", "largest"),
    [
        ("weakest", (43, 8181, 336), [("dailykos.com", 515, 131), ("blogsforbush.com", 6, 118)]),
        ("strongest", (16, 6938, 313), [("dailykos.com", 394, 54), ("instapundit.com", 35, 280)]),
    ],
)
def test_splitting_of_the_political_blogs(networks, cut, counts, largest):
    blogs = ns.read_network(networks / "polblogs.gml")
    found, party = ns.split(blogs, cut), np.array(blogs.attributes["value"], int)
    assert (found.rounds, len(found.cuts), len(found.sizes)) == counts
    leaders = np.argsort(-np.bincount(found.leaders))[:2]
    assert [(blogs.names[one], *np.bincount(party[found.leaders == one])) for one in leaders] == largest
