"""The one way in which a command takes a network: a file or a data set's name, and how to read it.

    @takes_network(argument=True)       # netsec measure FILE [--header 2 ...]
    def measure(network: Reading, json: bool = False) -> None: ...

    @takes_network()                    # netsec run seceder [--network FILE] [--header 2 ...]
    def run(model: str, parameters: dict[str, str], *, network: Reading | None, out: Path) -> None: ...

Put the decorator innermost: below `@app.command()`, or before `add_model_commands`. It replaces
the parameter called `network` by the argument or option, and adds the reading options. The command
is handed the `Reading` (`.network` and `.report`), or None if the option was not given. By then
the report has been printed on standard error.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError, ParameterError
from ..files.data_folder import data_folder
from ..files.datasets import DATASETS, read_dataset
from ..files.reading import File, Reading, read_file
from ..files.reading_options import ReadingOptions

__all__ = ["Reading", "open_network", "takes_network"]

_PANEL = "Reading the network"
_HELP = f"A network file, or one of: {', '.join(DATASETS)}."
_METAVARS = {"header": "LINE", "node_table": "FILE", "directed": "yes|no"} | dict.fromkeys(
    ("source", "target", "weight", "time"), "COLUMN"
)

Command = Callable[..., None]


def takes_network(*, argument: bool = False) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(*leading: Any, network: str | None, node_table: Path | None, **options: Any) -> None:
            given = {name: options.pop(name) for name in ReadingOptions.model_fields}
            given = {name: value for name, value in given.items() if value is not None}
            if network is None and (needless := [*given, *(["node_table"] if node_table else [])]):
                raise ParameterError({needless[0]: "This option goes with --network."})
            reading = None if network is None else open_network(network, node_table, **given)
            command(*leading, network=reading, **options)

        own = inspect.signature(command, eval_str=True).parameters.values()
        parameters = [_network(each, argument) if each.name == "network" else each for each in own]
        parameters += _reading_options()
        call.__signature__ = inspect.Signature(parameters, __validate_parameters__=False)  # type: ignore[attr-defined]
        call.__annotations__ = {each.name: each.annotation for each in parameters}
        return call

    return decorate


def open_network(given: str, node_table: Path | None = None, **options: Any) -> Reading:
    """Read a file, or else a data set of that name, and print the report on standard error."""
    checked = ReadingOptions.checked(**options)
    if given in DATASETS and not Path(given).is_file():
        reading = read_dataset(given, data_folder(), checked, File.at(node_table) if node_table else None)
    elif Path(given).exists():
        reading = read_file(Path(given), checked, node_table)
    else:
        raise InputError(f"{given} is neither a file nor one of: {', '.join(DATASETS)}.")
    typer.echo(reading.report, err=True)
    return reading


def _network(parameter: inspect.Parameter, argument: bool) -> inspect.Parameter:
    if argument:
        return parameter.replace(annotation=Annotated[str, typer.Argument(metavar="FILE", help=_HELP)])
    option = typer.Option("--network", metavar="FILE", help=_HELP, rich_help_panel=_PANEL)
    return parameter.replace(annotation=Annotated[str | None, option], default=None)


def _reading_options() -> list[inspect.Parameter]:
    def option(name: str, kind: type, explanation: str | None) -> inspect.Parameter:
        metavar = None if kind is bool else _METAVARS.get(name, "WORD")
        about = typer.Option(
            f"--{name.replace('_', '-')}", help=explanation, metavar=metavar, rich_help_panel=_PANEL
        )
        return inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, about]
        )

    # Values are passed on as text, for `ReadingOptions` to validate.
    return [option("node_table", Path, "A table that adds attributes to the nodes.")] + [
        option(name, bool if field.annotation is bool else str, field.description)
        for name, field in ReadingOptions.model_fields.items()
    ]
