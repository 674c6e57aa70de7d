"""Heavy work, such as sweeps and animations, in processes of low priority that cannot slow a live view.

    job = site.jobs.start(visitor, "export", write_animation, recipe, path)
    job.state, job.progress, job.result, job.problem       # ask again from a dcc.Interval
    site.jobs.find(visitor, job.id).cancel()

The process calls `function(*arguments, progress=...)`, and whatever that passes to `progress`
(say `done, total`) appears as `job.progress`. Function, arguments and result are pickled, so put the
function in a module that imports little, and not Dash. Starting takes a second or two.
Cancelling, or the server's end, raises KeyboardInterrupt in the function, so that it can tidy up.
"""

import contextlib
import pickle
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import psutil

from netsec_core.errors import InputError

__all__ = ["Job", "Jobs"]

_AT_ONCE = 2  # of each kind, and one of them at most for any visitor
_UNFINISHED_A_VISITOR = 20
_REMEMBERED = 500
_SECONDS_TO_TIDY_UP = 5


@dataclass(eq=False)
class Job:
    visitor: str
    kind: str
    label: str = ""  # free for the caller, to tell its jobs apart
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    progress: tuple[Any, ...] = ()
    result: Any = None
    problem: str = ""  # a plain sentence, if it failed
    _cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def cancel(self) -> None:
        self._cancelled.set()


class Jobs:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = threading.Lock()

    def start(
        self, visitor: str, kind: str, function: Callable[..., Any], *arguments: Any, label: str = ""
    ) -> Job:
        job, order = Job(visitor, kind, label), pickle.dumps((function, arguments))
        with self._lock:
            if (
                sum(other.active and other.visitor == visitor for other in self._jobs)
                >= _UNFINISHED_A_VISITOR
            ):
                raise InputError("You have too much work waiting. Let some finish, or cancel it.")
            finished = [other for other in self._jobs if not other.active][:-_REMEMBERED]
            self._jobs = [*(other for other in self._jobs if other not in finished), job]
        threading.Thread(target=self._see_through, args=(job, order), daemon=True).start()
        return job

    def find(self, visitor: str, id: object) -> Job | None:
        """None for somebody else's job, and after a restart."""
        return next((job for job in self._jobs if (job.visitor, job.id) == (visitor, id)), None)

    def of_kind(self, kind: str) -> list[Job]:
        """Everybody's, oldest first."""
        return [job for job in self._jobs if job.kind == kind]

    def _take_turn(self, job: Job) -> bool:
        with self._lock:
            peers = self.of_kind(job.kind)
            busy = [other.visitor for other in peers if other.state == "running"]
            waiting = [other for other in peers if other.state == "waiting" and other.visitor not in busy]
            if job in waiting[: _AT_ONCE - len(busy)]:
                job.state = "running"
            return job.state == "running"

    def _see_through(self, job: Job, order: bytes) -> None:
        while not self._take_turn(job):
            if job._cancelled.wait(0.2):
                job.state = "cancelled"
                return
        outcome = "failed", "The worker stopped unexpectedly. Try again."
        try:
            outcome = _work(job, order) or outcome
        finally:
            if outcome[0] == "done":
                job.result, job.state = outcome[1], "done"
            elif job._cancelled.is_set():
                job.state = "cancelled"
            else:
                job.problem, job.state = outcome[1], "failed"


def _work(job: Job, order: bytes) -> tuple[str, Any] | None:
    command = [sys.executable, "-m", f"{__package__}.job_process"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stdout
        threading.Thread(target=_end_if_cancelled, args=(job, process, order), daemon=True).start()
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            while (message := pickle.load(process.stdout))[0] == "progress":
                job.progress = message[1]
            return message[0], message[1]
    return None


def _end_if_cancelled(job: Job, process: subprocess.Popen[bytes], order: bytes) -> None:
    assert process.stdin
    with contextlib.suppress(OSError, ValueError, psutil.Error):
        process.stdin.write(order)
        process.stdin.flush()
        while not job._cancelled.wait(0.5):
            if process.poll() is not None:
                return
        leader = psutil.Process(process.pid)
        family = [leader, *leader.children(recursive=True)]
        process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_TIDY_UP)
        for member in family:
            with contextlib.suppress(psutil.Error):
                member.kill()
