"""How each model is shown: the module of the model's name defines its `VIEW`.

>>> from netsec_core import Recipe, Run
>>> view = view_of(Run(Recipe.parse("seceder", {"nodes": 50}, seed=1)))
>>> view.advance_to(100)
>>> [chart.name for chart in view.charts()]
['modularity', 'transitivity', 'assortativity', 'overlap', 'river', 'degrees']
"""

import importlib
from typing import Any

from ...runs.run import Run
from .base import View

__all__ = ["View", "view_class", "view_of"]


def view_class(model: str) -> type[View[Any]]:
    view: type[View[Any]] = importlib.import_module(f"{__name__}.{model}").VIEW
    return view


def view_of(run: Run, **options: Any) -> View[Any]:
    """A view of a run that is still at its start. See `View` for the options."""
    return view_class(run.recipe.model)(run, **options)
