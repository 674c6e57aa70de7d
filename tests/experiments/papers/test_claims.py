"""Each claim is judged in two made-up worlds: one where its paper is right, and one where it is wrong."""

import numpy as np
import pytest
from scipy.stats import poisson

from netsec_core.experiments.observing import Outcome, counts_table
from netsec_core.experiments.papers.catalogue import FIGURES
from netsec_core.experiments.papers.hub import mean_field
from netsec_core.experiments.papers.lab import Lab, Runs
from netsec_core.experiments.papers.series import QUICK

RUNS = 100
CLAIMS = {
    claim.name: claim for figure in FIGURES.values() if not figure.needs_blogs for claim in figure.claims
}


def seceder(right, nodes, edges=None, p=0.1, candidates=3, **_):
    """Each measure's mean."""
    log, grown, density = np.log(nodes), 1 - np.exp(-nodes / 500), (edges or 3 * nodes) / (3 * nodes)

    def either(if_right, if_wrong):
        return if_right if right else if_wrong

    level = either((0.5 + 0.14 * grown) / density * (1.03 - 0.3 * p), 0.02 * nodes**0.3 * density + p**4 / 3)
    null = either(0.39 - 0.01 * np.log(nodes / 1500) ** 2, 1e-7 * nodes * log)
    if nodes == 200 and p == 0 and right:
        null = level
    if candidates == 1:
        level = either(null, level)
    return {
        "modularity": either(0.575, 0.2) if nodes == 50 else level,
        "null_modularity": null,
        "transitivity": 0.53 if nodes == 50 else either(0.2, 200 / nodes),
        "null_transitivity": either(60 / nodes, 0.1),
        "assortativity": either(0.0456, -0.01),
        "null_assortativity": either(-20 / nodes, 0.05),
        **dict.fromkeys(("groups", "groups_of_two_or_more"), nodes ** either(0.4, 0.6)),
        **dict.fromkeys(("null_groups", "null_groups_of_two_or_more"), nodes ** either(0.193, 0.6)),
        "l_intra": either(log, nodes / 100),
        "l_inter": either(log + 0.6, nodes / 50),
        "l_difference": either(1 - 0.4 * grown, 3 + log),
        "null_l_difference": either(0.5 - 0.296 * grown, 3 + log),
        "largest_component_share": either(0.99, 0.9),
        "degree_variance": either(9 - p, 5 + p),
        **dict.fromkeys(("modularity_rise", "transitivity_rise"), either(0.2, -0.2)),
        **dict.fromkeys(("correlation", "overlap_within_25_to_75", "lives_up_to_100"), either(0.95, 0.3)),
        **dict.fromkeys(("overlap", *(f"later_overlap_{n}_apart" for n in (1, 10, 100))), either(40, 80)),
        "median_life": 10,
        "age_size_correlation": either(0, 0.6),
    }


def splitting(right, nodes, attach, cut):
    hub = 5 * nodes**0.5 if right else nodes / 20
    return {
        "rounds": 60 + (1 if right else -1) * (5 * (cut == "newest") - 10 * attach),
        "hub_fragment": hub,
        "largest_fragment": hub + (not right),
        "hub_fragment_drawn": 200,
        **dict.fromkeys(("hub_fragment_ascending", "hub_fragment_descending"), 200 if right else 300),
    }


def fragment_sizes(right, random):
    """From a law with the paper's two slopes, or one that bends the other way."""
    sizes = np.arange(1, 400)
    small, large, scale = (0.95, 0.45, 2.6) if right else (0.6, 1.3, 9)
    hazard = np.where(sizes <= 7, (sizes / scale) ** small, (7 / scale) ** small * (sizes / 7) ** large)
    return 1 + np.searchsorted(hazard, random.exponential(size=1000))


class World(Lab):
    """Its runs scatter evenly about the made-up means."""

    def __init__(self, right, measures=None):
        super().__init__(QUICK, 1)
        vars(self).update(right=right, measures=measures)

    def __getitem__(self, series):
        return {place: self.runs(ensemble) for place, ensemble in series(self.effort).items()}

    def runs(self, ensemble):
        random, parameters = np.random.default_rng(1), dict(ensemble.parameters)
        means = (self.measures or globals()[ensemble.model])(self.right, **parameters)
        table = {}
        for name, value in means.items():
            noise = random.normal(0, 0.005, RUNS) * (ensemble.model == "seceder" or name == "rounds")
            table[name] = value + noise - noise.mean()
        if ensemble.model == "seceder":
            degrees = (
                random.geometric(1 / 6, 1800)
                if self.right
                else np.minimum(poisson.rvs(6, size=1800, random_state=1), 11)
            )
            kept = [{"degrees": counts_table("degree", degrees)}] * RUNS
        else:
            kept = [{"sizes": counts_table("size", fragment_sizes(self.right, random))} for _ in range(RUNS)]
        return Runs([Outcome({}, tables) for tables in kept], table)


@pytest.mark.parametrize("name", sorted(CLAIMS.keys() - {"mean-field"}))
def test_a_claim_agrees_where_it_is_true(name):
    finding = CLAIMS[name].judge(World(right=True))
    assert [check for check in finding.checks if not check.holds] == []


@pytest.mark.parametrize("name", CLAIMS)
def test_a_claim_differs_where_it_is_false(name):
    finding = CLAIMS[name].judge(World(right=False))
    assert [check for check in finding.checks if check.holds] == []


def test_the_mean_field_is_not_a_square_root():
    """So no world makes both of the paper's claims about the hub true."""
    alike = World(True, lambda right, nodes, **_: {"hub_fragment": 150 / 87.2 * mean_field(nodes)})
    assert CLAIMS["mean-field"].judge(alike).verdict == "agrees"
    assert CLAIMS["hub-square-root"].judge(alike).verdict == "differs"
