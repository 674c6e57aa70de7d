import os
import subprocess
import sys
import threading
import time

import pytest

from netsec_core import InputError, ParameterError
from netsec_core.experiments.pools import open_pool
from netsec_core.experiments.workers import stop_if_cancelled

# No `__main__` guard, and a function that exists only in the script, as in a notebook.
SCRIPT = """
import os, time
from netsec_core.experiments.pools import open_pool

print("began")

def process_of(item):
    time.sleep(0.02)
    return os.getpid()

seen = set()
with open_pool(2) as pool:
    while len(seen) < 2:
        seen |= set(pool.map(process_of, range(60)))
"""


def test_a_plain_script_runs_once_and_uses_another_process(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, "utf-8")
    ran = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=240
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "began\n", "")


def test_a_worker_that_dies_gives_a_plain_message():
    owner = os.getpid()

    def die_elsewhere():
        return time.sleep(0.05) if os.getpid() == owner else os._exit(1)

    with open_pool(2) as pool, pytest.raises(InputError, match="worker was killed"):
        list(pool.unordered([die_elsewhere] * 4000, seconds=100))


def test_leaving_the_pool_stops_a_long_job():
    began, ended = threading.Event(), threading.Event()

    def endless():
        began.set()
        try:
            while True:
                stop_if_cancelled()
                time.sleep(0.01)
        finally:
            ended.set()

    with open_pool(1) as pool:
        next(pool.unordered([endless]))
        assert began.wait(30)
    assert ended.wait(30)


@pytest.mark.parametrize(
    "settings", [{"workers": 0}, {"workers": 1.5}, {"workers": 2, "scheduler": "127.0.0.1:1"}]
)
def test_impossible_workers_are_refused(settings):
    with pytest.raises(ParameterError, match="workers"):
        open_pool(**settings)


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "127.0.0.1", "nonsense://127.0.0.1:1"])
def test_what_is_no_address_is_refused(address):
    pytest.importorskip("distributed")
    with pytest.raises(ParameterError, match="Give its address"):
        open_pool(scheduler=address)
