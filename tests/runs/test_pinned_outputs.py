"""A saved recipe gives the same numbers in every version. If one of these fails, mend the code."""

import hashlib
import json
from pathlib import Path

import pytest

import netsec_core as ns
from netsec_core.runs.recipe_json import recipe_from_json


@pytest.mark.parametrize(
    ("model", "parameters", "seed", "steps", "digest"),
    [
        ("seceder", {"nodes": 100}, 1, None, "a0cbaa19b54a9b73"),
        (
            "seceder",
            {"nodes": 600, "edges": 700, "spare": "nearby", "candidates": 5},
            2,
            1500,
            "8718fecaea23bb6c",
        ),
        ("splitting", {"nodes": 1000, "attach": 1}, 3, None, "271c0c6654a5c36c"),
        (
            "splitting",
            {"nodes": 1000, "attach": 3, "cut": "newest", "shuffle": True},
            4,
            None,
            "99dfc3fbc5fbf5fe",
        ),
    ],
)
def test_every_sample_and_table_of_a_run(model, parameters, seed, steps, digest):
    run = ns.Run(ns.Recipe.parse(model, parameters, seed=seed, steps=steps))
    outputs = json.dumps([list(run.replay()), run.model.tables()])
    assert hashlib.sha256(outputs.encode()).hexdigest()[:16] == digest


def test_traits_to_the_precision_of_the_systems_logarithm_and_cosine():
    *_, last = ns.Run(ns.Recipe.parse("traits", {"nodes": 50}, seed=5, steps=2000)).replay()
    assert last == pytest.approx({"step": 2000, "groups": 2, "spread": 47.490893, "mean": -4.559141})


def test_a_stored_run_of_format_1():
    """A shuffled splitting, of a seceder run with changes, of an embedded and weighted network."""
    run = ns.Run(recipe_from_json(Path(__file__).with_name("format_1.run.json").read_bytes()))
    assert [sample["modularity"] for sample in run.replay()] == [0, 0, 0.155, 0.155, 0.205]
    tables = run.model.tables()
    assert tables["cuts"]["source"] == ["Albizzi", "Medici", "Ginori", "Medici"]
    assert tables["cuts"]["target"] == ["Medici", "Pazzi", "Acciaiuoli", "Ginori"]
    assert tables["nodes"]["degree"] == [2, 1, 1, 3, 2, 0, 2, 3, 1, 3, 1, 4, 5, 1, 3]
    assert tables["edges"]["weight"] == [1.5] + [1] * 15
    assert tables["fragments"] == {
        "leader": ["Guadagni", "Strozzi", "Ginori", "Barbadori"],
        "size": [9, 3, 2, 1],
        "theta_initial": pytest.approx([1.3962634, 1.0471976, 3.1415927, 3.1415927]),
    }
