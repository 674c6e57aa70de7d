"""`netsec lessons`."""

from pathlib import Path
from typing import Annotated

import typer

from netsec_core.files.data_folder import data_folder

from ..shelf import Shelf
from .lesson import LessonError, LessonPage
from .library import Entry, entry_of, own_files
from .rehearsal import outcomes

__all__ = ["USUALLY", "app", "faults"]

USUALLY = 0.8
"""The share of other seeds with which a check must hold, to be more than luck."""

app = typer.Typer(add_completion=False)


@app.command()
def lessons(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="With none, all of your own lessons.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=0, help="How many other seeds to try each check with.")] = 10,
    data_dir: Annotated[Path | None, typer.Option(help="The data folder, if not the usual one.")] = None,
) -> None:
    """Check lessons for mistakes, and that what they say will happen does happen."""
    folder, sound = data_folder(data_dir), True
    if not files:
        typer.echo(f"Your own lessons go in {folder / 'lessons'}")
    for path in files or own_files(folder):
        entry = entry_of(path, folder)
        found = faults(entry, Shelf(folder), seeds)
        checks = sum(len(page.checks) for page in entry.lesson.pages) if entry.lesson else 0
        typer.echo("\n".join(found) or f"{path.name}: no mistakes; checks passed: {checks}.")
        sound &= not found
    raise typer.Exit(0 if sound else 1)


def faults(entry: Entry, shelf: Shelf, seeds: int) -> list[str]:
    if entry.lesson is None:
        return [entry.problem]
    if entry.to_fetch:
        return [
            f"{entry.path.name} cannot be checked yet. Run: netsec fetch {name}" for name in entry.to_fetch
        ]
    errors = []
    for page in entry.lesson.pages:
        try:
            errors += _failed_checks(page, shelf, seeds)
        except LessonError as error:
            errors.append(error)
    return [f"{entry.path.name}, {error}" for error in errors]


def _failed_checks(page: LessonPage, shelf: Shelf, seeds: int) -> list[LessonError]:
    own_seed = page.setting.values["seed"]
    others = [seed for seed in range(1, seeds + 2) if str(seed) != own_seed][:seeds]
    errors = []
    for own, *rest in zip(*(outcomes(page, shelf, seed) for seed in (None, *others)), strict=True):
        held = sum(outcome.held for outcome in rest)
        if not own.held:
            errors.append(LessonError(own.check.line, f"This does not happen: {own}."))
        elif held < USUALLY * seeds:
            errors.append(LessonError(own.check.line, f"Only {held} of {seeds} other seeds agree: {own}."))
    return errors
