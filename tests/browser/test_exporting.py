import io
import re
import xml.etree.ElementTree as ET
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
from driving import wait_for_cytoscape, wait_for_step
from PIL import Image
from playwright.sync_api import expect

import netsec_core as ns
from netsec_core.files.saved_runs import saved_recipe

QUERY = "model=seceder&nodes=40&edges=90&p=0.1&seed=1&changes=50:p:0.3&step=230"
RECIPE = ns.Recipe.parse("seceder", {"nodes": 40, "edges": 90}, seed=1, steps=230).changed(50, {"p": 0.3})


def open_dialog(explore, query=QUERY, step=230):
    page = explore(query)
    wait_for_step(page, step)
    page.locator("#export-open").click()
    expect(page.locator("#export-subject")).to_contain_text(f"step {step}")
    return page


def download(page, button):
    with page.expect_download() as arriving:
        page.get_by_role("button", name=button, exact=True).click()
    return arriving.value.path().read_bytes()


def test_a_picture_has_the_places_and_colours_on_screen(explore):
    page = explore(QUERY)
    wait_for_step(page, 230)
    page.locator("#export-open").click()
    page.get_by_label("Width", exact=True).fill("5")
    page.get_by_role("button", name="Picture as SVG").click()
    expect(page.locator("#export-problem")).to_have_text("Width: Must be at least 200.")
    page.get_by_label("Width", exact=True).fill("900")
    page.get_by_label("Height", exact=True).fill("700")
    picture = Image.open(io.BytesIO(download(page, "Picture PNG")))
    assert picture.size == (900, 700)

    graph = nx.parse_graphml(download(page, "Network as GraphML").decode())
    wait_for_cytoscape(page)
    on_screen = page.evaluate(
        "document.getElementById('network')._cyreg.cy.nodes().map((node) => "
        "[node.id(), node.position('x'), -node.position('y'), node.numericStyle('background-color')])"
    )
    on_screen = [node for node in on_screen if node[0] in graph]
    assert len(on_screen) == 40
    for place, axis in (1, "x"), (2, "y"):
        pairs = [(node[place], graph.nodes[node[0]][axis]) for node in on_screen]
        assert np.corrcoef(np.transpose(pairs))[0, 1] > 0.99
    colours = [bytes(node[3]).hex().upper() for node in on_screen]
    assert colours == [graph.nodes[node[0]]["color"][1:] for node in on_screen]
    assert set(colours) <= {bytes(colour[:3]).hex().upper() for _, colour in picture.getcolors(900 * 700)}


def test_the_zip_has_the_commands_tables_and_the_browsers_charts(explore, tmp_path):
    page = open_dialog(explore)
    content = download(page, "Everything ZIP")
    archive, expected = zipfile.ZipFile(io.BytesIO(content)), ns.export(RECIPE, tmp_path / "run")
    for file in expected.iterdir():
        assert archive.read(file.name) == file.read_bytes()
    assert saved_recipe(content).changes == saved_recipe(download(page, "Recipe as run.json")).changes
    assert Image.open(archive.open("charts/river.png")).size == (1600, 1000)
    assert "Modularity Q" in ET.fromstring(archive.read("charts/modularity.svg")).itertext()
    assert download(page, "Traces CSV") == archive.read("metrics.csv")


def test_the_choices_follow_the_model(explore):
    page = open_dialog(explore, "model=traits&nodes=20&seed=1&step=400", 400)
    expect(page.get_by_role("button", name="Network as GEXF")).to_be_hidden()
    page.get_by_label("Chart to export").first.click()
    page.get_by_role("option", name="Traits now").last.click()
    for _ in range(2):  # the same order a second time is not taken for the first
        assert "Agents" in ET.fromstring(download(page, "Chart as SVG")).itertext()
    assert list(pd.read_csv(io.BytesIO(download(page, "Table as CSV")))) == ["node", "trait", "group"]


def test_an_animation_can_be_cancelled_and_is_its_owners_alone(explore, server):
    page = open_dialog(explore)
    page.get_by_label("Length").fill("120")
    with page.expect_request(re.compile("/_export/")) as asking:
        page.get_by_role("button", name="Animation as GIF").click()
    job = asking.value.url
    expect(page.locator("#export-progress")).to_have_attribute("value", re.compile(r"0\.0*[1-9]"))
    stranger = explore("model=traits").request
    assert [stranger.get(job).status, stranger.post(f"{job}/cancel").status] == [404, 404]
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#export-status")).to_have_text("Cancelled.")
    while (state := page.request.get(job).json()["state"]) == "running":
        page.wait_for_timeout(200)
    assert state == "cancelled"
    assert not list(server.folder.glob("exports/*/*/*.gif"))

    page.get_by_label("Length").fill("1")
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Animation as GIF").click()
        page.keyboard.press("Escape")  # the work goes on behind a closed dialog
    assert Image.open(arriving.value.path()).n_frames == 15
