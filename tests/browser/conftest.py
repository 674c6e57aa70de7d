"""A browser, and a server for it. `explore(query)` gives the Explore page of a new visitor; see `driving`."""

import shutil

import pytest
from driving import wait_until_ready
from playwright.sync_api import expect, sync_playwright
from serving import Server

PATIENCE = 60_000  # milliseconds; the first start compiles the kernels
BROWSERS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Browser tests need Chrome or Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Each page is a new visitor's. The test fails if any of them throws an error."""
    contexts, errors = [], []

    def make(width=1366, height=768, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda failure: errors.append(failure.error))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def explore(new_page, server):
    def open_run(query="", on=server, **options):
        page = new_page(**options)
        page.goto(f"{on.url}?{query}")
        wait_until_ready(page)
        return page

    return open_run
