import re
import xml.etree.ElementTree as ET

import matplotlib
import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageColor

import netsec_core as ns
from netsec_core.figures import picture_network
from netsec_core.figures.fonts import families_for
from netsec_core.figures.picture_names import node_names, shortened
from netsec_core.figures.style import PALETTE

CORNERS = np.array([[0, 0], [40, 0], [40, 30], [0, 30]])


def square(names="abcd"):
    graph = nx.cycle_graph(names)
    nx.set_node_attributes(graph, dict(zip(names, "pqrs", strict=True)), "party")
    return graph


def texts(path):
    return [text.text for text in ET.parse(path).iterfind(".//{*}text")]


def centres_of_colours(path):
    pixels = np.array(Image.open(path).convert("RGB"))
    return np.array(
        [np.argwhere((pixels == ImageColor.getrgb(ink)).all(2)).mean(0)[::-1] for ink in PALETTE[:4]]
    )


@pytest.mark.parametrize("size", [(640, 400), (333, 777)])
def test_nodes_have_the_given_places_and_colours_at_the_chosen_size(tmp_path, size):
    looks = {"width": size[0], "height": size[1], "legend": False, "names": False}
    path = ns.export(square(), tmp_path / "a.png", positions=CORNERS, colour="by:party", **looks)
    assert Image.open(path).size == size
    centres = centres_of_colours(path)
    scale = (centres[1, 0] - centres[0, 0]) / 40
    assert scale > 5
    assert centres - centres[0] == pytest.approx(scale * CORNERS, abs=1.5)


def test_an_svg_has_its_links_where_a_png_has_its_nodes(tmp_path):
    looks = {"positions": CORNERS, "colour": "by:party", "legend": False, "names": False, "width": 640}
    centres = centres_of_colours(ns.export(square(), tmp_path / "a.png", **looks))
    (links,) = ET.parse(ns.export(square(), tmp_path / "a.svg", **looks)).iterfind(
        ".//*[@id='links0']//{*}path"
    )
    ends = np.array(re.findall(r"[\d.]+", links.get("d")), float).reshape(-1, 2) * 96 / 72
    assert ends == pytest.approx(centres[np.ravel(nx.cycle_graph(4).edges)], abs=1.5)


def test_names_stay_text_whatever_the_users_matplotlib_settings(tmp_path):
    names = ["$x$", "<b>", "林小舟", r"_\frac{"]
    recipe = ns.Recipe.parse("splitting", network=square(names), seed=1)
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight"}):
        assert sorted(texts(ns.export(recipe, tmp_path / "a.svg"))) == sorted([*names, "$x$ (4)"])
        assert b"/Type3" not in ns.export(recipe, tmp_path / "a.pdf").read_bytes()
        assert matplotlib.rcParams["text.usetex"]


def test_an_installed_font_is_found_for_another_script():
    if not any("CJK" in font.name for font in matplotlib.font_manager.fontManager.ttflist):
        assert families_for("é") == ["DejaVu Sans", "sans-serif"]
    else:
        assert len(families_for("é林小舟")) == len(families_for("é")) + 1


def test_no_name_covers_another():
    network = ns.Network.from_networkx(nx.les_miserables_graph())
    places = np.random.default_rng(1).uniform(0, 600, (network.nodes, 2))
    names = node_names(network, places, np.full(network.nodes, 8.0), 24)
    assert names[0].text == "Valjean"
    assert 30 < len(names) < network.nodes
    centres = np.array([places[name.node] + name.offset for name in names])
    reaches = np.array([name.reach for name in names])
    touching = (abs(centres - centres[:, None]) < reaches + reaches[:, None]).all(axis=2)
    assert (touching == np.eye(len(names))).all()


def test_a_long_name_keeps_its_ends():
    assert shortened("abcdefghijklmnop (12)", 15) == "abcdefghi… (12)"
    assert shortened("two\nlines\x01", 15) == "two lines\ufffd"


def test_a_picture_says_when_it_leaves_links_out(tmp_path, monkeypatch):
    monkeypatch.setattr(picture_network, "_MOST_LINKS", 30)
    assert "1 link in 3 is drawn" in texts(ns.export(nx.karate_club_graph(), tmp_path / "a.svg"))


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(200), nx.star_graph(200)])
def test_odd_networks_are_drawn(tmp_path, graph):
    path = ns.export(ns.Splitting(network=graph), tmp_path / "a.png", width=200, height=200)
    assert len(Image.open(path).getcolors(40_000)) > 3


def test_traits_are_drawn_against_time(tmp_path):
    path = ns.export(ns.Recipe.parse("traits", {"nodes": 10}, seed=1, steps=200), tmp_path / "a.svg")
    assert {"Step", "Trait", "200"} <= set(texts(path))
