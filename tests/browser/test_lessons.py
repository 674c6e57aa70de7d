import re
from pathlib import Path

import pytest
from driving import step_on_screen, wait_for_step, wait_past_step, wait_until_ready
from lesson_files import LESSON, put, spoiled
from playwright.sync_api import expect
from serving import Server

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

SECOND_PAGE = """
## A quarrel

```run
model=splitting&nodes=60&attach=2&speed=1
until=round 1
chart=fragments
```

How many pieces?

- [x] Two
- [ ] Three

One round, one split.
"""


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    """Under a path prefix. The lessons are added once it is running."""
    folder = tmp_path_factory.mktemp("school")
    with Server(folder, "--public-url", "http://127.0.0.1/class/") as server:
        put(folder, "my café.md", spoiled("Thirty", "<i>Thirty</i>") + SECOND_PAGE)
        put(folder, "slip.md", LESSON.replace("p=0", "p=2"))
        yield server


def button(page, name):
    return page.get_by_role("button", name=re.compile(name))


def test_a_student_on_a_phone(new_page, school):
    page = new_page(390, 664, has_touch=True)
    page.goto(f"{school.url}lessons")
    expect(page.get_by_role("listitem").filter(has_text="2004 blogs")).to_contain_text(
        "netsec fetch polblogs"
    )
    expect(page.get_by_text("slip.md, line 10: p:")).to_be_visible()
    expect(page.get_by_alt_text("QR code of http://127.0.0.1/class/lessons")).to_be_visible()
    page.get_by_role("link", name="Café society").tap()
    wait_for_step(page, 0)
    expect(page.locator(".setting")).to_contain_text("<i>Thirty</i>")
    for part in "#network", ".question", ".choices", "#lesson-on":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    expect(button(page, "Predict first")).to_be_disabled()
    button(page, "There are more").tap()
    page.reload()
    expect(button(page, "There are more")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_text("A mover keeps")).to_have_count(0)
    button(page, "Run the model").tap()
    expect(page.locator(".verdict")).to_have_text("You predicted A. The model says B: There are as many.")
    wait_for_step(page, 60)
    for part in "#network", ".verdict", ".chosen[data-chart=transitivity]":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)

    page.get_by_role("link", name="Open in Explore").tap()
    expect(page.locator("#explore")).to_be_visible()
    wait_for_step(page, 60)


def test_a_lecturer_with_a_clicker(new_page, school):
    page = new_page(1024, 768)
    page.goto(f"{school.url}lessons?lesson=my+caf%C3%A9.md")
    page.wait_for_selector(".choices")
    page.keyboard.press("f")
    page.keyboard.press("PageDown")
    expect(page.locator(".verdict")).to_contain_text("The model says B")
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("page=2$"))
    expect(page.locator("#step")).to_have_text(re.compile("^0 of"))
    assert page.locator(".question").evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= 20

    page.keyboard.press("1")
    page.keyboard.press("ArrowRight")
    wait_past_step(page, 0)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".answer")).to_contain_text(re.compile("As you predicted.*You foresaw 1 of 1", re.S))
    expect(page.locator(".chosen .readout")).to_have_text("2")
    assert step_on_screen(page) > 1

    page.keyboard.press("PageUp")
    wait_for_step(page, 0)
    expect(page.locator(".answer")).to_be_empty()
    page.reload()
    expect(page.get_by_role("heading", name="A quarrel")).to_be_visible()


@pytest.mark.skipif(not AXE.exists(), reason="axe needs `npm ci`")
def test_axe_finds_nothing_serious(new_page, school):
    def serious():
        page.evaluate(AXE.read_text("utf-8"))
        found = []
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)
            found += page.evaluate("axe.run()")["violations"]
        return [
            (rule["id"], rule["nodes"][0]["html"])
            for rule in found
            if rule["impact"] in ("serious", "critical")
        ]

    page = new_page(reduced_motion="reduce")
    page.goto(f"{school.url}lessons?lesson=gone")
    expect(page.get_by_role("alert")).to_have_text("That lesson is not on this server.")
    assert serious() == []
    page.get_by_role("link", name="Café society").click()
    wait_until_ready(page)
    page.keyboard.press("1")
    page.keyboard.press("PageDown")
    page.wait_for_selector(".verdict")
    assert serious() == []
