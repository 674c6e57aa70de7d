import io
import re
import shlex
import zipfile
from urllib.parse import parse_qsl, urlsplit

import networkx as nx
import pandas as pd
from driving import wait_for_step
from playwright.sync_api import expect
from serving import Server

import netsec_core as ns


def press(page, name):
    page.get_by_role("button", name=name).click()


def state_says(page, words):
    expect(page.locator("#experiments-state")).to_contain_text(words)


def run(page, server, query):
    page.goto(f"{server.url}experiments?{query}")
    expect(page.locator("#experiments-estimate")).to_contain_text("runs, in about")
    press(page, "Run the sweep")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_text(name).click()
    return download.value.path().read_bytes()


def test_a_sweep_from_its_design_to_its_deletion(new_page, server, tmp_path):
    page = new_page()
    page.goto(f"{server.url}experiments?model=seceder&nodes=30&replicates=3&seed=1")
    stray, estimate = page.get_by_label("Stray links p"), page.locator("#experiments-estimate")
    for typed, words in ("0:2:1", "at most 1"), ("0:1:0.001", "at most 400 points"), ("0:1:0.5", "= 9 runs"):
        stray.fill(typed)
        expect(estimate).to_contain_text(words)
    press(page, "Run the sweep")
    state_says(page, "9 runs, 3 at each point")
    press(page, "Raise replicates to")
    state_says(page, "18 runs, 6 at each point")

    runs = ns.sweep("seceder", nodes=30, p="0:1:0.5", replicates=6, seed=1, out=tmp_path / "same")
    assert downloaded(page, "Every run (CSV)") == (tmp_path / "same" / "replicates.csv").read_bytes()
    assert "sweep.json" in zipfile.ZipFile(io.BytesIO(downloaded(page, "Everything"))).namelist()
    assert " ".join(shlex.split(page.locator("#experiments-command").text_content())) == (
        "netsec sweep seceder --nodes 30 --p 0:1:0.5 --spare anywhere --replicates 6 --seed 1 --out results"
    )

    address, stranger = page.url, new_page()
    stranger.goto(address)
    expect(stranger.get_by_text("made in another browser")).to_be_visible()
    table = page.get_by_text("Means (CSV)").evaluate("link => link.href")
    assert stranger.request.get(table).status == 404

    dot = page.locator("#experiments-chart .scatterlayer .point").nth(1)
    dot.hover(force=True)
    expect(page.locator("#experiments-chart .hovertext")).to_contain_text("p 0.5")
    dot.click(force=True)
    wait_for_step(page, 300)
    opened = dict(parse_qsl(urlsplit(page.url).query))
    assert (opened["p"], int(opened["seed"])) == ("0.5", runs.seed[0])

    page.goto(address)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Delete")
    expect(page.get_by_role("heading", name="Start from a question")).to_be_visible()
    assert page.request.get(table).status == 404


def test_a_heat_map_fills_in_and_outlasts_cancel_and_a_killed_server(page, tmp_path):
    def done():
        return int(
            re.search(r"([\d,]+) of", page.locator("#experiments-state").inner_text())[1].replace(",", "")
        )

    with Server(tmp_path) as server:
        run(page, server, "model=seceder&nodes=200,300&p=0,0.5&replicates=5000")
        expect(page.locator("#experiments-chart .heatmap-label text").first).to_contain_text("±")
        press(page, "Cancel")
        state_says(page, "Stopped with")
        kept = done()
        server.kill()
        server.start()
        page.goto(f"{server.url}experiments")
        state_says(page, f"Stopped with {kept:,} of 20,000 runs kept")
        press(page, "Resume")
        state_says(page, "left")
        assert done() >= kept > 0


def test_a_question_is_answered_in_one_click(page, server):
    page.goto(f"{server.url}experiments")
    press(page, "Do more agents")
    state_says(page, "320 runs, 40 at each point")
    assert list(pd.read_csv(io.BytesIO(downloaded(page, "Means (CSV)"))).nodes) == list(range(50, 401, 50))


def test_a_fit_gives_the_commands_answer(page, server):
    page.goto(f"{server.url}fit?network=karate")
    press(page, "Fit the model")
    found = ns.fit(nx.karate_club_graph(), seed=1, workers=1)
    expect(page.locator("#fit-headline")).to_have_text(found.headline)
    page.reload()
    expect(page.locator("#fit-degrees .main-svg").first).to_be_visible()
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the tables")))
    assert archive.read("comparison.csv") == found.files()["comparison.csv"]
