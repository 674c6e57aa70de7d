import math

import networkx as nx
import numpy as np
import plotly.graph_objects as go
import pytest

import netsec_core as ns
from netsec_core.figures.scene import by_attribute
from netsec_core.figures.views import view_of
from netsec_core.models.catalogue import MODELS


def view_at(step, model, parameters=None, network=None, **options):
    view = view_of(ns.Run(ns.Recipe.parse(model, parameters, seed=1, network=network)), **options)
    view.advance_to(step)
    return view


def chart(view, name):
    return next(chart for chart in view.charts() if chart.name == name)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("step", [0, 1, 500])
def test_every_chart_is_valid_plotly_with_a_table(model, step):
    view = view_at(step, model, {"nodes": 50})
    for each in view.charts():
        assert go.Figure(each.figure).data
        assert len({len(column) for column in each.table.values()}) == 1
    assert view.summary().text
    assert view.story()[-1].text


def test_the_story_of_a_step_is_what_networkx_sees():
    view = view_at(40, "seceder", {"nodes": 30, "edges": 90, "p": 0})
    before = view.model.network.to_networkx()
    view.advance_to(41)
    candidates, *_, outcome = view.story()
    eccentricity = nx.eccentricity(before)
    assert [mark.label for mark in candidates.marks] == [
        f"eccentricity {eccentricity[mark.node]}" for mark in candidates.marks
    ]
    roles = {mark.role: mark.node for mark in outcome.marks}
    assert eccentricity[roles["lead"]] == max(eccentricity[mark.node] for mark in candidates.marks)
    assert view.model.network.to_networkx().has_edge(roles["lead"], roles["second"])


def test_the_river_has_the_graphs_colours_with_the_oldest_on_top():
    view = view_at(300, "seceder", {"nodes": 80})
    scene, column = view.scene(), chart(view, "river").figure["data"][0]["z"][-1]
    assert column == scene.colours[np.argsort(-scene.groups)].tolist()


def test_steady_colours_hardly_flicker_at_600_nodes():
    view, changed = view_at(6000, "seceder", {"nodes": 600}, live=True), []
    for step in range(6006, 6300, 6):
        before = view.scene().colours
        view.advance_to(step)
        changed.append(np.mean(view.scene().colours != before) / 6)
    assert np.mean(changed) < 0.02


def test_rectangles_have_the_fragments_areas():
    graph = nx.disjoint_union(nx.barabasi_albert_graph(150, 2, seed=1), nx.empty_graph(10))
    view = view_at(10**6, "splitting", network=graph)
    table = chart(view, "hierarchy").table
    sizes = [len(part) for part in nx.connected_components(view.model.network.to_networkx())]
    assert sorted(table["size"]) == sorted(size for size in sizes if size > 1)
    areas = np.subtract(table["right"], table["left"]) * np.subtract(table["bottom"], table["top"])
    assert areas / (160 * 100) == pytest.approx(np.divide(table["size"], 160), abs=2e-4)


def test_polarisation_follows_the_chosen_attribute_and_names_stay_text():
    graph = nx.relabel_nodes(nx.path_graph(5), {1: "<b>$x$"})
    nx.set_node_attributes(graph, dict(zip(graph, "aaaab", strict=True)), "first")
    nx.set_node_attributes(graph, dict(zip(graph, "xxyyy", strict=True)), "second")
    found = chart(view_at(9, "splitting", network=graph, colour="by:second"), "polarisation")
    assert found.table["theta"] == pytest.approx([2 * math.pi / 3, 0])
    assert found.figure["data"][0]["text"][0] == "&lt;b&gt;&#36;x&#36;"


def test_it_says_why_a_network_cannot_split_and_why_it_stopped():
    assert "cannot split" in view_at(0, "splitting", network=nx.star_graph(9)).summary().text
    assert "none of the 2 fragments" in view_at(9, "splitting", network=nx.path_graph(5)).summary().text


def test_attributes_colour_by_value_or_by_fifth():
    assert by_attribute("side", ["b", None, "a", "b"]).colours.tolist() == [1, -1, 0, 1]
    assert by_attribute("age", [*range(20), None]).colours.tolist() == [*np.repeat(range(5), 4), -1]
