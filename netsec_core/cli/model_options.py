"""A subcommand for each model, whose options follow from the model's parameters."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args

import typer

from ..models.base import Model
from ..models.catalogue import MODELS

__all__ = ["add_model_commands", "number_option"]


def number_option(explanation: str, default: str) -> object:
    """An option that arrives as text, so that it is validated as it is in every other interface."""
    return typer.Option(metavar="NUMBER", help=explanation, show_default=default)


def add_model_commands(app: typer.Typer, command: Callable[..., None]) -> None:
    """Offer `command(model, parameters, *, <its own options>)` under each model's name.

    `parameters` holds only the options given, as text: the model validates them.
    """
    for model in MODELS.values():
        app.command(model.name, help=inspect.cleandoc(model.__doc__ or "").splitlines()[0])(
            _command_for(model, command)
        )


def _command_for(model: type[Model[Any]], command: Callable[..., None]) -> Callable[..., None]:
    about = model.Parameters.about()

    def call(**options: Any) -> None:
        given = {name: value for name in about if (value := options.pop(name)) is not None}
        command(model.name, given, **options)

    options = []
    for name, field in model.Parameters.model_fields.items():
        is_flag = field.annotation is bool
        option = typer.Option(
            f"--{name}",
            help=about[name].explanation,
            metavar=None if is_flag else "|".join(get_args(field.annotation)) or "NUMBER",
            show_default=not (is_flag or field.default_factory) and str(field.default),
            rich_help_panel="Model",
        )
        kind = Annotated[bool | None, option] if is_flag else Annotated[str | None, option]
        options.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind))
    options += list(inspect.signature(command, eval_str=True).parameters.values())[2:]
    call.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    call.__annotations__ = {option.name: option.annotation for option in options}
    return call
