"""`netsec reproduce`"""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..errors import ParameterError
from ..experiments.papers.catalogue import PAPERS, chosen_figures
from ..experiments.papers.parts import tally
from ..experiments.papers.series import SEED
from ..experiments.papers.tables import NOT_RUN, claims_table
from ..experiments.reproduction import Reproduction, reproduce
from ..exports.charts import require_kaleido
from ..files.safe_writing import refuse_to_overwrite, whole_folder
from .progress import progress_bar
from .run_folder import Overwrite

__all__ = ["app"]

app = typer.Typer(add_completion=False)

_COLOURS = {"agrees": "green", "partly": "yellow", "differs": "red"}


@app.command("reproduce")
def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CLAIM]...", help="Claims, figures or papers.", show_default="all"),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder to write to.")] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Use the papers' own sizes, which takes minutes.")
    ] = False,
    blogs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The political blogs.", show_default="the fetched copy"),
    ] = None,
    svg: Annotated[bool, typer.Option("--svg", help="Write each chart as SVG too.")] = False,
    pdf: Annotated[bool, typer.Option("--pdf", help="Write each chart as PDF too.")] = False,
    seed: Annotated[int, typer.Option(metavar="NUMBER", help="Of all the ensembles.")] = SEED,
    workers: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Runs at a time.", show_default="one a core")
    ] = None,
    overwrite: Overwrite = False,
    only_list: Annotated[bool, typer.Option("--list", help="Name the claims and figures, and stop.")] = False,
) -> None:
    """Compute the papers' figures afresh, and check their claims.

    Writes claims.csv, the numbers behind every chart, and report.html, which opens offline.
    """
    if only_list:
        _list_claims()
        return
    chosen_figures(names or ())  # a mistyped name is the first thing to hear of
    if out is None:
        raise ParameterError({"out": "Name the folder to write to."})
    if not overwrite:
        refuse_to_overwrite(out)
    images = ["svg"] * svg + ["pdf"] * pdf
    if images:
        require_kaleido()
    # The folder is begun first, so that a place that cannot be written to costs no waiting.
    with whole_folder(out) as draft:
        with progress_bar("Ensembles, per cent") as progress:
            result = reproduce(
                *names or (), full=full, seed=seed, blogs=blogs, workers=workers, progress=progress
            )
        result.write_draft(draft)
    _show(result)
    typer.echo(f"Open {out / 'report.html'} for the charts and each verdict's rule.")
    if images:
        # Last, so that nothing computed is lost if Chrome fails.
        with Console(stderr=True).status("Drawing the charts"):
            result.save_charts(out, *images, overwrite=True)


def _list_claims() -> None:
    for paper in PAPERS:
        typer.echo(f"{paper.name:<27}{paper.citation}")
        for figure in paper.figures:
            typer.echo(f"  {figure.name:<25}{figure.label}: {figure.title}")
            for claim in figure.claims:
                typer.echo(f"    {claim.name:<23}{claim.statement}")


def _show(result: Reproduction) -> None:
    claims, table = claims_table(result.figures), Table("Claim", "Paper", "Measured", "Verdict", box=None)
    table.columns[0].no_wrap = table.columns[3].no_wrap = True
    for *cells, verdict in zip(
        *(claims[name] for name in ("claim", "paper", "measured", "verdict")), strict=True
    ):
        table.add_row(*map(Text, cells), Text(verdict, _COLOURS.get(verdict, "")))
    Console().print(table)
    typer.echo(
        ", ".join(f"{verdict or NOT_RUN}: {count}" for verdict, count in tally(result.figures).items())
    )
