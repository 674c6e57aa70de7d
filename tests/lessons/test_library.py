import re
from pathlib import Path

import networkx as nx
import pytest
from lesson_files import LESSON, put, spoiled
from markdown_it import MarkdownIt
from netsec_dashboard.components.lessons.command import app, faults
from netsec_dashboard.components.lessons.library import BUILT_IN, entries, entry_of
from netsec_dashboard.components.lessons.rehearsal import vet
from netsec_dashboard.components.shelf import Shelf
from typer.testing import CliRunner

from netsec_core import Network, Seceder, measure
from netsec_core.files.datasets import keep_copy

OURS = sorted(BUILT_IN.glob("*.md"))


@pytest.fixture
def with_blogs(networks, tmp_path):
    """A data folder in which the unpacked file stands in for the download."""
    keep_copy("polblogs", (networks / "polblogs.gml").read_bytes(), tmp_path)
    return tmp_path


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.stem)
def test_what_our_lessons_say_happens_and_not_by_luck(path, tmp_path, request):
    # The blogs' splitting draws no random numbers.
    folder, seeds = (request.getfixturevalue("with_blogs"), 0) if "blogs" in path.name else (tmp_path, 10)
    entry = entry_of(path, folder)
    for page in entry.lesson.pages:
        vet(page.setting, Shelf(folder))
        assert page.checks
    assert faults(entry, Shelf(folder), seeds) == []


def test_only_the_last_of_the_six_waits_for_a_download(tmp_path):
    assert [entry.to_fetch for entry in entries(tmp_path)] == [()] * 5 + [("polblogs",)]


def test_the_manuals_example_is_sound(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    (example,) = (token.content for token in MarkdownIt().parse(manual) if token.info == "markdown")
    assert faults(entry_of(put(tmp_path, "example.md", example), tmp_path), Shelf(tmp_path), 10) == []


def test_own_lessons_come_change_and_go_and_spare_the_others(tmp_path):
    def own():
        found = entries(tmp_path)
        assert all(entry.lesson for entry in found[:6])
        return {entry.name: entry.problem or entry.lesson.title for entry in found[6:]}

    for name in "1-traits.md", "._litter.md", "notes.pdf":
        put(tmp_path, name)
    (tmp_path / "lessons" / "folder.md").mkdir()
    assert own().pop("folder.md").startswith("folder.md cannot be read")
    (tmp_path / "lessons" / "folder.md").rmdir()
    assert own() == {"1-traits.md": "Café society"}
    path = put(tmp_path, "1-traits.md", spoiled("[x]", "[ ]"))
    assert own() == {"1-traits.md": "1-traits.md, line 17: Mark exactly one prediction as right, with [x]."}
    path.unlink()
    assert own() == {}


@pytest.mark.parametrize(
    ("new", "problem"),
    [
        ("p=2", "line 13: p: "),
        ("nodse=30", "line 13: nodse: "),
        ("model=secedre", "line 13: model: "),
        ("chart=qq", "line 13: chart: Choose one of: modularity, "),
        ("colour=red", "line 13: colour: "),
        ("changes=10:p:7", "line 13: .*p: "),
        ("vs=nodes:9", "line 13: vs: "),
        ("network=../secret.csv", "line 13: There is no such network"),
        ("until=end", "line 13: until: This model has no rounds"),
        ("step=60", "line 11: until: It must come after step 60"),
        ("nodes=6000", "line 13: nodes: This is too large"),
    ],
)
def test_a_recipe_that_cannot_open_is_reported_with_its_line(tmp_path, new, problem):
    path = put(tmp_path, "mine.md", spoiled("chart=transitivity", f"chart=transitivity\n{new}"))
    assert re.match(f"mine.md, {problem}", entry_of(path, tmp_path).problem)


def test_a_lecturers_network_must_be_shared(tmp_path):
    shelf = Shelf(tmp_path)
    key = shelf.keep("lecturer", Network.from_networkx(nx.cycle_graph(60)))
    private, shared = (
        entry_of(put(tmp_path, "mine.md", spoiled("nodes=30&edges=60", f"network={name}")), tmp_path)
        for name in (key, shelf.share("lecturer", key))
    )
    assert "Share" in private.problem
    assert faults(shared, shelf, 2) == []


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("links == 60", "mine.md: no mistakes; checks passed: 1."),
        ("links > 60", r"mine.md, line 23: This does not happen: links > 60 \(links is 60\)."),
        ("lnks > 60", "line 23: lnks: Choose from step, modularity"),
        ("vs.links > 0", "line 23: vs.links: This page has no second run"),
        ("links[61] > 0", r"line 23: links\[61\]: The page stops at step 60"),
    ],
)
def test_the_command(tmp_path, check, said):
    put(tmp_path, "mine.md", spoiled("links == links[0] == 60", check))
    result = CliRunner().invoke(app, ["--data-dir", str(tmp_path), "--seeds", "2"])
    assert str(tmp_path / "lessons") in result.output
    assert re.search(said, result.output)
    assert result.exit_code == ("no mistakes" not in said)


def test_a_lucky_seed_is_found_out(tmp_path):
    luck = measure(Seceder(nodes=30, edges=60, seed=1).network).assortativity
    path = put(tmp_path, "mine.md", f"{LESSON}```check\nassortativity[0] == {luck}\n```")
    (fault,) = faults(entry_of(path, tmp_path), Shelf(tmp_path), 5)
    assert fault.startswith("mine.md, line 26: Only 0 of 5 other seeds agree")
