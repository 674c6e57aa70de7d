import pytest
from driving import wait_until_ready
from playwright.sync_api import expect

SERIOUS = """async () => (await axe.run()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((at) => `${id}: ${at.html.slice(0, 160)} ${at.any[0]?.message}`))"""


@pytest.fixture
def faults(request):
    """What axe finds serious or critical on a page, in the light theme and the dark."""
    script = request.config.rootpath / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        pytest.skip("axe comes with `npm ci`")

    def check(page):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(script.read_text(encoding="utf-8"))
        found = []
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)
            page.wait_for_timeout(300)
            found += [f"{scheme} {fault}" for fault in page.evaluate(SERIOUS)]
        return found

    return check


@pytest.mark.parametrize(
    "query",
    [
        "nodes=40&seed=1&step=50&vs=p:1&bookmarks=20",
        "model=splitting&network=karate&colour=by:club&step=5",
        "model=traits&seed=1&step=900",
    ],
)
def test_each_model(query, explore, faults):
    page = explore(query, reduced_motion="reduce")
    expect(page.locator(".snapshot.in-front .main-svg").first).to_be_visible()
    assert faults(page) == []


def test_each_dialog(explore, faults):
    page, found = explore("nodes=40&seed=1&step=50", reduced_motion="reduce"), []
    for button in page.locator(".toolbar .button").all():
        button.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        page.wait_for_timeout(500)
        found += faults(page)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_be_hidden()
    assert found == []


def test_each_other_page_at_a_phones_width(new_page, server, faults):
    page, found = new_page(390, 800, reduced_motion="reduce"), []
    page.goto(server.url)
    wait_until_ready(page)
    for link in page.locator(".site-header nav a").evaluate_all("(all) => all.map((a) => a.href)"):
        page.goto(link)
        expect(page.locator("main h1")).to_be_attached()
        page.wait_for_timeout(1000)
        found += faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, link
    assert found == []


def test_the_keyboard_reaches_the_transport_and_narration_reaches_screen_readers(explore):
    page = explore("nodes=40&seed=1")
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "step-once":
            break
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    page.keyboard.press("Space")
    expect(page.locator(".narration [role=status]")).to_contain_text("role model")
