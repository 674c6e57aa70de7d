from urllib.parse import quote, urlencode

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from netsec_dashboard.components.addresses import address_of, read_address
from netsec_dashboard.components.edits import edited
from viewing import links_of

import netsec_core as ns
from netsec_core.figures.views import view_class
from netsec_core.models.catalogue import MODELS
from netsec_core.runs.recipe import Change

RUN = "model=seceder&nodes=60&edges=150&p=0.1&candidates=3&spare=anywhere&seed=7"


def test_an_address_holds_its_recipe(shelf):
    query = f"{RUN}&changes=50:p:0.35,80:spare:nearby&vs=candidates:1&colour=paper&speed=0.25&step=90"
    address = read_address(query, shelf, "ann")
    assert address.recipe.changes == (Change(50, "p", 0.35), Change(80, "spare", "nearby"))
    assert (address.recipe.seed, address.step, address.speed) == (7, 90, 0.25)
    assert [recipe.parameters["candidates"] for recipe in address.recipes] == [3, 1]
    assert address.query() == query


def test_a_share_link_of_the_first_format_gives_the_same_run(shelf):
    recipe = read_address(f"{RUN}&changes=50:p:0.35&step=90&bookmarks=3", shelf, "ann").recipe
    model, expected = recipe.begin(), ns.Seceder(nodes=60, edges=150, p=0.1, seed=7)
    recipe.advance(model, 90)
    expected.advance(50)
    expected.change(p=0.35)
    expected.advance(40)
    assert links_of(model.network) == links_of(expected.network)


@pytest.mark.parametrize("model", MODELS)
def test_every_preset_opens(model, shelf):
    for _, query in view_class(model).presets:
        if "polblogs" not in query:
            assert read_address(f"model={model}&{query}", shelf, "ann").recipe.model == model


def test_what_other_sites_add_to_a_link_is_ignored(shelf):
    assert read_address(f"?{RUN}&utm_source=mail&fbclid=1", shelf, "ann").query() == RUN


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("nodez=5", "nodez: There is no such setting"),
        ("nodes=5&edges=11", "edges"),
        ("p=2", "at most 1"),
        ("speed=nan", "steps a second"),
        ("step=-1", "at least 0"),
        ("changes=5:nodes:9", "cannot change in mid-run"),
        ("changes=5", "500:p:0.4"),
        ("vs=nodes:9", "same network"),
        ("model=os.path", "Choose one of"),
        ("network=../../etc/passwd", "no such network"),
        ("network=http://127.0.0.1/", "no such network"),
        (f"network=upload-{'0' * 20}", "not yours"),
        (f"network=shared-{'0' * 32}", "deleted"),
        (f"model=splitting&from={quote('nodes=600&step=1000000000')}", "too long"),
        ("p=" + "0" * 50_000, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_address_is_refused_with_its_reason(query, reason, shelf):
    with pytest.raises(ns.InputError, match=reason):
        read_address(query, shelf, "ann")


NAMES = "model nodes edges p spare cut seed every changes vs from network step speed colour".split()  # noqa: SIM905
PIECES = [
    "seceder",
    "traits",
    "splitting",
    "karate",
    "p",
    "nodes=9",
    "5",
    "0.5",
    "-1",
    "1e999",
    ":",
    ",",
    "&",
]
VALUES = st.lists(st.sampled_from(PIECES), max_size=5).map("".join) | st.text(max_size=6)
JUNK = st.recursive(
    VALUES | st.none() | st.floats() | st.integers(), lambda inner: st.dictionaries(VALUES, inner)
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    values=st.dictionaries(st.sampled_from(NAMES), VALUES, max_size=3),
    edit=st.dictionaries(st.sampled_from([*NAMES, "split", "restart"]), JUNK, max_size=2),
)
def test_anything_is_refused_or_gives_an_address_that_reads_back(values, edit, shelf):
    for make in (
        lambda: read_address(urlencode(values), shelf, "ann"),
        lambda: edited(read_address(f"{RUN}&step=9", shelf, "ann"), edit, shelf, "ann"),
    ):
        try:
            query = make().query()
        except ns.InputError:
            continue
        assert read_address(query, shelf, "ann").query() == query


def test_a_live_change_forks_and_any_other_restarts(shelf):
    address = read_address(f"{RUN}&changes=10:p:0.5,40:p:0.9&step=20", shelf, "ann")
    forked = edited(address, {"candidates": "1"}, shelf, "ann")
    assert (forked.step, forked.recipe.changes) == (20, (Change(10, "p", 0.5), Change(20, "candidates", 1)))
    restarted = edited(address, {"nodes": "70"}, shelf, "ann")
    assert restarted.query() == RUN.replace("nodes=60", "nodes=70").replace("p=0.1", "p=0.5")


def test_splitting_takes_over_the_network_on_screen(shelf):
    address = read_address(f"{RUN}&changes=10:p:0.5&step=200", shelf, "ann")
    model = address.recipe.begin()
    address.recipe.advance(model, 200)
    handed = edited(address, {"split": True}, shelf, "ann")
    assert handed.recipe.model == "splitting"
    assert links_of(handed.recipe.network) == links_of(model.network)


def test_an_upload_reaches_others_only_by_a_shared_link(shelf):
    network = ns.Network.from_networkx(nx.path_graph(["007", "NA", "林小舟", "=1+1"]))
    address = address_of(ns.Recipe.parse("splitting", network=network, seed=1), shelf, "ann")
    with pytest.raises(ns.InputError, match="not yours"):
        read_address(address.query(), shelf, "bob")

    link = address.shared(shelf, "ann").query()
    copy = read_address(link, shelf, "bob")
    assert list(copy.recipe.network.names) == ["007", "NA", "林小舟", "=1+1"]

    shelf.delete("ann", address.start)
    assert read_address(copy.query(), shelf, "bob").recipe.network.edges == 3
    shelf.keep("ann", network)
    with pytest.raises(ns.InputError, match="deleted"):
        read_address(link, shelf, "eve")
