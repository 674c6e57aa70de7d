"""Headless Chromium, and what is measured in it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

__all__ = ["browser_page", "frames_a_second", "open_run", "seconds_until"]

# A frame counts only if the screen was refreshed and showed another step than the time before.
_COUNT_FRAMES = """(seconds) => new Promise((done) => {
    const [step, began] = [document.getElementById("step"), performance.now()];
    let [shown, frames] = [step.textContent, 0];
    (function count() {
        frames += step.textContent !== shown;
        shown = step.textContent;
        const passed = (performance.now() - began) / 1000;
        passed < seconds ? requestAnimationFrame(count) : done(frames / passed);
    })();
})"""


@contextmanager
def browser_page() -> Iterator[Page]:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        raise SystemExit("This benchmark needs Chrome or Chromium on PATH.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page(
            viewport={"width": 1366, "height": 768}
        )
        page.set_default_timeout(300_000)
        yield page


def open_run(page: Page, url: str) -> None:
    """Returns when the page can be played."""
    page.goto(url, wait_until="commit")
    page.wait_for_function("/^\\d/.test(document.getElementById('step')?.textContent)")


def frames_a_second(page: Page, seconds: float) -> float:
    return page.evaluate(_COUNT_FRAMES, seconds)


def seconds_until(page: Page, action: str, condition: str) -> float:
    """From some JavaScript to the screen refresh after the one at which a condition first holds."""
    return page.evaluate(f"""() => new Promise((done) => {{
        const began = performance.now();
        {action};
        (function look() {{
            requestAnimationFrame(({condition}) ? () => done((performance.now() - began) / 1000) : look);
        }})();
    }})""")
