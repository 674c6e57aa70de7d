"""`netsec fetch`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ..files.data_folder import data_folder
from ..files.datasets import DATASETS, fetch_dataset

app = typer.Typer(add_completion=False)

_NAMES = ", ".join(name for name, dataset in DATASETS.items() if dataset.download)


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="NAME", help=f"One of: {_NAMES}.")],
    data_dir: Annotated[Path | None, typer.Option(help="The data folder, if not the usual one.")] = None,
) -> None:
    """Download a public network once, check it against its checksum, and print where it is kept."""
    with Console(stderr=True).status("Downloading"):
        path = fetch_dataset(name, data_folder(data_dir))
    dataset = DATASETS[name]
    typer.echo(
        f"{dataset.title}: ready{'' if path else ', with no download'}. Data: {dataset.credit}.", err=True
    )
    if path:
        typer.echo(path)
