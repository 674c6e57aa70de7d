"""The real server, spoken to as the player does."""

import gzip
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from netsec_dashboard.components.playback.annex import ALONE_UP_TO
from serving import COMMAND, Server
from viewing import Viewer, links_of

import netsec_core as ns

RUN = "nodes=100&edges=300&speed=60"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served") / "data") as running:
        yield running


def expected_links(seed, step):
    model = ns.Seceder(nodes=100, edges=300, seed=seed)
    model.advance(step)
    return links_of(model.network)


def failure(*options):
    result = subprocess.run(
        [*COMMAND, "--no-browser", *map(str, options)], capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_viewers_who_start_together_each_get_every_step_of_their_own_run(server):
    with ThreadPoolExecutor(12) as room:
        screens = list(room.map(lambda seed: Viewer(server.url).watch(f"{RUN}&seed={seed}", 80), range(12)))
    for seed, screen in enumerate(screens):
        assert screen.steps == sorted(set(screen.steps))
        assert screen.links == expected_links(seed, screen.steps[-1])


def test_a_stream_opens_to_nobody_else(server):
    owner, other = Viewer(server.url), Viewer(server.url)
    owner.watch(f"{RUN}&seed=1", 0)
    other.stream, other.cursor = owner.stream, 1
    assert other.pull() == {"gone": True}


def test_a_worker_ends_when_the_pulls_do(server):
    viewer = Viewer(server.url)
    viewer.watch("nodes=600&seed=1&speed=max", 1)
    time.sleep(13)
    before = sum(psutil.Process(server.process.pid).cpu_times()[:2])
    time.sleep(1)
    assert sum(psutil.Process(server.process.pid).cpu_times()[:2]) - before < 0.05
    assert {"gone": True} in [viewer.pull() for _ in range(5)]


def test_a_run_goes_on_when_the_cache_is_deleted(server):
    viewer = Viewer(server.url)
    viewer.watch(f"{RUN}&seed=3&step=250", 260)
    shutil.rmtree(server.folder / "cache")
    screen = viewer.watch(f"{RUN}&seed=3&step=260", 300)
    assert screen.links == expected_links(3, screen.steps[-1])


@pytest.mark.parametrize(
    ("order", "problems"),
    [({"edit": {"p": "0,5"}}, ["p"]), ({"edit": {"nodes": 10**9}}, ["nodes"]), ({"positions": [["x"]]}, [])],
)
def test_the_server_checks_what_the_browser_says(order, problems, server):
    viewer = Viewer(server.url)
    viewer.order(f"{RUN}&seed=1", **order)
    error = viewer.pull()["error"]
    assert (error["kind"], list(error["problems"])) == ("refused", problems)


def test_it_is_safe_by_default(server):
    viewer = Viewer(server.url)
    listening = [
        link for link in psutil.Process(server.process.pid).net_connections() if link.status == "LISTEN"
    ]
    assert [link.laddr.ip for link in listening] == ["127.0.0.1"]
    assert viewer.request("", Host="rebound.example")[0].status == 400
    assert viewer.request("", Host=f"localhost:{server.port}")[0].status == 200
    assert viewer.request("_dash-update-component", {}, **{"Sec-Fetch-Site": "cross-site"})[0].status == 403
    assert "HttpOnly" in viewer.request("")[0].headers["Set-Cookie"]
    assert b'"ui":false' in viewer.request("")[1]
    assert viewer.request("health")[0].status == 200
    assert os.name == "nt" or server.folder.stat().st_mode & 0o077 == 0


def test_newcomers_are_told_when_it_is_full_and_viewers_keep_their_place(tmp_path):
    with Server(tmp_path, "--max-viewers", "1") as server:
        viewer, newcomer = Viewer(server.url), Viewer(server.url)
        viewer.watch(f"{RUN}&seed=1", 1)
        newcomer.order(f"{RUN}&seed=1")
        assert newcomer.pull()["error"]["kind"] == "full"
        assert viewer.watch(f"{RUN}&seed=1&step=50", 50).steps == [50]


def test_a_room_gets_the_libraries_compressed(tmp_path):
    with Server(tmp_path, "--public-url", "http://localhost/") as server:
        viewer = Viewer(server.url)
        plain = viewer.request("_plotly/any.js")[1]
        packed = viewer.request("_plotly/any.js", **{"Accept-Encoding": "gzip"})[1]
    assert gzip.decompress(packed) == plain
    assert len(packed) < len(plain) / 3


def test_a_cache_that_cannot_be_written_is_one_clear_line(tmp_path):
    with Server(tmp_path) as server:
        viewer = Viewer(server.url)
        viewer.watch(f"{RUN}&seed=1", 1)
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").touch()
    assert "cache" in failure("--data-dir", tmp_path, "--port", 0)


def test_a_taken_port_and_an_unusable_folder_are_one_clear_line(server, tmp_path):
    assert f"Port {server.port} is taken" in failure("--data-dir", tmp_path, "--port", server.port)
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in failure("--data-dir", tmp_path / "file" / "data", "--port", 0)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_it_with_one_line_while_somebody_watches(tmp_path, capfd):
    with Server(tmp_path) as server:
        Viewer(server.url).watch("nodes=600&seed=1&speed=max", 1)
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=30)[0] == "Stopped.\n"
        assert server.process.returncode == 0
    assert capfd.readouterr().err == ""


def annex_of(server):
    children = psutil.Process(server.process.pid).children()
    return next(child for child in children if "LokyProcess" in " ".join(child.cmdline()))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_a_crowd_outlives_the_second_process_which_ends_with_the_server(tmp_path):
    with Server(tmp_path) as server:
        crowd = [Viewer(server.url) for _ in range(ALONE_UP_TO + 1)]
        for viewer in crowd:
            viewer.watch("nodes=20&seed=1&speed=1", 0)
        annex_of(server).kill()
        assert {"gone": True} in [crowd[-1].pull() for _ in range(5)]
        for viewer in crowd:
            screen = viewer.watch(f"{RUN}&seed=2", 20)
            assert screen.links == expected_links(2, screen.steps[-1])
        annex = annex_of(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.communicate(timeout=30)[0] == "Stopped.\n"
        annex.wait(10)
