"""What the Explore page's controls do to the run on screen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from netsec_core.errors import ParameterError
from netsec_core.figures.views.base import ATTRIBUTE
from netsec_core.models.base import NetworkModel
from netsec_core.models.catalogue import model_named
from netsec_core.runs.recipe import Recipe

from .addresses import Address, preset_address, read_address
from .shelf import Shelf

__all__ = ["edited"]


def edited(address: Address, edit: Mapping[str, Any], shelf: Shelf, visitor: str) -> Address:
    """The address after an edit made at its step. The result is validated like any other.

    An edit has new values of parameters and `seed` (None draws one), or else one of the keys below.
    """
    match dict(edit):
        case {"model": model}:
            return read_address(_switched(address, model), shelf, visitor)
        case {"network": key}:
            return read_address(_moved(address, key), shelf, visitor)
        case {"split": _}:
            before = Address(address.recipe.until(address.step), address.start, address.step)
            result = Address(Recipe("splitting", {}, address.recipe.seed), before)
        case {"colour": colour}:
            result = replace(address, colour=colour)
        case {"vs": dict(values)}:
            result = (_restarted(address, {}) if values else address).against(values)
        case {"restart": _}:
            result = _restarted(address, {})
        case values:
            result = _with_values(address, values)
    return read_address(result.query(), shelf, visitor)


def _switched(address: Address, model: Any) -> str:
    """A network that the user opened stays, for a model that takes one."""
    if isinstance(address.start, str) and issubclass(model_named(model), NetworkModel):
        return Address(Recipe(model, {}, address.recipe.seed), address.start).query()
    return preset_address(model)


def _moved(address: Address, key: Any) -> str:
    """To another starting network, or with no key to a generated one."""
    model = model_named(address.recipe.model)
    if not key:
        return preset_address(model.name)
    if not issubclass(model, NetworkModel):
        return Address(Recipe("seceder", {}, address.recipe.seed), str(key)).query()
    about = model.Parameters.about()
    present = address.recipe.parameters_at(address.step)
    values = {name: value for name, value in present.items() if not about[name].generator}
    colour = None if str(address.colour).startswith(ATTRIBUTE) else address.colour
    return Address(Recipe(model.name, values, address.recipe.seed), str(key), colour=colour).query()


def _with_values(address: Address, values: dict[str, Any]) -> Address:
    about = model_named(address.recipe.model).Parameters.about()
    if blank := [name for name, value in values.items() if value == ""]:
        raise ParameterError(dict.fromkeys(blank, "Type a number."))
    if address.step and all(name in about and about[name].live for name in values):
        return replace(address, recipe=address.recipe.changed(address.step, values))
    return _restarted(address, values)


def _restarted(address: Address, values: dict[str, Any]) -> Address:
    """From step 0, with the values that the controls show."""
    old = address.recipe
    values = {"seed": old.seed, **old.parameters_at(address.step), **values}
    seed = values.pop("seed")
    return replace(
        address, recipe=Recipe.parse(old.model, values, seed=seed, network=old.start, every=old.every), step=0
    )
