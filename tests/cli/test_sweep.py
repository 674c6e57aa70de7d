"""Real commands, killed for real."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import psutil
import pytest

from netsec_core.cli.main import run_command_line
from netsec_core.experiments.results import Results
from netsec_core.experiments.sweep_folder import RESULTS_FILE, read_sweep

NETSEC = [sys.executable, "-c", "from netsec_core.cli.main import run_command_line; run_command_line()"]
SWEEP = ["sweep", "seceder", "--nodes", "60,200", "--mean-degree", "6", "--p", "0:1:0.5", "--seed", "1"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def netsec(*arguments):
    with pytest.raises(SystemExit) as ended:
        run_command_line(arguments=list(map(str, arguments)))
    return ended.value.code


def until(condition):
    deadline = time.monotonic() + 240
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def done_in(folder):
    if not (sweep := read_sweep(folder)):
        return 0
    with Results(sweep, folder / RESULTS_FILE) as results:
        return results.done


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def tables(folder):
    return [(folder / name).read_bytes() for name in ("replicates.csv", "summary.csv")]


def on_one_worker(folder, replicates):
    assert netsec(*SWEEP, "--replicates", replicates, "--workers", 1, "--out", folder) == 0
    return tables(folder)


@pytest.fixture(autouse=True)
def own_priority(monkeypatch):
    """A priority cannot be raised again, and the other tests share this process."""
    for command in "sweep", "fit":
        monkeypatch.setattr(f"netsec_core.cli.{command}.give_way", lambda: None)


@pytest.fixture
def start(tmp_path):
    """Starts a process, which does not outlive the test."""
    with ExitStack() as started:

        def start(*command, **streams):
            process = started.enter_context(
                subprocess.Popen(list(map(str, command)), cwd=tmp_path, **streams)
            )
            started.callback(process.kill)
            return process

        yield start


def test_a_killed_sweep_leaves_no_workers_and_resumes_to_the_same_bytes(tmp_path, start, capsys):
    out = tmp_path / "killed"
    command = start(*NETSEC, *SWEEP, "--replicates", 100_000, "--workers", 2, "--out", out)

    def worker_has_worked():
        return any(sum(child.cpu_times()[:2]) > 2 for child in psutil.Process(command.pid).children())

    until(worker_has_worked)
    workers = psutil.Process(command.pid).children(recursive=True)
    command.kill()
    until(lambda: not any(map(alive, workers)))
    done = done_in(out)
    replicates = done // 6 + 10
    assert netsec(*SWEEP, "--replicates", replicates, "--out", out) == 0
    assert f"{done:,} are already done" in capsys.readouterr().out
    assert tables(out) == on_one_worker(tmp_path / "whole", replicates)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_gives_one_line_and_the_tables_so_far(tmp_path, start):
    out = tmp_path / "stopped"
    command = start(*NETSEC, *SWEEP, "--replicates", 9999, "--out", out, stderr=subprocess.PIPE)
    until(lambda: done_in(out))
    command.send_signal(signal.SIGINT)
    _bar, line = command.communicate(timeout=120)[1].decode().splitlines()
    assert command.returncode == 130
    assert line.startswith(f"Stopped with {done_in(out):,} of 59,994 runs kept.")
    assert tables(out)[0].count(b"\n") == done_in(out) + 1


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(tmp_path, start):
    distributed = pytest.importorskip("distributed")
    dask, contact, out = [sys.executable, "-m", "dask"], tmp_path / "scheduler.json", tmp_path / "cluster"
    start(*dask, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", contact)
    address = json.loads(until(lambda: contact.exists() and contact.read_bytes()))["address"]
    workers = [start(*dask, "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny") for _ in range(2)]
    with distributed.Client(address, set_as_default=False) as watcher:
        watcher.wait_for_workers(2, timeout=240)
        # Frozen, it is sure to die with jobs in hand, however soon the other worker does the rest.
        psutil.Process(workers[0].pid).suspend()
        command = start(*NETSEC, *SWEEP, "--replicates", 60, "--scheduler", address, "--out", out)
        until(lambda: done_in(out))
        assert done_in(out) < 360
        workers[0].kill()
        assert command.wait(240) == 0
        assert len(watcher.nthreads()) == 1
    assert tables(out) == on_one_worker(tmp_path / "here", 60)


def test_a_mistake_names_its_option_and_makes_no_folder(tmp_path, capsys):
    assert netsec("sweep", "seceder", "--nodes", 5, "--mean-degree", "2,9", "--out", tmp_path / "out") == 2
    assert capsys.readouterr().err == "Error: --mean-degree: With 5 nodes it is at most 4.\n"
    assert not (tmp_path / "out").exists()


def test_a_split_of_a_file_says_what_its_ages_are(tmp_path, capsys):
    assert netsec("sweep", "splitting", "--network", "karate", "--replicates", 2, "--out", tmp_path) == 0
    assert "only its place in the list" in capsys.readouterr().err


def test_fit_prints_json_and_never_overwrites_unasked(tmp_path, capsys):
    command = "fit", "karate", "--replicates", 8, "--seed", 1, "--json", "--out", tmp_path
    assert netsec(*command) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == json.loads((tmp_path / "fit.json").read_bytes())
    assert printed["interval"][0] <= printed["p"] <= printed["interval"][1]
    assert netsec(*command) == 1
