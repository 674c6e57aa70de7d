"""`netsec fetch`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ..errors import InputError
from ..files.data_folder import data_folder
from ..files.datasets import DATASETS, fetch_dataset, keep_copy

app = typer.Typer(add_completion=False)

_NAMES = ", ".join(name for name, dataset in DATASETS.items() if dataset.download)


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="NAME", help=f"One of: {_NAMES}.")],
    file: Annotated[
        Path | None, typer.Option(help="Your own copy, zipped or not, in place of the download.")
    ] = None,
    data_dir: Annotated[Path | None, typer.Option(help="The data folder, if not the usual one.")] = None,
) -> None:
    """Download a public network once, check it against its checksum, and print where it is kept."""
    folder = data_folder(data_dir)
    if file and not keep_copy(name, file.read_bytes(), folder):
        raise InputError(
            f"{file} does not have the checksum of '{name}'. Give its path in place of that name."
        )
    with Console(stderr=True).status("Downloading"):
        path = fetch_dataset(name, folder)
    dataset = DATASETS[name]
    typer.echo(
        f"{dataset.title}: ready{'' if path else ', with no download'}. Data: {dataset.credit}.", err=True
    )
    if path:
        typer.echo(path)
