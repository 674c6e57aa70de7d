"""Open the dashboard, or run the tests, with nothing installed but the Python of .python-version.

    python launch.py [serve options]
    python launch.py test [pytest arguments]

The first call installs the pinned packages into the folder .venv beside this file.
"""

from __future__ import annotations

import hashlib
import itertools
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
# orjson has no build for a later one.
VERSION = (PROJECT / ".python-version").read_text("ascii").strip()
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SETTINGS = ENVIRONMENT / "pyvenv.cfg"
SET_UP_FOR = ENVIRONMENT / "netsec-set-up-for"
LOCK = PROJECT / ".venv.lock"
INSTALLING = ENVIRONMENT / "netsec-installing"


def fingerprint() -> str:
    """Changes with the dependencies, and when the project moves, as the environment holds its path."""
    digest = hashlib.sha256(os.fsencode(PROJECT))
    for name in ".python-version", "requirements.txt", "pyproject.toml":
        digest.update((PROJECT / name).read_bytes())
    return digest.hexdigest()


def is_set_up() -> bool:
    return PYTHON.exists() and SET_UP_FOR.exists() and SET_UP_FOR.read_text("ascii") == fingerprint()


@contextmanager
def installer_lock() -> Iterator[None]:
    """A second launch waits for the first. SQLite's lock works on every system, and dies with its process."""
    import sqlite3

    LOCK.touch()
    with closing(sqlite3.connect(LOCK, timeout=1)) as database:
        for attempt in itertools.count():
            try:
                database.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(f"{LOCK}: {error}") from None
                if attempt == 0:
                    print("Waiting for another launch to finish installing.", flush=True)
        yield


def set_up() -> None:
    import venv

    print(f"Installing netsec's packages in {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    # pip cannot tell that a package was left half written, so an interrupted install starts afresh.
    # Any other environment of this Python is kept, with whatever its owner has added to it.
    if INSTALLING.exists() or not PYTHON.exists() or f"= {VERSION}." not in SETTINGS.read_text("utf-8"):
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    SET_UP_FOR.unlink(missing_ok=True)
    INSTALLING.touch()
    subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    install = ["-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt", "-e", "."]
    subprocess.run([PYTHON, *install], check=True, cwd=PROJECT)
    SET_UP_FOR.write_text(fingerprint(), "ascii")
    INSTALLING.unlink()


def hand_over(arguments: list[str], python: Path = PYTHON) -> int:
    """Become another Python, so that signals and the exit status are its own."""
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
    # Windows cannot replace a process. Its console sends Ctrl-C to the child as well.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int | str:
    if not sys.version.startswith(f"{VERSION}."):
        if python := shutil.which(f"python{VERSION}"):
            return hand_over([__file__, *arguments], Path(python))
        return f"netsec needs Python {VERSION}, and this is {sys.version.split()[0]}."
    try:
        if not is_set_up():
            with installer_lock():
                if not is_set_up():
                    set_up()
    except KeyboardInterrupt:
        return "The installation was interrupted. The same command starts it again."
    except subprocess.CalledProcessError as error:
        if "ensurepip" in error.cmd:
            return "This Python cannot set up an environment. On Debian or Ubuntu, install python3-venv."
        return "The installation failed; pip gives the cause above. The same command starts it again."
    except OSError as error:
        return f"The installation failed: {error}"
    if arguments[:1] == ["test"]:
        os.chdir(PROJECT)
        return hand_over(["-m", "pytest", *arguments[1:]])
    return hand_over(["-P", "-c", "from netsec_dashboard.components.command import main; main()", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
