import base64
import gzip

import networkx as nx
import pytest
from driving import links_on_screen, wait_for_step
from network_files import mirror, zipped
from playwright.sync_api import expect
from serving import Server

from netsec_core import Recipe
from netsec_core.runs.recipe_json import recipe_to_json

SMALL = "model=seceder&nodes=20&edges=30&seed=1&step=5"
SURVEY = "Survey\nid,asked,named,met\n1,007,NA,林小舟\n2,NA,<b>x</b>,007\n3,<b>x</b>,007,NA\n4,p,q,r\n"


def pairs(*links):
    return {frozenset(link.split()) for link in links}


def drop(page, files):
    page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) {
                const bytes = Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name));
            }
            const event = new DragEvent("drop", { dataTransfer, bubbles: true });
            document.getElementById("network").dispatchEvent(event);
        }""",
        {name: base64.b64encode(content).decode() for name, content in files.items()},
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def test_a_file_is_corrected_opened_reopened_and_deleted(explore):
    page = explore(SMALL)
    report = page.locator("#opening-report")
    press(page, "Open a network")
    choose(page, "Choose a file", "survey.csv", SURVEY)
    expect(report).to_contain_text("source = 'asked', target = 'named'")
    page.get_by_label("Target", exact=True).first.click()
    page.get_by_role("option", name="met").click()
    expect(report).to_contain_text("6 nodes, 4 links, 2 components")
    page.get_by_label("Keep only the largest component").check()
    choose(page, "Choose a node table", "people.csv", "name,party\n007,left\nNA,right\n")
    expect(report).to_contain_text("The node table adds 'party'")
    expect(report).to_contain_text("<b>x</b> – NA")
    press(page, "Open")
    survey = pairs("007 林小舟", "NA 007", "<b>x</b> NA")
    assert links_on_screen(page, 3) == survey

    press(page, "Open a network")
    press(page, "Open Florentine families")
    assert links_on_screen(page, 20) == set(map(frozenset, nx.florentine_families_graph().edges))
    press(page, "Open a network")
    press(page, "Open survey.csv")
    assert links_on_screen(page, 3) == survey

    stranger = explore(SMALL)
    press(stranger, "Open a network")
    expect(stranger.get_by_text("Well-known networks")).to_be_visible()
    expect(stranger.get_by_text("survey.csv")).to_have_count(0)

    press(page, "Open a network")
    page.once("dialog", lambda question: question.accept())
    press(page, "Delete survey.csv")
    expect(page.get_by_text("Your networks")).to_have_count(0)


def test_a_broken_file_leaves_the_run_alone_and_pasted_text_opens(explore):
    page = explore(SMALL)
    wait_for_step(page, 5)
    before = links_on_screen(page, 30)
    drop(page, {"links.csv": b"from,to,weight\na,b,1\nb,c,heavy\n"})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "links.csv: Line 3: the weight 'heavy'"
    )
    expect(page.get_by_role("button", name="Open", exact=True)).to_be_disabled()
    assert links_on_screen(page, 30) == before

    press(page, "Back")
    page.get_by_text("Paste text").click()
    page.get_by_label("Network as text").fill("a b\nb c\nc d")
    expect(page.locator("#opening-report")).to_contain_text("4 nodes, 3 links")
    press(page, "Open")
    assert links_on_screen(page, 3) == pairs("a b", "b c", "c d")


def test_a_large_file_dropped_with_its_node_table_is_read_apart(explore):
    page = explore(SMALL)
    drop(
        page,
        {
            "nodes.csv": b"id,age\na,1\nd,2",
            "edges.csv.gz": gzip.compress(b"a,b\nb,c\n" + (b"#" * 999 + b"\n") * 3000),
        },
    )
    expect(page.locator("#opening-report")).to_contain_text("4 nodes, 2 links, 2 components")


@pytest.mark.parametrize("pack", [bytes, lambda content: zipped({"run.json": content, "edges.csv": "a,b"})])
def test_a_dropped_run_comes_back_at_its_step(explore, pack):
    recipe = Recipe.parse("seceder", {"p": 0.3}, seed=4, network=nx.florentine_families_graph())
    recipe = recipe.changed(3, {"p": 0.9}).until(12)
    model = recipe.begin()
    recipe.advance(model, 12)
    page = explore(SMALL)
    drop(page, {"saved": pack(recipe_to_json(recipe).encode())})
    wait_for_step(page, 12)
    assert links_on_screen(page, 20) == set(map(frozenset, model.network.to_networkx().edges))
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_with_no_connection_the_blogs_say_where_to_get_them(explore, tmp_path, monkeypatch):
    with mirror(monkeypatch) as home, Server(tmp_path) as server:
        home.answer = None
        page = explore(SMALL, on=server)
        press(page, "Open a network")
        press(page, "Download Political blogs")
        expect(page.locator("#opening-problem")).to_contain_text("no connection")
        expect(page.locator("#opening-problem")).to_contain_text("polblogs.gml.zip on another computer")
        assert home.asked == ["/polblogs.gml.zip"]
        wait_for_step(page, 5)


def test_ones_own_copy_of_the_blogs_opens_their_lesson(explore, networks, tmp_path):
    with Server(tmp_path) as server:
        page = explore(SMALL, on=server)
        drop(page, {"mine.gml": (networks / "polblogs.gml").read_bytes()})
        expect(page.locator("#opening-report")).to_contain_text("16,715")
        page.click("#opening-confirm")
        expect(page.locator("#narration")).to_contain_text("1,490 nodes")
        page.get_by_role("link", name="Lessons").click()
        page.get_by_role("link", name="The 2004 blogs").click()
        expect(page.locator("#narration")).to_contain_text("16,715 links")
