import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netsec_core import ParameterError
from netsec_core.experiments.cost import seconds_left
from netsec_core.experiments.design import Sweep


def axis(name, typed):
    return Sweep.parse("seceder", {name: typed}).axes[name]


@pytest.mark.parametrize(
    ("name", "typed", "values"),
    [
        ("p", "0:1:0.1", [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]),
        ("p", "0:1:0.3", [0, 0.3, 0.6, 0.9]),
        ("p", "1:0:-0.5", [1, 0.5, 0]),
        ("p", " 0 : 0.1 : 0.05 , 1,", [0, 0.05, 0.1, 1]),
        ("p", "0.1,0.10,1e-1", [0.1]),
        ("p", np.array([0.25, 0.5]), [0.25, 0.5]),
        ("nodes", "100:300:100", [100, 200, 300]),
        ("nodes", range(10, 31, 10), [10, 20, 30]),
        ("nodes", np.int64(50), [50]),
        ("spare", "nearby, anywhere", ["nearby", "anywhere"]),
        ("steps", "3n, 10N, 0:100:100", ["3N", "10N", 0, 100]),
    ],
)
def test_values_are_read_as_typed(name, typed, values):
    assert axis(name, typed) == values


@given(st.integers(0, 500), st.integers(1, 50), st.integers(0, 10))
def test_a_range_gives_exact_decimals_and_its_end(first, step, strides):
    typed = f"{first / 1000}:{(first + step * strides) / 1000}:{step / 1000}"
    assert axis("p", typed) == [(first + step * stride) / 1000 for stride in range(strides + 1)]


@pytest.mark.parametrize(
    ("model", "values", "settings", "culprit"),
    [
        *(
            ("seceder", {"p": typed}, {}, "p")
            for typed in (
                "",
                "0:1",
                "0:1:0",
                "1:0:0.1",
                "0:1:1e-9",
                "0:inf:1",
                "0:nan:1",
                "a:b:c",
                "0:2:1",
                "0:1:inf",
            )
        ),
        ("seceder", {"nodes": "10:20:2.5"}, {}, "nodes"),
        ("seceder", {"nodes": "10:9000:1", "p": "0:1:0.1"}, {}, "nodes"),
        ("seceder", {"nodes": "100,5", "edges": 50}, {}, "edges"),
        ("seceder", {"nodes": 5, "mean_degree": 6}, {}, "mean_degree"),
        ("seceder", {"edges": 5, "mean_degree": 6}, {}, "mean_degree"),
        ("seceder", {"mean_degree": 6}, {"network": nx.path_graph(9)}, "mean_degree"),
        ("seceder", {"nodes": 6}, {"network": nx.path_graph(9)}, "nodes"),
        ("seceder", {"steps": "manyN"}, {}, "steps"),
        ("seceder", {"q": 1}, {}, "q"),
        ("seceder", {}, {"replicates": 0}, "replicates"),
        ("seceder", {"p": "0:1:0.1"}, {"replicates": 10**6}, "replicates"),
        ("seceder", {}, {"measures": "weibull"}, "measures"),
        ("seceder", {}, {"keep": "everything"}, "keep"),
        ("splitting", {"mean_degree": 4}, {}, "mean_degree"),
        ("traits", {}, {"null": 1}, "null"),
    ],
)
def test_a_mistake_is_named(model, values, settings, culprit):
    with pytest.raises(ParameterError) as caught:
        Sweep.parse(model, values, **settings)
    assert list(caught.value.problems) == [culprit]


def test_links_and_steps_follow_the_nodes():
    sweep = Sweep.parse("seceder", {"nodes": "200,600", "mean_degree": 5})
    assert [(point.parameters["edges"], point.steps) for point in sweep.points] == [(500, 2000), (1500, 6000)]


def test_a_seed_depends_on_the_sweeps_seed_and_the_replicate_alone():
    one = Sweep.parse("seceder", {"p": "0,1"}, replicates=3, seed=5)
    other = Sweep.parse("splitting", replicates=9, seed=5)
    assert one.recipe(0, 2).seed == one.recipe(1, 2).seed == other.recipe(0, 2).seed != one.recipe(0, 1).seed
    assert Sweep.parse("splitting", seed=6).recipe(0, 2).seed != other.recipe(0, 2).seed


def test_the_estimate_counts_only_what_is_left():
    sweep = Sweep.parse("seceder", replicates=8)
    whole = seconds_left(sweep, 1)
    assert seconds_left(sweep, 2, [(0, replicate) for replicate in range(4)]) == pytest.approx(whole / 4)
    assert seconds_left(sweep, 100) == pytest.approx(whole / 8)
