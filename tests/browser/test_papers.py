import csv
import socket
from urllib.parse import parse_qsl, urlsplit

import pytest
from driving import wait_for_step
from playwright.sync_api import expect
from serving import Server
from tiny_effort import TINY

import netsec_core as ns
from netsec_core.experiments import reproduction
from netsec_core.experiments.papers.catalogue import FIGURES
from netsec_core.experiments.papers.gallery import keep


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Under a path prefix, and with a source of downloads that refuses them."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        mirror = {"NETSEC_MIRROR": f"http://127.0.0.1:{deaf.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
        mirror["no_proxy"] = mirror["NO_PROXY"]
        folder = tmp_path_factory.mktemp("papers")
        with Server(folder, "--public-url", "http://127.0.0.1/class/", environment=mirror) as server:
            yield server


def visit(page, site):
    page.goto(f"{site.url}papers")
    expect(page.get_by_role("heading", level=3)).to_have_count(len(FIGURES))
    return page


def save(page, link, folder):
    with page.expect_download() as download:
        link.click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_a_figure_is_computed_by_keyboard_and_kept_for_everybody(new_page, site, tmp_path):
    section = visit(new_page(), site).locator("#papers-link-order")
    expect(section.locator(".verdict")).to_have_text("not computed")
    section.get_by_role("button", name="Compute this figure").press("Enter")
    # The work runs at the lowest priority, and so waits for all other tests.
    expect(section.locator(".scatterlayer .trace")).to_have_count(3, timeout=300_000)
    expect(section.locator(".verdict")).to_contain_text("differs")
    expect(section.get_by_role("button", name="Compute this figure")).to_be_hidden()
    section.locator("summary").press("Enter")
    expect(section.get_by_role("cell", name="fails")).to_have_count(2)
    section.page.close()

    other = visit(new_page(390, 800), site)
    other.locator("#papers-link-order .chart").scroll_into_view_if_needed()
    expect(other.locator("#papers-link-order .scatterlayer .trace")).to_have_count(3)
    assert other.evaluate("document.documentElement.scrollWidth") == 390
    numbers = save(other, other.locator("#papers-link-order").get_by_role("link", name="CSV"), tmp_path)
    rows = list(csv.DictReader(numbers.read_text("utf-8").splitlines()))
    assert sum(float(row["y"]) for row in rows if row["series"] == "As drawn") == pytest.approx(1)

    report = save(other, other.get_by_role("link", name="Report"), tmp_path)
    offline, asked = new_page(offline=True), []
    offline.on("request", lambda request: asked.append(request.url))
    offline.goto(report.as_uri())
    expect(offline.locator("#link-order .scatterlayer .trace")).to_have_count(3)
    assert asked == [report.as_uri()]


def test_the_picture_links_to_the_very_same_run(page, site, monkeypatch):
    monkeypatch.setattr(reproduction, "QUICK", TINY)
    keep(site.folder, ns.reproduce("gh2").figures[0])
    section = visit(page, site).locator("#papers-gh2")
    caption = section.locator("figcaption").first.inner_text()
    section.get_by_role("link", name="Watch one run live").click()
    wait_for_step(page, 500)
    address = dict(parse_qsl(urlsplit(page.url).query))
    model = ns.Seceder(**{name: address[name] for name in ("nodes", "edges", "p", "seed")})
    model.advance(500)
    assert f"{ns.measure(model.network).modularity:.3f}" in caption


def test_blogs_that_cannot_be_had_are_explained_and_can_be_tried_again(page, site):
    section = visit(page, site).locator("#papers-kkh7")
    button = section.get_by_role("button", name="Download the blogs and compute")
    button.click()
    expect(section.get_by_role("status")).to_contain_text("could not be downloaded")
    expect(button).to_be_enabled()


@pytest.mark.parametrize("name", ["figure_gh3.csv", "..%2Fcache", "gh2.json"])
def test_only_kept_figures_are_served(page, site, name):
    response = page.request.get(f"{site.url}_papers/{name}")
    assert "Content-Disposition" not in map(str.title, response.headers)
