"""`netsec takeaway`."""

from pathlib import Path
from typing import Annotated

import typer

from netsec_core.cli.progress import progress_bar
from netsec_core.cli.run_folder import Overwrite, SavedRun
from netsec_core.files.safe_writing import refuse_to_overwrite, write_whole
from netsec_core.files.saved_runs import read_saved_run

from .addresses import Address
from .takeaway import takeaway_html

__all__ = ["app"]

app = typer.Typer(add_completion=False)


@app.command()
def takeaway(
    saved: SavedRun,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The HTML file to write.")],
    overwrite: Overwrite = False,
) -> None:
    """Write a saved run as one HTML file that plays and scrubs with no server."""
    recipe = read_saved_run(saved)
    if not overwrite:
        refuse_to_overwrite(out)
    with progress_bar("Recording") as progress:
        page = takeaway_html(Address(recipe, step=recipe.steps or 0), progress=progress)
    write_whole(out, page.encode())
    typer.echo(f"Wrote {out}")
