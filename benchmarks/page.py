"""The page in headless Chromium: frame rates beside a textbook Dash app, and how soon it answers."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from netsec_dashboard.components.shelf import Shelf
from netsec_dashboard.components.visitors import visitor_of
from playwright.sync_api import Page

import netsec_core as ns
from tests.serving import COMMAND, Server

from ._browser import browser_page, frames_a_second, open_run, seconds_until
from ._frame import SEEDS, Row

SECONDS = 8
STEP = "parseInt(document.getElementById('step').textContent)"


def textbook_rate(page: Page, nodes: int, edges: int, folder: Path) -> float:
    script = Path(__file__).with_name("_textbook.py")
    command = [sys.executable, script, str(nodes), str(edges), "0", folder / f"textbook-{nodes}"]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            return rate(page, f"http://127.0.0.1:{int(server.stdout.readline())}/")
        finally:
            page.goto("about:blank")
            for process in (*server.children(recursive=True), server):
                process.kill()


def rate(page: Page, url: str) -> float:
    open_run(page, url)
    page.wait_for_timeout(2000)
    page.click("#play")
    page.wait_for_function(f"{STEP} > 0")
    return frames_a_second(page, SECONDS)


def frame_rates(page: Page, server: Server) -> Iterator[Row]:
    cases = [
        (f"{nodes} nodes", f"nodes={nodes}", nodes, 3 * nodes, times) for nodes, times in ((100, 5), (600, 4))
    ]
    if folder := os.environ.get("NETSEC_TEST_DATA"):
        blogs, shelf, owner = (
            ns.read_network(Path(folder, "polblogs.gml")),
            Shelf(server.folder),
            visitor_of(""),
        )
        query = f"model=splitting&cut=weakest&network={shelf.share(owner, shelf.keep(owner, blogs))}"
        cases.append(("the blogs, splitting", query, blogs.nodes, blogs.edges, 15))
    for name, query, nodes, edges, times in cases:
        ours = statistics.median(rate(page, f"{server.url}?{query}&speed=60&seed={seed}") for seed in SEEDS)
        textbook = textbook_rate(page, nodes, edges, server.folder)
        yield Row(f"Frames a second, {name}", ours, "", "textbook app", textbook, times, more_is_better=True)


def answers(page: Page, server: Server) -> Iterator[Row]:
    def set_range(id: str, value: int) -> str:
        return f"""const it = document.getElementById("{id}");
            it.value = {value};
            it.dispatchEvent(new Event("input"))"""

    plays, slides = [], []
    for seed in SEEDS:
        open_run(page, f"{server.url}?nodes=600&speed=60&seed={seed}")
        page.wait_for_timeout(2000)
        plays.append(seconds_until(page, "document.getElementById('play').click()", f"{STEP} > 0"))
        page.wait_for_timeout(3000)
        nudge = """const thumb = document.querySelector("[role=slider][aria-label='Stray links']");
            for (const type of ["keydown", "keyup"]) {
                thumb.dispatchEvent(new KeyboardEvent(type, { key: "End", bubbles: true }));
            }"""
        slides.append(seconds_until(page, nudge, "document.querySelector('.ticks i')"))
    yield Row("Play to first motion, 600 nodes", statistics.median(plays), target=0.15)
    yield Row("Slider to the changed run on screen, 600 nodes", statistics.median(slides), target=0.15)

    for nodes in 100, 600:
        open_run(page, f"{server.url}?nodes={nodes}&seed=1&step=100000")
        scrubs = []
        for step in 99_399, 12_345, 77_777, 50_001, 1_234, 88_199:
            page.wait_for_timeout(2000)
            scrubs.append(seconds_until(page, set_range("scrubber", step), f"{STEP} === {step}"))
        yield Row(f"Slowest scrub in 100,000 steps, {nodes} nodes", max(scrubs), target=0.3)


def starts(page: Page, folder: Path) -> Iterator[Row]:
    """All on one port, as for a user, so that the browser has the libraries from the second on."""
    port, printed, usable = 0, [], []
    for _ in range(6):
        began = time.perf_counter()
        with Server(folder, port=port, environment={"NUMBA_CACHE_DIR": str(folder / "kernels")}) as server:
            printed.append(time.perf_counter() - began)
            open_run(page, server.url)
            usable.append(time.perf_counter() - began)
            port = server.port
            page.wait_for_timeout(1000)
            page.goto("about:blank")
    yield Row("Very first start to a usable page", usable[0], target=30)
    yield Row("Later start to a listening server", statistics.median(printed[1:]))
    yield Row("Later start to a usable page", statistics.median(usable[1:]), target=3)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary, browser_page() as page:
        folder = Path(temporary)
        yield from starts(page, folder)
        began = time.perf_counter()
        subprocess.run([*COMMAND, "--help"], check=True, capture_output=True)
        yield Row("netsec --help", time.perf_counter() - began, target=0.5)
        with Server(folder) as server:
            yield from answers(page, server)
            yield from frame_rates(page, server)
