"""The folder that a run leaves behind: its tables and its recipe."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..files.safe_writing import refuse_to_overwrite, whole_folder
from ..files.saved_runs import RECIPE_FILE
from ..models.base import Sample
from ..runs.recipe_json import recipe_to_json
from ..runs.run import Run
from .playing import Progress, no_progress, play
from .tables import TableWriter, membership_is_small

__all__ = ["Written", "write_run_folder"]

_OPTIONAL_TABLES = "edges", "cuts", "fragments", "membership", "births_and_deaths"
_HUGE = "membership.csv would be huge, and is left out. To have it, replay with --membership."


class Written(NamedTuple):
    files: list[str]
    last_sample: Sample
    notes: list[str]  # on what was left out


def write_run_folder(
    run: Run,
    folder: Path,
    *,
    membership: bool | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
    on_sample: Callable[[Sample], None] | None = None,
) -> Written:
    """Play a run from its start. With `membership` unset, that table is written unless it is huge."""
    if not overwrite:
        refuse_to_overwrite(folder)
    replaces_a_run = (folder / RECIPE_FILE).exists()
    wanted = membership_is_small(run) if membership is None else membership
    with whole_folder(folder) as draft:
        with TableWriter(run.model, draft, with_membership=wanted) as tables:
            for sample in play(run, progress):
                tables.add(sample)
                if on_sample:
                    on_sample(sample)
            tables.finish()
        (draft / RECIPE_FILE).write_bytes(recipe_to_json(run.recipe).encode("utf-8"))
        files = sorted(file.name for file in draft.iterdir())
    if replaces_a_run:
        # Tables that only the earlier run had would pass for this one's.
        for stale in {f"{name}.csv" for name in _OPTIONAL_TABLES}.difference(files):
            (folder / stale).unlink(missing_ok=True)
    return Written(files, sample, [_HUGE] if membership is None and not wanted else [])
