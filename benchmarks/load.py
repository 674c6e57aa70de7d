"""A classroom on the real server: viewers who start in the same second, while one sweep runs.

`python -m benchmarks.load 40 60 80` tries those numbers of viewers. Each pulls when the player would.
"""

import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import psutil

import netsec_core as ns
from tests.serving import Server
from tests.viewing import Screen, Viewer, links_of

from ._browser import browser_page
from ._frame import Row, require

SPEED, SECONDS = 20, 120
BUFFER_SECONDS = 0.7  # as in assets/player/player.js
RUN = f"nodes=100&edges=300&p=0.1&speed={SPEED}"
QUIET_WHEN_KILLED = {"PYTHONWARNINGS": "ignore:resource_tracker"}


@dataclass
class Watched:
    screen: Screen
    stalled: float  # seconds without a frame to show, once playing
    waited: float  # seconds from the order to the first motion


def watch(viewer: Viewer, seed: int, start: threading.Barrier) -> Watched:
    screen, stalled = Screen(), 0.0
    start.wait()
    ordered = time.perf_counter()
    viewer.order(f"{RUN}&seed={seed}")
    screen.apply(viewer.pull()["frames"][0])
    began = None
    while screen.steps[-1] < SPEED * SECONDS:
        frames = viewer.pull()["frames"]
        began = began or time.perf_counter()
        stalled += max(0, time.perf_counter() - began - stalled - frames[0]["step"] / SPEED)
        for frame in frames:
            screen.apply(frame)
        time.sleep(max(0, began + stalled + screen.steps[-1] / SPEED - BUFFER_SECONDS - time.perf_counter()))
    return Watched(screen, stalled, began - ordered)


def start_sweep(server: Server) -> None:
    with browser_page() as page:
        page.goto(f"{server.url}experiments?model=seceder&nodes=1800&p=0:1:0.1&replicates=1500")
        page.get_by_role("button", name="Run the sweep").click()
        page.wait_for_selector("#experiments-chart .point")


def megabytes(process: psutil.Process) -> float:
    """Of a process and all that it started, counting shared pages once where the system can."""
    sizes = (member.memory_full_info() for member in (process, *process.children(recursive=True)))
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6


def classroom(count: int) -> Iterator[Row]:
    options = "--max-viewers", str(count + 1), "--public-url", "http://127.0.0.1/"
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), *options, environment=QUIET_WHEN_KILLED) as server,
    ):
        Viewer(server.url).watch(f"{RUN}&seed=0", 60)
        process = psutil.Process(server.process.pid)
        start_sweep(server)
        viewers, start, memory = [Viewer(server.url) for _ in range(count)], threading.Barrier(count), []
        with ThreadPoolExecutor(count) as room:
            watching = [room.submit(watch, viewer, seed, start) for seed, viewer in enumerate(viewers)]
            while not all(future.done() for future in watching):
                memory.append(megabytes(process))
                time.sleep(2)
        require(
            any("job_process" in child.cmdline()[-1] for child in process.children()),
            "the sweep ended too soon",
        )
        family = process.children(recursive=True)
        server.process.kill()
        psutil.wait_procs(family, timeout=10)  # the sweep still writes to the folder as it stops
    watched = [future.result() for future in watching]
    for seed, each in enumerate(watched):
        model = ns.Seceder(nodes=100, edges=300, p=0.1, seed=seed)
        model.advance(each.screen.steps[-1])
        require(each.screen.steps == list(range(model.step + 1)), "a viewer missed or repeated a frame")
        require(each.screen.links == links_of(model.network), "a viewer saw another run")
    pulls = [seconds for viewer in viewers for seconds in viewer.pull_seconds]
    yield Row(f"{count} viewers: 95% of pulls", statistics.quantiles(pulls, n=20)[-1], target=0.1)
    yield Row(f"{count} viewers: longest wait for the first motion", max(each.waited for each in watched))
    yield Row(
        f"{count} viewers: stalled for over 0.1 s in all",
        sum(each.stalled > 0.1 for each in watched),
        "",
        target=0,
    )
    yield Row(f"{count} viewers: server and sweep, peak memory", max(memory), "MB", target=600)


def rows() -> Iterator[Row]:
    return classroom(40)


if __name__ == "__main__":
    from .__main__ import line

    for argument in sys.argv[1:]:
        print(*map(line, classroom(int(argument))), sep="\n", flush=True)
