"""The `netsec` command. A subcommand's module is imported only when it is called."""

import importlib
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup

from .. import __version__
from ..errors import InputError, ParameterError

__all__ = ["COMMANDS", "Command", "run_command_line"]


class Command(NamedTuple):
    module: str  # which defines `app`, a `typer.Typer(add_completion=False)`
    summary: str


COMMANDS = {
    name: Command(f"{__package__}.{name}", summary)
    for name, summary in {
        "run": "Run a model, and write its tables and recipe to a folder.",
        "replay": "Run a saved recipe again.",
        "measure": "Measure a network file.",
        "render": "Draw a run's network or charts, or animate it.",
        "sweep": "Run a model over ranges of parameters, with replicates.",
        "reproduce": "Compute the papers' figures afresh, and check their claims.",
        "fit": "Fit the seceder model to a network.",
        "fetch": "Download a public network.",
    }.items()
}


def run_command_line(
    commands: Mapping[str, Command] = COMMANDS, arguments: Sequence[str] | None = None
) -> None:
    """Run one command, and turn what the user can mend into one line and exit status 1 or 2."""

    class LazyGroup(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(commands)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            """Enough for the list in the help."""
            return TyperCommand(cmd_name, help=commands[cmd_name].summary) if cmd_name in commands else None

        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            name, _, rest = super().resolve_command(ctx, args)
            module = importlib.import_module(commands[str(name)].module)
            return name, typer.main.get_command(module.app), rest

        def invoke(self, ctx: Any) -> Any:
            try:
                return super().invoke(ctx)
            except KeyboardInterrupt:
                typer.echo("Stopped by Ctrl-C.", err=True)
                raise

    app = typer.Typer(
        cls=LazyGroup, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )

    @app.callback(invoke_without_command=True)
    def netsec(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
        """How groups form, and how they fall apart."""
        if version:
            typer.echo(f"netsec {__version__}")
            raise typer.Exit

    try:
        app(arguments, prog_name="netsec")
    except ParameterError as error:
        for name, problem in error.problems.items():
            typer.echo(f"Error: --{name.replace('_', '-')}: {problem}", err=True)
        sys.exit(2)
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        typer.echo(f"Error: {place}{error.strerror or error}", err=True)
        sys.exit(1)
