"""The Explore page's address: a recipe, and how to show it.

    ?model=seceder&nodes=600&edges=1800&p=0.1&seed=1&changes=500:p:0.4&step=900&speed=60

`docs/dashboard.md` lists the names. To link to a run from another page:

    href = site.link(address_of(recipe, site.shelf, visitor).query())
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from netsec_core.errors import InputError, ParameterError
from netsec_core.figures.views import view_class
from netsec_core.models.catalogue import model_named
from netsec_core.models.parameters import Step, checked
from netsec_core.runs.recipe import Change, Origin, Recipe

from .shelf import Shelf

__all__ = [
    "FLAT_OUT",
    "Address",
    "address_of",
    "preset_address",
    "read_address",
    "seconds_to_begin",
    "size_of",
    "value_text",
]

FLAT_OUT = math.inf

_MAX_LENGTH = 40_000
_MAX_ORIGINS = 3
_MAX_SECONDS_TO_BEGIN = 15
_VISITS_A_SECOND = 10**9  # of a candidate to a node or link
_SLOWEST, _FASTEST = 0.05, 10**7

# The player's own, and what mail programs and social sites add to a link.
_NOT_OURS = "steps", "bookmarks", "fbclid", "gclid"


@dataclass(frozen=True, eq=False)
class Address:
    recipe: Recipe
    start: str | Address | None = None  # a key on the shelf, or the run that hands over its network
    step: int = 0
    speed: float | None = None  # steps a second; None: the view's own
    colour: str | None = None
    words: str = "nodes"
    versus: Mapping[str, Any] = field(default_factory=dict)  # in what a second run differs

    @property
    def view_options(self) -> dict[str, Any]:
        """For `view_of`."""
        return {"colour": self.colour, "words": self.words}

    @property
    def recipes(self) -> list[Recipe]:
        """One for each side. The second feels no change of a parameter in which it differs."""
        recipe = self.recipe
        if not self.versus:
            return [recipe]
        changes = tuple(change for change in recipe.changes if change.name not in self.versus)
        return [recipe, replace(recipe, parameters={**recipe.parameters, **self.versus}, changes=changes)]

    def against(self, values: Mapping[str, Any]) -> Address:
        """Side by side with a run that has these values, and the same seed and starting network."""
        recipe = self.recipe
        declared = model_named(recipe.model).Parameters
        if any(about.generator and name in values for name, about in declared.about().items()):
            raise ParameterError(
                {"vs": "Both runs start from the same network, so they cannot differ in that."}
            )
        try:
            other = declared.parse({**recipe.parameters, **values}, recipe.start and recipe.size)
        except ParameterError as error:
            raise ParameterError({"vs": str(error)}) from None
        return replace(self, versus={name: getattr(other, name) for name in values})

    def query(self) -> str:
        """Without the question mark. Every parameter is spelled out, so defaults may change."""
        recipe, start = self.recipe, self.start
        values = {
            "model": recipe.model,
            **recipe.parameters,
            "seed": recipe.seed,
            "network": start if isinstance(start, str) else None,
            "from": start.query() if isinstance(start, Address) else None,
            "every": recipe.every,
            "changes": ",".join(":".join(map(value_text, change)) for change in recipe.changes) or None,
            "vs": ",".join(f"{name}:{value_text(value)}" for name, value in self.versus.items()) or None,
            "colour": self.colour,
            "words": None if self.words == "nodes" else self.words,
            "speed": "max" if self.speed == FLAT_OUT else self.speed,
            "step": self.step or None,
        }
        return urlencode(
            {name: value_text(value) for name, value in values.items() if value is not None}, safe=":,"
        )

    def shared(self, shelf: Shelf, visitor: str) -> Address:
        """The same, for other people."""
        if isinstance(self.start, Address):
            return replace(self, start=self.start.shared(shelf, visitor))
        return replace(self, start=self.start and shelf.share(visitor, self.start))


def value_text(value: Any) -> str:
    """A parameter's value as an address has it, exactly."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def size_of(recipe: Recipe) -> int:
    """Nodes and links together, without making the network."""
    return sum(recipe.size or [recipe.parameters["nodes"]])


def seconds_to_begin(recipe: Recipe) -> float:
    """Roughly, for the runs that hand over their networks, which cannot be interrupted."""
    visits = 0.0
    for origin in recipe.origins:
        run = origin.recipe
        widths = [value for _, name, value in run.changes if name == "candidates"]
        visits += origin.step * size_of(run) * max([run.parameters.get("candidates", 0), *widths])
    return visits / _VISITS_A_SECOND


@lru_cache(8)
def _origins_by_query(query: str) -> dict[str, Origin]:
    """An origin keeps its network, which then need not be made again for every scrub."""
    return {}


def _origin(address: Address) -> Origin:
    origin = Origin(address.recipe.until(address.step), address.step)
    return _origins_by_query(address.query()).setdefault("origin", origin)


def address_of(recipe: Recipe, shelf: Shelf, visitor: str, key: str | None = None) -> Address:
    """At step 0. A given network goes on the visitor's shelf, unless its `key` there is passed."""
    if isinstance(recipe.start, Origin):
        before = address_of(recipe.start.recipe, shelf, visitor, key)
        return Address(recipe, replace(before, step=recipe.start.step))
    return Address(recipe, None if recipe.start is None else key or shelf.keep(visitor, recipe.start))


def preset_address(model: str) -> str:
    """What a newcomer to this model sees."""
    return f"model={model_named(model).name}&{view_class(model).presets[0].address}"


def read_address(query: object, shelf: Shelf, visitor: str, depth: int = 0) -> Address:
    """Validate a query that may come from anywhere. Raises an InputError."""
    if not isinstance(query, str) or len(query) > _MAX_LENGTH or depth > _MAX_ORIGINS:
        raise InputError("This address is too long.")
    pairs = parse_qsl(query.removeprefix("?"))
    values = {name: value for name, value in pairs if name not in _NOT_OURS and not name.startswith("utm_")}
    model = values.pop("model", "seceder")
    if not values:
        return read_address(preset_address(model), shelf, visitor)

    start: str | Address | None = None
    network = None
    if "from" in values:
        start = read_address(values.pop("from"), shelf, visitor, depth + 1)
    elif "network" in values:
        start = shelf.own(visitor, values.pop("network"))
        network = shelf.load(visitor, start)
    shown = {name: values.pop(name, None) for name in ("step", "speed", "colour", "words", "vs", "changes")}
    seed, every = values.pop("seed", None), values.pop("every", None)
    given = _origin(start) if isinstance(start, Address) else network
    recipe = Recipe.parse(model, values, seed=seed, every=every, network=given)
    if seconds_to_begin(recipe) > _MAX_SECONDS_TO_BEGIN:
        raise InputError("That run is too long to hand over here. Export its network, and open that file.")
    changes = _items("changes", shown["changes"], "500:p:0.4")
    recipe = recipe.with_changes(
        [Change(checked(Step, "changes", at), name, value) for at, name, value in changes]
    )
    step_shown, speed = checked(Step, "step", shown["step"] or 0), _speed(shown["speed"])
    address = Address(recipe, start, step_shown, speed, shown["colour"], shown["words"] or "nodes")
    return address.against({item[0]: item[1] for item in _items("vs", shown["vs"], "p:0.5")})


def _items(name: str, text: str | None, example: str) -> list[list[str]]:
    items = [item.split(":") for item in text.split(",")] if text else []
    if any(len(item) != example.count(":") + 1 for item in items):
        raise ParameterError({name: f"Write each like {example}, with commas between."})
    return items


def _speed(text: str | None) -> float | None:
    if text is None:
        return None
    if text == "max":
        return FLAT_OUT
    try:
        if _SLOWEST <= float(text) <= _FASTEST:
            return float(text)
    except ValueError:
        pass
    raise ParameterError({"speed": f"Give steps a second, from {_SLOWEST} to {_FASTEST:,}, or max."})
