"""Ten minutes of play: the frame rate holds, and memory levels off."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

from tests.serving import Server

from ._browser import browser_page, frames_a_second, open_run
from ._frame import Row

MINUTES = 10


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, browser_page() as page:
        open_run(page, f"{server.url}?nodes=100&speed=60&seed=1")
        inspector, rates, heaps, resident = page.context.new_cdp_session(page), [], [], []
        page.click("#play")
        for _ in range(MINUTES):
            rates.append(frames_a_second(page, 60))
            inspector.send("HeapProfiler.collectGarbage")
            heaps.append(inspector.send("Runtime.getHeapUsage")["usedSize"] / 1e6)
            resident.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    yield Row("Frames a second in minute 10", rates[-1], "", "minute 1", rates[0], 0.9, more_is_better=True)
    for name, sizes in ("Browser heap", heaps), ("Server memory", resident):
        yield Row(f"{name} after minute 10", sizes[-1], "MB", "minute 5", sizes[MINUTES // 2 - 1], 0.9)
