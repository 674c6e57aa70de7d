"""`netsec run`."""

from typing import Annotated

import typer

from ..runs.recipe import Recipe
from .model_options import add_model_commands, number_option
from .network_options import Reading, takes_network
from .run_folder import Membership, OutFolder, Overwrite, run_into_folder

__all__ = ["app"]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Run a model, and write its tables and recipe to a folder.",
)


@takes_network()
def run(
    model: str,
    parameters: dict[str, str],
    *,
    out: OutFolder,
    network: Reading | None,
    seed: Annotated[
        str | None, number_option("The same seed gives the same run.", "drawn and printed")
    ] = None,
    steps: Annotated[str | None, number_option("How many steps to take.", "the model's own")] = None,
    every: Annotated[
        str | None, number_option("Steps between samples of the measures.", "the model's own")
    ] = None,
    membership: Membership = None,
    overwrite: Overwrite = False,
) -> None:
    start = None if network is None else network.network
    recipe = Recipe.parse(model, parameters, seed=seed, network=start, every=every, steps=steps)
    if seed is None:
        typer.echo(f"Drew seed {recipe.seed}")
    run_into_folder(recipe, out, membership=membership, overwrite=overwrite)


add_model_commands(app, run)
