"""Using the Explore page, and reading what is on its screen."""

import re

from playwright.sync_api import expect


def wait_until_ready(page):
    expect(page.locator("#step")).to_have_text(re.compile(r"^\d"))


def step_on_screen(page):
    return int(page.locator("#step").inner_text().split()[0])


def wait_for_step(page, step):
    expect(page.locator("#step")).to_have_text(re.compile(rf"^{step}\b"))


def wait_past_step(page, step):
    page.wait_for_function("step => parseInt(document.getElementById('step').textContent) > step", arg=step)


def scrub_to(page, step):
    page.locator("#scrubber").fill(str(step))
    wait_for_step(page, step)


def type_value(page, label, text):
    entry = page.get_by_role("textbox", name=label, exact=True)
    entry.fill(text)
    entry.press("Enter")


def wait_for_cytoscape(page, view="network"):
    """A canvas stands in for it until the network is at rest."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator(f".pane:has(#{view})")).to_have_attribute("data-drawn-by", "cytoscape")


def links_on_screen(page, count, view="network"):
    """Cytoscape's edges, each as the set of its two nodes' names, once it shows so many."""
    cy = f"document.getElementById('{view}')._cyreg.cy"
    page.wait_for_function(f"{cy}.edges().length === {count}")
    wait_for_cytoscape(page, view)
    pairs = page.evaluate(
        f"{cy}.edges().map((edge) => [edge.source().data('name'), edge.target().data('name')])"
    )
    return {frozenset(pair) for pair in pairs}
