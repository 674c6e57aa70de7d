"""`netsec replay`."""

from typing import Annotated

import typer

from ..files.saved_runs import read_saved_run
from ..models.parameters import Step, checked
from .model_options import number_option
from .run_folder import Membership, OutFolder, Overwrite, SavedRun, run_into_folder

__all__ = ["app"]

app = typer.Typer(add_completion=False)


@app.command()
def replay(
    saved: SavedRun,
    out: OutFolder,
    steps: Annotated[str | None, number_option("Stop at this step, earlier or later.", "as saved")] = None,
    membership: Membership = None,
    overwrite: Overwrite = False,
) -> None:
    """Run a saved recipe again, and write the same tables."""
    recipe = read_saved_run(saved)
    if steps is not None:
        recipe = recipe.until(checked(Step, "steps", steps))
    run_into_folder(recipe, out, membership=membership, overwrite=overwrite)
