from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netsec_core as ns
from netsec_core.runs.recipe import MAX_CHANGES, Change, Origin

SECEDER = ns.Recipe.parse("seceder", {"nodes": 40}, seed=1, every=7, steps=90)
CHANGING = (
    SECEDER.changed(0, {"p": 0.2}).changed(30, {"p": 0.9, "candidates": 1}).changed(42, {"spare": "nearby"})
)
recipes = st.sampled_from(
    [
        CHANGING,
        ns.Recipe.parse("seceder", network=nx.les_miserables_graph(), seed=2, every=1, steps=60),
        ns.Recipe.parse("splitting", {"nodes": 90, "shuffle": True}, seed=3, every=5),
        ns.Recipe.parse("splitting", network=Origin(CHANGING, 50), seed=3),
        ns.Recipe.parse("traits", {"nodes": 9}, seed=4, every=4, steps=90),
    ]
)


def outcome(run, samples=()):
    return [*samples, *run.replay()], run.model.tables()


@given(recipes, st.lists(st.integers(0, 60), max_size=6))
def test_pausing_anywhere_changes_nothing(recipe, pauses):
    run = ns.Run(recipe)
    samples = [sample for pause in sorted(pauses) for sample in run.advance_to(pause)]
    assert outcome(run, samples) == outcome(ns.Run(recipe))


@given(recipes, st.integers(0, 60), st.booleans())
def test_a_checkpoint_goes_on_exactly_in_a_new_run_or_a_finished_one(recipe, step, rewind):
    first, second = ns.Run(recipe), ns.Run(recipe)
    list(first.advance_to(step))
    if rewind:
        list(second.replay())
    second.restore(first.checkpoint())
    assert outcome(second) == outcome(first)


@settings(max_examples=10)
@given(st.integers(1, 200))
def test_links_and_measures_of_the_links_do_not_depend_on_every(every):
    samples, tables = outcome(ns.Run(replace(CHANGING, every=every)))
    all_samples, all_tables = outcome(ns.Run(replace(CHANGING, every=1)))
    assert tables["edges"] == all_tables["edges"]
    assert [sample["step"] for sample in samples] == [*range(0, 90, every), 90]
    for sample in samples:
        for name in "modularity", "transitivity", "assortativity", "groups":
            assert sample[name] == all_samples[sample["step"]][name]


def test_changes_act_from_the_step_after_theirs():
    model = ns.Seceder(nodes=40, seed=1, p=0.2)
    model.advance(30)
    model.change(p=0.9, candidates=1)
    model.advance(12)
    model.change(spare="nearby")
    model.advance(48)
    assert outcome(ns.Run(CHANGING))[1]["edges"] == model.tables()["edges"]


@pytest.mark.parametrize(("step", "values"), [(35, {"p": 0}), (30, {"p": 0.2}), (0, {"p": 0.1})])
def test_a_fork_from_a_checkpoint_equals_its_replay_from_the_start(step, values):
    run = ns.Run(CHANGING)
    samples, checkpoint = list(run.advance_to(step)), run.checkpoint()
    original = outcome(run, samples)
    run.recipe = run.recipe.changed(step, values)
    run.restore(checkpoint)
    assert outcome(run, samples) == outcome(ns.Run(run.recipe)) != original


def test_a_fork_keeps_what_came_before_and_drops_what_came_after():
    assert CHANGING.changed(30, {"p": "0.2"}).changes == (Change(0, "p", 0.2), Change(30, "candidates", 1))
    assert CHANGING.changed(0, {"p": 0.1}).changes == ()


@pytest.mark.parametrize("values", [{"nodes": 50}, {"p": 2}, {"candidates": 41}, {"seed": 2}])
def test_an_impossible_fork_is_refused(values):
    with pytest.raises(ns.ParameterError, match=next(iter(values))):
        SECEDER.changed(5, values)


def test_a_run_takes_no_more_changes_than_its_file_can_hold():
    full = SECEDER.with_changes(Change(step, "p", step % 2) for step in range(MAX_CHANGES))
    with pytest.raises(ns.ParameterError, match="1,000 changes"):
        full.changed(MAX_CHANGES, {"p": 0.5})


def test_an_origin_is_the_other_runs_network_at_that_step():
    run = ns.Run(CHANGING)
    list(run.advance_to(50))
    handed_over = ns.Recipe.parse("splitting", network=Origin(CHANGING, 50))
    assert handed_over.network.links.tolist() == run.model.network.links.tolist()
    assert handed_over.size == (40, 120)


def test_with_no_seed_one_is_drawn_and_recorded():
    recipes = [ns.Recipe.parse("traits", steps=50) for _ in range(4)]
    assert len({recipe.seed for recipe in recipes}) > 1
    assert outcome(ns.Run(recipes[0])) == outcome(ns.Run(recipes[0]))
