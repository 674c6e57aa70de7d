"""The lessons on offer: our own six, and whatever lies in `lessons/` in the data folder just now."""

import threading
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from netsec_core.files.datasets import DATASETS, is_available

from ..shelf import Shelf
from .lesson import Lesson, LessonError
from .parsing import MAX_BYTES, read_lesson
from .rehearsal import vet

__all__ = ["BUILT_IN", "Entry", "entries", "entry_of", "own_files"]

BUILT_IN = Path(str(files("netsec_dashboard.assets"))) / "lessons"

_ENDINGS = ".md", ".markdown", ".txt"
_REMEMBERED = 500

# Forty students who arrive at once should not each have a new lesson vetted.
_lock = threading.Lock()
_sound: dict[tuple[Path, bytes, tuple[str, ...]], Lesson] = {}


class Entry(NamedTuple):
    path: Path
    lesson: Lesson | None = None
    problem: str = ""  # why there is no lesson; it names the file, but not its folder
    to_fetch: tuple[str, ...] = ()  # the data sets that it is waiting for

    @property
    def built_in(self) -> bool:
        return self.path.parent == BUILT_IN

    @property
    def name(self) -> str:
        """In the page's address. A lecturer's keeps its ending, so that no two can be the same."""
        return self.path.stem if self.built_in else self.path.name


def entries(folder: Path) -> list[Entry]:
    """`folder` is the data folder."""
    return [entry_of(path, folder) for path in (*sorted(BUILT_IN.glob("*.md")), *own_files(folder))]


def own_files(folder: Path) -> list[Path]:
    """Without the hidden files and lock files that editors and macOS leave about."""
    found = (path for path in (folder / "lessons").glob("[!.~]*") if path.suffix.lower() in _ENDINGS)
    return sorted(found, key=lambda path: path.name.casefold())


def entry_of(path: Path, folder: Path) -> Entry:
    absent = tuple(name for name in DATASETS if not is_available(name, folder))
    try:
        with path.open("rb") as stream:
            key = folder, stream.read(MAX_BYTES + 1), absent
        lesson = _sound.get(key) or _read(key, trusted=path.parent == BUILT_IN)
    except LessonError as error:
        return Entry(path, problem=f"{path.name}, {error}")
    except OSError as error:
        return Entry(path, problem=f"{path.name} cannot be read: {error.strerror}.")
    needed = {page.setting.network for page in lesson.pages}
    return Entry(path, lesson, to_fetch=tuple(name for name in absent if name in needed))


def _read(key: tuple[Path, bytes, tuple[str, ...]], trusted: bool) -> Lesson:
    """Vetting needs the compiled models, for which a first start should not wait; tests vet ours."""
    folder, content, absent = key
    with _lock:
        if key not in _sound:
            lesson = read_lesson(content)
            for page in () if trusted else lesson.pages:
                if page.setting.network not in absent:
                    vet(page.setting, Shelf(folder))
            if len(_sound) >= _REMEMBERED:
                _sound.clear()
            _sound[key] = lesson
        return _sound[key]
