"""The recipe of whatever a user may hand to `export`."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..files.saved_runs import read_saved_run
from ..graph.network import NetworkLike
from ..models.base import Model
from ..runs.recipe import Recipe
from ..runs.run import Run

__all__ = ["Source", "recipe_of"]

type Source = Recipe | Run | Model[Any] | NetworkLike | str | os.PathLike[str]


def recipe_of(source: Source) -> Recipe:
    """A model, or a run that has moved, counts as far as its present step."""
    if isinstance(source, Recipe):
        return source
    if isinstance(source, Run):
        return source.recipe.until(source.step) if source.step else source.recipe
    if isinstance(source, Model):
        return _recipe_behind(source)
    if isinstance(source, str | os.PathLike):
        return read_saved_run(Path(source))
    # A bare network is shown in its communities, as the seceder's step 0 is.
    return Recipe.parse("seceder", {"candidates": 1}, seed=0, network=source, steps=0)


def _recipe_behind(model: Model[Any]) -> Recipe:
    values = model.parameters.values(model.given)
    recipe = Recipe.parse(model.name, values, seed=model.seed, network=model.given, steps=model.step)
    # A model does not remember changes of its parameters, so only a replay can tell that it had none.
    again = recipe.begin()
    recipe.advance(again, model.step)
    state = model.state()
    if not all(np.array_equal(state[name], value) for name, value in again.state().items() if value.ndim):
        raise InputError(
            "This model was changed in mid-run, and does not remember when. "
            "Export `model.network`, or a Recipe that has the changes (`recipe.changed`)."
        )
    return recipe
