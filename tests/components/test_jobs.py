import os
import pickle
import signal
import sys
import time
from pathlib import Path
from subprocess import PIPE, Popen

import chores
import psutil
import pytest
from netsec_dashboard.components.jobs import Jobs

JOB_PROCESS = [sys.executable, "-m", "netsec_dashboard.components.job_process"]


@pytest.fixture
def jobs(monkeypatch):
    """Of a server that was started in the background, and so ignores Ctrl-C."""
    monkeypatch.setenv("PYTHONPATH", str(Path(chores.__file__).parent))
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield Jobs()
    signal.signal(signal.SIGINT, handler)


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It did not happen")


def test_work_runs_at_low_priority_and_is_its_owners_alone(jobs):
    job = jobs.start("ann", "export", chores.priority)
    wait_for(lambda: not job.active)
    assert (job.state, job.progress) == ("done", (1, 2))
    assert job.result == getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
    assert jobs.find("ann", job.id) is job
    assert jobs.find("bob", job.id) is None


@pytest.mark.usefixtures("jobs")
def test_finished_work_leaves_without_a_traceback():
    with Popen(JOB_PROCESS, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdin.write(pickle.dumps((chores.leave_slowly, ())))
        process.stdin.flush()
        assert process.stderr.readline().strip() == b"leaving"
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.usefixtures("jobs")
def test_work_whose_server_has_died_leaves_quietly(tmp_path):
    with Popen(JOB_PROCESS, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        process.stdin.write(pickle.dumps((chores.write_for_ever, (tmp_path / "file",))))
        process.stdin.flush()
        assert process.stderr.read() == b""
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("chore", "message"),
    [(chores.fill_the_disk, "No space left on device"), (chores.crash, "stopped unexpectedly")],
)
def test_a_failure_is_one_plain_sentence(chore, message, jobs):
    job = jobs.start("ann", "export", chore)
    wait_for(lambda: not job.active)
    assert job.state == "failed"
    assert message in job.problem
    assert os.sep not in job.problem


def test_one_visitors_work_does_not_hold_up_anothers_and_cancels_cleanly(jobs, tmp_path):
    endless = [jobs.start("ann", "export", chores.write_for_ever, tmp_path / name) for name in "ab"]
    other = jobs.start("bob", "export", chores.priority)
    wait_for(lambda: other.state == "done" and endless[0].progress)
    assert [job.state for job in endless] == ["running", "waiting"]
    for job in reversed(endless):
        job.cancel()
        wait_for(lambda job=job: job.state == "cancelled")
    assert not list(tmp_path.iterdir())
