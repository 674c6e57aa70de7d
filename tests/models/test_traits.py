import math

import numpy as np
import pytest
from graphs import seeds
from hypothesis import given
from hypothesis import strategies as st
from plain_draws import Draws

import netsec_core as ns
from netsec_core.graph.draws import Purpose


@given(st.integers(3, 12), seeds, st.integers(0, 60))
def test_steps_equal_the_plain_rule(agents, seed, pause):
    traits = [0.0] * agents
    for step in range(1, 61):
        draws, three = Draws(seed, Purpose.TRAIT, step), []
        while len(set(three)) < 3:
            three = [draws.below(agents) for _ in range(3)]
        compared = [traits[agent] for agent in three]
        mean = (compared[0] + compared[1] + compared[2]) / 3
        role_model, mover = max(compared, key=lambda trait: abs(trait - mean)), draws.below(agents)
        error = math.sqrt(-2 * math.log(1 - draws.uniform())) * math.cos(math.tau * draws.uniform())
        traits[mover] = role_model + error
    model = ns.Traits(nodes=agents, seed=seed)
    model.advance(pause)
    model.advance(60 - pause)
    assert model.traits == pytest.approx(traits)


def test_a_group_is_a_run_with_no_gap_above_the_limit():
    model = ns.Traits(nodes=5, gap=10)
    model.restore(0, {"traits": np.array([30.5, 0, 10, -20, 20])})
    assert model.groups.tolist() == [2, 1, 1, 0, 1]
    assert model.sample() == {"step": 0, "groups": 3, "spread": 50.5, "mean": 8.1}
