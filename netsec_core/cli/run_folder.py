"""What `run` and `replay` share: the options for their folder, and writing it."""

from pathlib import Path
from typing import Annotated

import typer

from ..exports.folder import write_run_folder
from ..exports.tables import MAX_MEMBERSHIP_ROWS
from ..files.safe_writing import refuse_to_overwrite
from ..runs.recipe import Recipe
from ..runs.run import Run
from .progress import progress_bar

__all__ = ["Membership", "OutFolder", "Overwrite", "SavedRun", "run_into_folder"]

SavedRun = Annotated[
    Path, typer.Argument(metavar="RUN", help="A run.json, the folder that holds it, or an exported zip.")
]
OutFolder = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace an earlier result.")]
Membership = Annotated[
    bool | None,
    typer.Option(
        help="Write every node's group at every sample.",
        show_default=f"up to {MAX_MEMBERSHIP_ROWS // 10**6} million rows",
    ),
]


def run_into_folder(recipe: Recipe, out: Path, *, membership: bool | None, overwrite: bool) -> None:
    if not overwrite:
        refuse_to_overwrite(out)  # before a large model is built
    with progress_bar("Steps") as progress:
        run = Run(recipe)
        written = write_run_folder(run, out, membership=membership, overwrite=overwrite, progress=progress)
    if caveat := getattr(run.model, "caveat", None):
        typer.echo(f"Note: {caveat}", err=True)
    if run.model.last_step == 0:
        typer.echo("Note: Nothing can split, as no node lies three links from its leader.", err=True)
    for note in written.notes:
        typer.echo(f"Note: {note}", err=True)
    width = max(map(len, written.last_sample))
    for name, value in written.last_sample.items():
        if value is not None:
            typer.echo(f"{name:<{width}}  {round(value, 6)}")
    typer.echo(f"Wrote {', '.join(written.files)} to {out}")
