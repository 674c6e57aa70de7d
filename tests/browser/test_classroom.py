import re
import subprocess

import networkx as nx
from driving import links_on_screen, scrub_to, step_on_screen, wait_for_step, wait_past_step, wait_until_ready
from playwright.sync_api import expect
from serving import COMMAND, Server

import netsec_core as ns
from netsec_core.runs.recipe_json import recipe_to_json

RUN = "model=seceder&nodes=60&edges=150&p=0.1&seed=7"


def test_side_by_side_shows_two_runs_on_one_transport(explore):
    page = explore(RUN)
    page.click("#compare-open")
    page.get_by_role("textbox", name="Stray links, on the right").fill("0.9")
    page.click("#compare-start")
    expect(page.locator(".pane-label")).to_have_text(["p = 0.1", "p = 0.9"])
    scrub_to(page, 200)
    for view, p in ("network", 0.1), ("network-2", 0.9):
        model = ns.Seceder(nodes=60, edges=150, p=p, seed=7)
        model.advance(200)
        assert links_on_screen(page, 150, view) == {frozenset(map(str, link)) for link in model.network.links}
    expect(page.locator("[data-chart=modularity] .scatterlayer .trace")).to_have_count(3)


def test_a_shared_link_restores_the_run_on_another_installation(explore, new_page, tmp_path):
    page = explore(f"{RUN}&changes=20:p:0.8&step=70")
    page.click("#share-open")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    expect(page.locator("#share-link")).to_contain_text("--host 0.0.0.0")
    query = page.get_attribute("#share-url", "href").partition("?")[2]
    with Server(tmp_path) as elsewhere:
        student = explore(query, on=elsewhere, width=390, height=800, has_touch=True, is_mobile=True)
        wait_for_step(student, 70)
        assert links_on_screen(student, 150) == links_on_screen(page, 150)
        assert student.evaluate("document.documentElement.scrollWidth") == 390
        student.tap("#play")
        wait_past_step(student, 80)


def test_a_presenter_needs_only_the_keys(explore):
    page = explore(f"{RUN}&speed=20")
    page.keyboard.press("f")
    expect(page.locator(".controls")).to_be_hidden()
    expect(page.locator(".chart:visible")).to_have_count(1)
    for key in "PageDown", "PageDown", "ArrowRight", "PageUp":
        page.keyboard.press(key)
    wait_for_step(page, 2)
    page.keyboard.press("b")
    page.keyboard.press("n")
    expect(page.locator("#narration")).to_contain_text(re.compile("is born|is gone"))
    page.keyboard.press("Space")
    wait_past_step(page, step_on_screen(page) + 3)
    page.keyboard.press("[")
    wait_for_step(page, 2)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Play or pause")


def test_the_take_away_plays_and_scrubs_offline(explore, new_page, tmp_path):
    page = explore(f"{RUN}&step=120")
    told = page.locator("[data-chart=modularity] .readout").first
    expect(told).to_have_text(re.compile(r"\d"))
    page.click("#share-open")
    with page.expect_download() as download:
        page.click("#share-takeaway")
    download.value.save_as(tmp_path / "run.html")

    offline = new_page(offline=True)
    offline.goto((tmp_path / "run.html").as_uri())
    wait_for_step(offline, 0)
    offline.click("#play")
    wait_past_step(offline, 10)
    expect(offline.locator("#narration")).to_contain_text("Modularity is")  # too fast to tell each step
    scrub_to(offline, 120)
    expect(offline.locator("[data-chart=modularity] .readout").first).to_have_text(told.inner_text())
    expect(offline.locator("[data-chart=river] image")).to_be_visible()


def test_markup_in_names_stays_text_in_the_take_away(new_page, tmp_path):
    markup = "</script><img src=x onerror=window.hit=1>"
    graph = nx.relabel_nodes(nx.path_graph(6), lambda node: f"{markup}{node}")
    nx.set_node_attributes(graph, dict(zip(graph, [markup, "b"] * 3, strict=True)), markup)
    recipe = ns.Recipe.parse("splitting", network=graph, seed=1)
    (tmp_path / "run.json").write_text(recipe_to_json(recipe), encoding="utf-8")
    subprocess.run([*COMMAND, "takeaway", "run.json", "--out", "run.html"], cwd=tmp_path, check=True)
    page = new_page()
    page.goto((tmp_path / "run.html").as_uri())
    wait_until_ready(page)
    page.get_by_role("button", name="Polarisation").click()
    expect(page.locator(".xtitle", has_text="Polarisation")).to_contain_text(markup)
    assert page.locator("img").count() == 0
    assert page.evaluate("window.hit") is None


def test_about_gives_the_rule_and_the_source(explore):
    page = explore("model=splitting&network=karate")
    page.click("#about-open")
    expect(page.locator("#about-text")).to_contain_text(
        re.compile("leader.*Things to try.*Krawczyk.*Zachary")
    )
