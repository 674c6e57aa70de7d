"""Figures that are kept in the data folder once computed. They can be deleted at any time."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ... import __version__
from ...errors import InputError
from ...files.datasets import fetch_dataset, load_dataset
from ...files.safe_writing import write_whole
from ..pools import open_pool
from .catalogue import FIGURES
from .lab import Lab
from .parts import FigureResult
from .series import QUICK, SEED

__all__ = ["compute_and_keep", "keep", "kept_figures"]

_FORMAT = 1
_RESULT = TypeAdapter(FigureResult)


def _path(folder: Path, name: str) -> Path:
    """Another version may have other rules, and so computes its own."""
    return folder / "papers" / f"format-{_FORMAT}-version-{__version__}" / f"{name}.json"


def keep(folder: Path, result: FigureResult) -> None:
    write_whole(_path(folder, result.name), _RESULT.dump_json(result))


@lru_cache(len(FIGURES))
def _read(path: Path, modified: int) -> FigureResult:
    return _RESULT.validate_json(path.read_bytes())


def kept_figures(folder: Path) -> dict[str, FigureResult]:
    """In the order of reading. A damaged file counts as missing."""
    found = {}
    for name in FIGURES:
        path = _path(folder, name)
        try:
            found[name] = _read(path, path.stat().st_mtime_ns)
        except OSError, ValidationError:
            continue
    return found


def compute_and_keep(folder: Path, names: Sequence[str], progress: Callable[[str, int, int], None]) -> None:
    """Compute those that are missing, and any other that rests on the same runs.

    Asking for the blogs' figure downloads the blogs if need be.
    """
    blogs = None
    if any(FIGURES[name].needs_blogs for name in names):
        try:
            fetch_dataset("polblogs", folder)
        except InputError as error:
            raise InputError(
                f"{error} As this figure is shown to everybody, it needs the file in the server’s data "
                "folder, under datasets."
            ) from None
        blogs = load_dataset("polblogs", folder)
    lab = Lab(QUICK, SEED, blogs)
    with open_pool() as pool:
        for name in names:
            if name not in kept_figures(folder):
                lab.run(FIGURES[name].series, pool, partial(progress, name))
                for other in FIGURES.keys() - kept_figures(folder).keys():
                    if FIGURES[other].is_ready(lab):
                        keep(folder, FIGURES[other].result(lab))
