import json
import shutil

import networkx as nx
import numpy as np
import pytest
from netsec_dashboard.components.addresses import address_of, read_address
from netsec_dashboard.components.frame_cache import FrameCache
from netsec_dashboard.components.playback.reel import Reel, encode
from viewing import Screen, links_of

import netsec_core as ns

RUN = "nodes=60&edges=150&seed=7&changes=130:p:0.6"


def played(address, steps, cache=None, pane=0):
    """The screen after a key frame at the first step, and a frame at each of the others."""
    reel, screen = Reel(address, cache), Screen()
    reel.skip_towards(steps[0])
    for index, step in enumerate(steps):
        reel.advance(step)
        screen.apply(json.loads(encode(reel.frame() if index else reel.key_frame())), pane)
    return screen


def same(one, other):
    return all(getattr(one, name) == getattr(other, name) for name in ("links", "colours", "rows", "latest"))


@pytest.fixture
def address(shelf):
    return read_address(RUN, shelf, "ann")


def test_the_screen_is_the_replayed_run_at_any_speed(address):
    run = ns.Run(address.recipe.until(700))
    samples = list(run.replay())
    slow, fast = played(address, range(701)), played(address, [0, 123, 700])
    assert same(slow, fast)
    assert slow.links == links_of(run.model.network)
    assert [row["modularity"] for row in slow.rows] == [sample["modularity"] for sample in samples[::4]]


def test_checkpoints_change_nothing_and_spare_the_work(address, shelf, tmp_path):
    cache = FrameCache(tmp_path / "cache")
    played(address, [0, 700], cache)
    reel = Reel(address, cache)
    reel.skip_towards(650)
    assert reel.step == 600
    assert same(played(address, [650, 720], cache), played(address, [0, 720]))

    fork = read_address(f"{RUN},300:candidates:1", shelf, "ann")
    reel = Reel(fork, cache)
    reel.skip_towards(650)
    assert reel.step == 300
    assert same(played(fork, [650], cache), played(fork, [650]))


def scramble(folder):
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("r+b") as stream:
                stream.write(np.random.default_rng(1).bytes(path.stat().st_size))


@pytest.mark.parametrize("damage", [shutil.rmtree, scramble])
@pytest.mark.parametrize("restart", [False, True])
def test_a_damaged_cache_loses_nothing(damage, restart, address, tmp_path):
    cache = FrameCache(tmp_path / "cache")
    played(address, [0, 500], cache)
    if restart:
        cache.use(lambda opened: opened.close())
        cache = FrameCache(tmp_path / "cache")
    damage(tmp_path / "cache")
    assert same(played(address, [450, 700], cache), played(address, [700]))


def test_the_cache_keeps_to_its_limit(tmp_path):
    cache = FrameCache(tmp_path, size_limit=10**6)
    for number in range(100):
        cache.write(str(number), bytes(10**5))
    assert cache.use(lambda opened: opened.volume()) < 1.2 * 10**6
    assert cache.read("0") is None


@pytest.mark.parametrize("query", [RUN, "model=splitting&nodes=80&seed=2"])
def test_each_side_is_the_run_that_it_would_be_alone(query, shelf, tmp_path):
    name, value = ("cut", "newest") if "splitting" in query else ("candidates", 1)
    both = read_address(f"{query}&vs={name}:{value}", shelf, "ann")
    cache = FrameCache(tmp_path / "cache")
    played(read_address(query, shelf, "ann"), [0, 250], cache)
    for pane, alone in enumerate([query, f"{query}&{name}={value}"]):
        assert same(played(both, [20, 300], cache, pane), played(read_address(alone, shelf, "ann"), [300]))
        assert same(played(both, [280], cache, pane), played(read_address(alone, shelf, "ann"), [280]))


def test_the_next_event_of_a_splitting_is_its_next_split(shelf):
    reel = Reel(read_address("model=splitting&nodes=200&seed=1", shelf, "ann"))
    reel.advance(0)
    for fragments in 2, 3, 4:
        reel.advance(10**6, to_event=True)
        model = reel.views[0].model
        assert nx.number_connected_components(model.network.to_networkx()) == fragments
        assert model.last_move.sides is not None


def test_past_the_live_limit_there_are_charts_and_no_picture(shelf):
    recipe = ns.Recipe.parse("splitting", network=ns.barabasi_albert(5001, 1, seed=1), seed=1)
    reel = Reel(address_of(recipe, shelf, "ann"))
    reel.advance(10)
    frame = reel.key_frame()
    assert frame["heading"]["panes"][0]["network"] is None
    assert "5,000 nodes" in frame["heading"]["panes"][0]["note"]
    assert "added" not in frame["panes"][0]
    assert frame["panes"][0]["snapshots"]
