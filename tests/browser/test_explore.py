import csv
import re
import subprocess
from urllib.parse import parse_qs, urlsplit

import networkx as nx
from driving import (
    links_on_screen,
    scrub_to,
    step_on_screen,
    type_value,
    wait_for_cytoscape,
    wait_for_step,
    wait_past_step,
    wait_until_ready,
)
from playwright.sync_api import expect
from serving import COMMAND

import netsec_core as ns
from netsec_core.runs.recipe_json import recipe_to_json

RUN = "model=seceder&nodes=60&edges=150&p=0.1&seed=7"


def named_links(network):
    return {frozenset(map(str, link)) for link in network.to_networkx().edges}


def seceder_links(step, **parameters):
    model = ns.Seceder(**{"nodes": 60, "edges": 150, "p": 0.1, "seed": 7, **parameters})
    model.advance(step)
    return named_links(model.network)


def wait_for_address(page, pattern):
    expect(page).to_have_url(re.compile(pattern))


def test_play_change_rewind_and_fork_gives_the_links_of_replay(explore, tmp_path):
    page = explore(f"{RUN}&speed=60")
    page.click("#play")
    wait_past_step(page, 20)
    type_value(page, "Stray links", "0.5")
    wait_for_address(page, r"changes=\d+:p:0.5")
    changed_at = int(parse_qs(urlsplit(page.url).query)["changes"][0].split(":")[0])
    wait_past_step(page, changed_at + 40)

    scrub_to(page, 10)
    expect(page.get_by_role("textbox", name="Stray links")).to_have_value("0.1")
    scrub_to(page, changed_at + 15)
    page.get_by_text("nearby", exact=True).click()
    wait_for_address(page, f":p:0.5,{changed_at + 15}:spare:nearby")
    page.click("#play")
    wait_past_step(page, changed_at + 50)
    page.click("#play")

    recipe = ns.Recipe.parse("seceder", {"nodes": 60, "edges": 150}, seed=7, steps=step_on_screen(page))
    recipe = recipe.changed(changed_at, {"p": 0.5}).changed(changed_at + 15, {"spare": "nearby"})
    (tmp_path / "run.json").write_text(recipe_to_json(recipe), encoding="utf-8")
    subprocess.run([*COMMAND, "replay", "run.json", "--out", "replayed"], cwd=tmp_path, check=True)
    with (tmp_path / "replayed" / "edges.csv").open(encoding="utf-8") as edges:
        assert links_on_screen(page, 150) == {frozenset(row.values()) for row in csv.DictReader(edges)}
    expect(page.locator("[data-chart=modularity] .shapelayer path")).to_have_count(2)


def test_single_steps_are_told_and_a_reload_returns_to_them(explore):
    page = explore(RUN)
    for _ in range(3):
        page.click("#step-once")
    page.click("#step-back")
    wait_for_step(page, 2)
    expect(page.locator("#narration")).to_contain_text("role model")
    wait_for_address(page, "step=2")
    page.reload()
    wait_for_step(page, 2)
    assert links_on_screen(page, 150) == seceder_links(2)


def test_a_large_network_is_right_after_playing_flat_out(explore):
    page = explore("nodes=600&edges=1800&p=0.1&seed=1&speed=max")
    page.click("#play")
    wait_past_step(page, 300)
    page.click("#play")
    page.wait_for_selector(".pane[data-drawn-by=cytoscape]")
    assert links_on_screen(page, 1800) == seceder_links(step_on_screen(page), nodes=600, edges=1800, seed=1)


def test_two_tabs_do_not_disturb_each_other(explore, server):
    first = explore(f"{RUN}&step=30")
    second = first.context.new_page()
    second.goto(f"{server.url}?{RUN}&step=30")
    wait_until_ready(second)
    type_value(second, "Stray links", "1")
    wait_for_address(second, "changes=30:p:1")
    scrub_to(first, 50)
    assert links_on_screen(first, 150) == seceder_links(50)


def test_an_impossible_value_is_explained_and_the_run_survives(explore):
    page = explore(f"{RUN}&step=30&speed=20")
    page.click("#play")
    type_value(page, "Nodes", "10")
    expect(page.locator(".control", has_text="Links M").get_by_role("alert")).to_contain_text("45")
    wait_past_step(page, step_on_screen(page) + 5)
    assert "nodes=60" in page.url
    type_value(page, "Links", "20")
    wait_for_address(page, "nodes=10&edges=20")
    expect(page.locator(".problem:visible")).to_have_count(0)


def test_a_faulty_address_says_why(explore):
    page = explore("nodes=60&p=7")
    expect(page.locator("#banner")).to_contain_text("p: Must be at most 1")


def test_the_seceders_network_splits_round_by_round(explore):
    page = explore(f"{RUN}&step=600")
    page.click("#split")
    expect(page.locator("#step")).to_contain_text("0 of")
    model = ns.Seceder(nodes=60, edges=150, p=0.1, seed=7)
    model.advance(600)
    splitting = ns.Splitting(network=model.network)
    page.click("#round-on")
    wait_for_step(page, splitting.round_ends[0])
    scrub_to(page, splitting.last_step)
    splitting.advance(splitting.last_step)
    match = ns.mutual_information(ns.communities(model.network).labels, splitting.fragments)
    expect(page.locator("#narration")).to_contain_text(f"NMI {match:.2f}")
    assert links_on_screen(page, splitting.network.edges) == named_links(splitting.network)


def test_models_and_presets_switch(explore):
    page = explore()
    page.get_by_text("Trait seceder", exact=True).first.click()
    expect(page.locator("#narration")).to_contain_text("all with the same trait")
    page.click("#play")
    wait_past_step(page, 3000)
    page.click("#play")
    expect(page.locator(".pane [data-chart=branching] image")).to_be_visible()
    page.click("#preset")
    page.get_by_role("option", name="Les Misérables").click()
    expect(page.locator("#narration")).to_contain_text("77 nodes and 254 links")


def test_a_node_tells_its_name_and_can_be_dragged(explore):
    page = explore("model=splitting&network=miserables&seed=1")
    node = "document.getElementById('network')._cyreg.cy.$('[name = \"Valjean\"]')"
    wait_for_cytoscape(page)
    expect(page.get_by_role("figure", name="Fragments 1", exact=True)).to_be_visible()
    box, at = page.locator("#network").bounding_box(), page.evaluate(f"{node}.renderedPosition()")
    page.mouse.move(box["x"] + at["x"], box["y"] + at["y"])
    degree = nx.les_miserables_graph().degree["Valjean"]
    expect(page.locator(".node-tip").first).to_have_text(f"Valjean · degree {degree} · fragment #0")
    page.mouse.down()
    page.mouse.move(box["x"] + 40, box["y"] + 40, steps=4)
    page.mouse.up()
    page.wait_for_function(f"Math.abs({node}.renderedPosition().x - 40) < 3")


def test_nothing_scrolls_on_a_laptop_and_nothing_comes_from_elsewhere(new_page, server):
    page, fetched = new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(server.url)
    expect(page.locator("[data-chart=degrees] .bars")).to_be_visible()
    overflow = "(box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth)"
    assert [page.locator(box).evaluate(overflow) for box in ("html", ".controls")] == [0, 0]
    assert [url for url in fetched if not url.startswith((server.url, "data:", "blob:"))] == []


def test_cytoscape_comes_into_sight_only_when_it_has_painted_the_new_links(explore):
    page = explore("nodes=300&seed=1")
    wait_for_cytoscape(page)
    page.evaluate("""() => {
        const network = document.getElementById("network");
        const { cy } = network._cyreg;
        const pane = network.closest(".pane");
        cy.one("add", () => cy.one("render", () => (window.inSight = pane.dataset.drawnBy)));
    }""")
    scrub_to(page, 2000)
    assert page.wait_for_function("window.inSight").json_value() == "canvas"
    wait_for_cytoscape(page)
