"""`run.json`: a recipe with its starting network, which replays anywhere."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .. import __version__
from ..errors import InputError, ParameterError
from ..models.parameters import Seed, Step, explain
from .embedding import EmbeddedNetwork
from .recipe import MAX_CHANGES, Change, Origin, Recipe

__all__ = ["FORMAT", "MAX_CHANGES", "recipe_from_json", "recipe_to_json"]

FORMAT = 1


class _Format(BaseModel):
    format: int


class _StoredChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    step: Step
    name: str
    value: Any


class _StoredRecipe(_Format):
    model_config = ConfigDict(extra="forbid")

    version: str = ""
    model: str
    parameters: dict[str, Any]
    seed: Seed
    steps: Step | None = None
    every: Step | None = None
    changes: list[_StoredChange] = Field([], max_length=MAX_CHANGES, fail_fast=True)
    origin: _StoredRecipe | None = None  # starts from this run's network after its `steps`
    network: EmbeddedNetwork | None = None


def recipe_to_json(recipe: Recipe) -> str:
    stored = _stored(recipe)
    # Indenting would give each of a network's numbers a line of its own.
    return stored.model_dump_json(indent=2 if recipe.start is None else None) + "\n"


def _stored(recipe: Recipe) -> _StoredRecipe:
    start = recipe.start
    return _StoredRecipe.model_construct(
        format=FORMAT,
        version=__version__,
        model=recipe.model,
        parameters=dict(recipe.parameters),
        seed=recipe.seed,
        steps=recipe.steps,
        every=recipe.every,
        changes=[_StoredChange(**change._asdict()) for change in recipe.changes],
        origin=_stored(start.recipe.until(start.step)) if isinstance(start, Origin) else None,
        network=None if start is None or isinstance(start, Origin) else EmbeddedNetwork.of(start),
    )


def recipe_from_json(text: str | bytes) -> Recipe:
    try:
        found = _Format.model_validate_json(text).format
        if found != FORMAT:
            raise InputError(
                f"This recipe has format {found}, and netsec {__version__} reads format {FORMAT}."
            )
        return _recipe(_StoredRecipe.model_validate_json(text))
    except ValidationError as error:
        place, problem = next(iter(explain(error).items()))
        raise InputError(f"This is not a valid run.json. {place}{': ' if place else ''}{problem}") from None


def _recipe(stored: _StoredRecipe) -> Recipe:
    if stored.origin and (stored.network or stored.origin.steps is None):
        raise ParameterError({"origin": "It needs its own steps, and takes the place of network."})
    origin = stored.origin and Origin(_recipe(stored.origin), stored.origin.steps or 0)
    recipe = Recipe.parse(
        stored.model,
        stored.parameters,
        seed=stored.seed,
        network=stored.network.network() if stored.network else origin,
        every=stored.every,
        steps=stored.steps,
    )
    return recipe.with_changes(Change(change.step, change.name, change.value) for change in stored.changes)
