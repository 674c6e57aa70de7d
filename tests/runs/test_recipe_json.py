import json
import random
from contextlib import suppress

import networkx as nx
import numpy as np
import pytest

import netsec_core as ns
from netsec_core.runs.recipe import MAX_ORIGINS, Origin
from netsec_core.runs.recipe_json import recipe_from_json, recipe_to_json


def awkward_graph():
    graph = nx.path_graph(["007", 7, "NA", "林小舟", "=1+1", ""])
    graph.add_edge("007", "NA", weight=0.1 + 0.2)
    values = [np.int64(1), 2.0, True, "x", None, 10**20]
    nx.set_node_attributes(graph, dict(zip(graph, values, strict=True)), "mixed")
    return graph


SECEDER = ns.Recipe.parse("seceder", {"nodes": 12}, seed=2**53 - 1, steps=20).changed(5, {"p": 1 / 3})
RECIPES = [
    SECEDER,
    ns.Recipe.parse("splitting", {"cut": "weakest"}, network=awkward_graph(), seed=1),
    ns.Recipe.parse("seceder", network=Origin(SECEDER, 9), seed=1, every=2).changed(1, {"candidates": 12}),
    ns.Recipe.parse("traits", {"nodes": 5, "gap": 0.5}, seed=1),
]


def stored(model="seceder", **fields):
    return {"format": 1, "model": model, "parameters": {}, "seed": 1, **fields}


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_comes_back_the_same_and_runs_the_same(recipe):
    text = recipe_to_json(recipe)
    first, second = ns.Run(recipe), ns.Run(recipe_from_json(text))
    assert recipe_to_json(recipe_from_json(text.encode())) == text
    assert list(first.replay()) == list(second.replay())
    assert first.model.tables() == second.model.tables()


def test_names_that_would_become_the_same_text_are_refused_before_anything_is_written():
    with pytest.raises(ns.InputError, match="same text"):
        recipe_to_json(ns.Recipe.parse("splitting", network=nx.Graph([(1.5, "1.5")])))


def embedded(**fields):
    return stored("splitting", network={"ages": "listing", "names": ["a", "b"], "links": [0, 1], **fields})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([], "not a valid run.json"),
        (stored(format=2), "has format 2"),
        (stored("voter"), "Choose one of"),
        (stored(every=0), "at least 1"),
        (stored(path="/etc/passwd"), "path: There is no such setting"),
        (stored(changes=[{"step": 1, "name": "nodes", "value": 9}]), "mid-run"),
        (stored(origin=stored()), "needs its own steps"),
        (stored(origin=stored("traits", steps=1)), "no network to start from"),
        (stored(parameters={"candidates": 601}, origin=stored(steps=1)), "600 nodes cannot give"),
        (embedded(links=[0, 2]), "does not list"),
        (embedded(links=[0, -1]), "does not list"),
        (embedded(links=[0, 1, 1, 0]), "double link"),
        (embedded(links=[1, 1]), "loop"),
        (embedded(names=["a", "a"]), "twice"),
        (embedded(weights=[1, 2]), "not as many"),
        (embedded(weights=[float("nan")]), "Must be a number"),
        (embedded(attributes={"x": [1]}), "not as many"),
    ],
)
def test_faults_are_named(content, message):
    with pytest.raises(ns.InputError, match=message):
        recipe_from_json(json.dumps(content))


@pytest.fixture
def nothing_may_run(monkeypatch):
    monkeypatch.setattr(
        "netsec_core.models.base.Model.__init__", lambda *_, **__: pytest.fail("A model began")
    )


def chain(origins):
    recipe = stored(parameters={"nodes": 200_000, "edges": 2_000_000}, steps=10**12)
    for _ in range(origins):
        recipe = stored(origin=recipe, steps=10**12, changes=[{"step": 10**11, "name": "p", "value": 1}])
    return json.dumps(recipe)


@pytest.mark.usefixtures("nothing_may_run")
def test_decoding_forking_and_encoding_run_no_origin():
    recipe = recipe_from_json(chain(MAX_ORIGINS)).changed(3, {"candidates": 5})
    assert recipe.size == (200_000, 2_000_000)
    assert [origin.step for origin in recipe_from_json(recipe_to_json(recipe)).origins] == [
        10**12
    ] * MAX_ORIGINS


@pytest.mark.usefixtures("nothing_may_run")
@pytest.mark.parametrize(
    "text",
    [
        chain(MAX_ORIGINS + 1),
        chain(150),
        '{"format": 1, "origin": ' * 100_000,
        json.dumps(stored(parameters={"p": "?"})).replace('"?"', "[" * 100_000 + "]" * 100_000),
        json.dumps(stored(seed="?")).replace('"?"', "9" * 100_000),
        json.dumps(stored(parameters={"x" * 100_000: 1})),
        json.dumps(stored(parameters=dict.fromkeys(map(str, range(100_000))))),
        json.dumps(stored(changes=[{"step": 1, "name": "p", "value": 1}] * 1001)),
    ],
    ids=range(8),
)
def test_oversized_recipes_get_a_short_refusal(text):
    with pytest.raises(ns.InputError) as refusal:
        recipe_from_json(text)
    assert len(str(refusal.value)) < 400


ODD_VALUES = [None, True, -1, 0, 1, 2, 0.5, 1e308, 2**63, float("inf"), "", "3", "\ud800", "p", [], [0], {}]


def mutate(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = mutate(value[key], chance)
        if chance.random() < 0.1:
            del value[key]
        return value
    return json.loads(json.dumps(chance.choice([*ODD_VALUES, stored(steps=1)])))


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_damaged_recipe_is_refused_or_runs(recipe):
    chance, text, accepted = random.Random(1), recipe_to_json(recipe), 0
    for _ in range(400):
        place = chance.randrange(len(text))
        damaged_bytes = text[:place].encode() + chance.randbytes(1) + text[place + 1 :].encode()
        for damaged in damaged_bytes, json.dumps(mutate(json.loads(text), chance)):
            found = None
            with suppress(ns.InputError):
                found = recipe_from_json(damaged)
            if found:
                accepted += 1
                run = ns.Run(recipe_from_json(recipe_to_json(found)))
                assert next(run.advance_to(3))["step"] == 0
    assert 0 < accepted < 400
