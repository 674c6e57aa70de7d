"""`netsec sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..experiments.cost import in_words, seconds_left
from ..experiments.design import REPLICATES
from ..experiments.pools import open_pool
from ..experiments.results import Results
from ..experiments.sweep_folder import open_folder
from ..experiments.sweeping import complete_folder, plan
from ..experiments.workers import give_way
from .model_options import add_model_commands
from .network_options import Reading, takes_network
from .progress import progress_bar

__all__ = ["Seed", "Workers", "app"]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Run a model over ranges of parameters, with replicates. "
    "Each model option takes a value, a list such as 200,600 or a range such as 0:1:0.1.",
)


def _option(metavar: str, explanation: str, default: str | bool = False) -> Any:
    return typer.Option(metavar=metavar, help=explanation, show_default=default)


Seed = Annotated[str | None, _option("NUMBER", "The same seed gives the same results.", "drawn and printed")]
Workers = Annotated[int | None, _option("NUMBER", "How many runs go at a time.", "one a core")]

_MEASURES = (
    "Costlier measures to take: distances, overlap, tracking (seceder); weibull (splitting); all; none."
)


@takes_network()
def sweep(
    model: str,
    parameters: dict[str, str],
    *,
    out: Annotated[Path, _option("DIR", "The folder to write to. The same command resumes there.")],
    network: Reading | None,
    mean_degree: Annotated[str | None, _option("NUMBERS", "For the seceder, instead of --edges.")] = None,
    steps: Annotated[str | None, _option("NUMBERS", "Such as 5000, or 3N,10N.", "the model's own")] = None,
    replicates: Annotated[str | None, _option("NUMBER", "Runs at each point.", str(REPLICATES))] = None,
    null: Annotated[str, _option("NUMBER", "Null-model samples for each run.", True)] = "0",
    measures: Annotated[str | None, _option("LIST", _MEASURES, "distances,overlap")] = None,
    keep: Annotated[str, _option("LIST", "Also write: series, distributions, networks, or all.")] = "",
    every: Annotated[str | None, _option("NUMBER", "Steps between samples.", "the model's own")] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Annotated[str | None, _option("ADDRESS", "Run on the Dask cluster of this scheduler.")] = None,
) -> None:
    extra = {
        name: value for name, value in (("mean_degree", mean_degree), ("steps", steps)) if value is not None
    }
    settings = {"replicates": replicates, "null": null, "measures": measures, "keep": keep, "every": every}
    planned = plan(model, parameters | extra, out, seed=seed, network=network and network.network, **settings)
    give_way()
    with open_pool(workers, scheduler) as pool, open_folder(planned, out) as results:
        _announce(results, pool.size)
        try:
            with progress_bar("Runs") as progress:
                written = complete_folder(results, out, pool, progress)
        except KeyboardInterrupt:
            typer.echo(
                f"Stopped with {results.done:,} of {planned.runs:,} runs kept. The same command resumes.",
                err=True,
            )
            raise typer.Exit(130) from None
    typer.echo(f"Wrote {', '.join(written)} to {out}")


def _announce(results: Results, workers: int) -> None:
    planned, done = results.sweep, results.done
    grid = f"{len(planned.points):,} points" if len(planned.points) > 1 else "1 point"
    typer.echo(f"{grid} × {planned.replicates:,} = {planned.runs:,} runs, seed {planned.seed}")
    if done:
        typer.echo(f"{done:,} are already done.")
    if done < planned.runs:
        wait = in_words(seconds_left(planned, workers or 1, results.finished()))
        hands = f"{workers} workers" if workers > 1 else "one worker"
        typer.echo(f"That takes {wait} on {hands}." if workers else "Waiting for workers to join.")
    for caveat in planned.caveats():
        typer.echo(f"Note: {caveat}", err=True)


add_model_commands(app, sweep)
