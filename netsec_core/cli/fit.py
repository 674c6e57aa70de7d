"""`netsec fit`."""

from pathlib import Path
from typing import Annotated

import typer

from ..experiments.cost import in_words
from ..experiments.fitting import Fitting
from ..experiments.pools import open_pool
from ..experiments.workers import give_way
from ..files.safe_writing import refuse_to_overwrite, whole_folder
from .network_options import Reading, takes_network
from .progress import progress_bar
from .sweep import Seed, Workers

__all__ = ["app"]

app = typer.Typer(add_completion=False)


@app.command("fit")
@takes_network(argument=True)
def fit_network(
    network: Reading,
    replicates: Annotated[
        str | None,
        typer.Option(metavar="NUMBER", help="Runs at each value tried.", show_default="50, fewer if large"),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, at full precision.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write the tables to a folder.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier result.")] = False,
) -> None:
    """Find the p and the rule for spare links at which the seceder model comes closest to a network."""
    fitting = Fitting(network.network, replicates, seed)
    if out is not None and not overwrite:
        refuse_to_overwrite(out)
    give_way()
    with open_pool(workers) as pool:
        wait = in_words(fitting.seconds(pool.size))
        typer.echo(f"{fitting.runs:,} runs, seed {fitting.seed}. That takes {wait}.", err=True)
        with progress_bar("Runs") as progress:
            found = fitting.run(pool, progress)
    typer.echo(found.to_json() if as_json else found)
    if out is not None:
        with whole_folder(out) as draft:
            for name, content in found.files().items():
                (draft / name).write_bytes(content)
        typer.echo(f"Wrote {', '.join(found.files())} to {out}", err=True)
