"""`netsec render`."""

from pathlib import Path
from typing import Annotated

import typer

from ..exports.options import ExportOptions
from ..exports.saving import Export
from ..files.saved_runs import read_saved_run
from ..models.parameters import Step, checked
from .model_options import number_option
from .progress import progress_bar
from .run_folder import Membership, Overwrite, SavedRun

__all__ = ["app"]

app = typer.Typer(add_completion=False)


def _name_option(explanation: str, *flags: str) -> object:
    return typer.Option(*flags, metavar="NAME", help=explanation)


@app.command()
def render(
    saved: SavedRun,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Its ending says what to write.")],
    step: Annotated[str | None, number_option("Show the run as far as this step.", "its last")] = None,
    chart: Annotated[str | None, _name_option("Write this chart, such as modularity or river.")] = None,
    table: Annotated[str | None, _name_option("For a CSV that is not named after its table.")] = None,
    width: Annotated[str | None, number_option("In pixels.", "1600; 960 for an animation")] = None,
    height: Annotated[str | None, number_option("In pixels.", "5/8 of the width")] = None,
    colour: Annotated[
        str | None,
        _name_option("by:ATTRIBUTE, or for the seceder steady or paper.", "--colour", "--color"),
    ] = None,
    legend: Annotated[bool, typer.Option(help="Show the step, and what the colours stand for.")] = True,
    names: Annotated[bool, typer.Option(help="Name the nodes that have room.")] = True,
    seconds: Annotated[str | None, number_option("An animation's length.", "8")] = None,
    fps: Annotated[str | None, number_option("Its frames a second.", "15")] = None,
    membership: Membership = None,
    overwrite: Overwrite = False,
) -> None:
    """Write a picture, chart, animation or other file of a saved run.

    \b
    .svg .pdf .png   the network, or with --chart a chart (needs kaleido and Chrome)
    .gif .mp4        an animation (MP4 needs imageio-ffmpeg)
    .graphml .gexf   the network with coordinates, colours and groups
    .csv             a table, or with --chart the numbers behind a chart
    .zip             all but the animations, with the recipe and a README
    """
    looks = {"width": width, "height": height, "colour": colour, "legend": legend, "names": names}
    options = ExportOptions.checked(
        chart=chart, table=table, seconds=seconds, fps=fps, membership=membership, **looks
    )
    recipe = read_saved_run(saved)
    if step is not None:
        recipe = recipe.until(checked(Step, "step", step))
    with progress_bar("Rendering") as progress:
        notes = Export(recipe, options, progress=progress).write(out, overwrite)
    for note in notes:
        typer.echo(f"Note: {note}", err=True)
    typer.echo(f"Wrote {out}")
