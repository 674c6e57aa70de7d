"""Work for the tests of background jobs, whose processes must be able to import it."""

import atexit
import errno
import os
import time

import psutil

from netsec_core.files.safe_writing import whole_file


def priority(progress):
    print("What a job prints must not disturb its reports.")
    progress(1, 2)
    return psutil.Process().nice()


def fill_the_disk(progress):
    raise OSError(errno.ENOSPC, "No space left on device", os.getcwd())  # noqa: PTH109


def leave_slowly(progress):
    def linger():
        print("leaving", flush=True)
        time.sleep(0.3)

    atexit.register(linger)


def crash(progress):
    os._exit(1)


def write_for_ever(path, progress):
    with whole_file(path) as draft:
        draft.write_bytes(b"half")
        while True:
            progress(0, 1)
            time.sleep(0.05)
