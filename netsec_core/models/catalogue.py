"""Every model, by the name that recipes, addresses and the command line use."""

from typing import Any

from ..errors import ParameterError
from .base import Model
from .seceder import Seceder
from .splitting import Splitting
from .traits import Traits

__all__ = ["MODELS", "model_named"]

MODELS: dict[str, type[Model[Any]]] = {model.name: model for model in (Seceder, Splitting, Traits)}


def model_named(name: object) -> type[Model[Any]]:
    if not isinstance(name, str) or name not in MODELS:
        raise ParameterError({"model": f"Choose one of {', '.join(MODELS)}."})
    return MODELS[name]
