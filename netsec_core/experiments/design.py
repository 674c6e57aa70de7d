"""What a sweep is made of: a grid of points, the replicates at each, and what to record."""

import itertools
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ..errors import ParameterError
from ..graph.draws import derived_seed
from ..graph.network import MAX_NODES, Network, NetworkLike, as_network
from ..models.catalogue import model_named
from ..models.parameters import MAX_STEP, Step, checked, explain
from ..models.splitting import Splitting
from ..runs.recipe import Recipe
from .observing import observer_of
from .ranges import MAX_POINTS, values_of
from .recording import KEEPABLE, Protocol

__all__ = ["MAX_RUNS", "REPLICATES", "Point", "Sweep", "Words"]

MAX_RUNS = 1_000_000
REPLICATES = 20

Words = str | Collection[str]
"""A collection, or text with commas."""


@dataclass(frozen=True, eq=False)
class Point:
    place: dict[str, Any]  # its value on each axis
    parameters: dict[str, Any]  # the model's
    steps: int | None  # None: until the model comes to rest

    @property
    def columns(self) -> dict[str, Any]:
        """What every row of a table says of it."""
        steps = {} if self.steps is None else {"steps": self.steps}
        return self.parameters | self.place | steps


class _Counts(BaseModel):
    replicates: Annotated[int, Field(ge=1, le=MAX_RUNS)]
    null: Annotated[int, Field(ge=0, le=1000)]
    mean_degree: Annotated[float, Field(ge=0, le=MAX_NODES, allow_inf_nan=False)] = 0


@dataclass(frozen=True, eq=False)
class Sweep:
    """Make one with `Sweep.parse`, which validates every point."""

    model: str
    axes: dict[str, list[Any]]  # every parameter's values; the last axis varies fastest
    points: list[Point]
    replicates: int
    seed: int
    protocol: Protocol
    every: int | None
    network: Network | None

    @classmethod
    def parse(
        cls,
        model: str,
        values: Mapping[str, Any] | None = None,
        *,
        replicates: Any = None,
        seed: Any = None,
        network: NetworkLike | None = None,
        null: Any = 0,
        measures: Words | None = None,
        keep: Words = (),
        every: Any = None,
        max_points: int = MAX_POINTS,
    ) -> Sweep:
        """`values` gives a value, a list or a range for any of the model's parameters, for `steps`,
        and for the seceder's `mean_degree`. Numbers may be text. With no seed, one is drawn.

        >>> sweep = Sweep.parse("seceder", {"nodes": [50, 100], "mean_degree": 6, "p": "0:1:0.5"})
        >>> sweep.varied, len(sweep.points), sweep.points[-1].parameters["edges"]
        (['nodes', 'p'], 6, 300)
        """
        start = None if network is None else as_network(network)
        counts = _counts(REPLICATES if replicates is None else replicates, null)
        given = _given_axes(model, values or {}, start)
        if math.prod(map(len, given.values())) > max_points:
            longest = max(given, key=lambda name: len(given[name]))
            raise ParameterError({longest: f"A sweep can have at most {max_points:,} points."})
        places = (dict(zip(given, place, strict=True)) for place in itertools.product(*given.values()))
        # Values that are typed differently can be the same, and then make one point.
        distinct = {tuple(point.place.values()): point for point in (_point(model, p, start) for p in places)}
        points = list(distinct.values())
        if len(points) * counts.replicates > MAX_RUNS:
            raise ParameterError({"replicates": f"A sweep can have at most {MAX_RUNS:,} runs."})
        first = Recipe.parse(model, points[0].parameters, seed=seed, network=start, every=every)
        return cls(
            model=model,
            axes={name: list(dict.fromkeys(point.place[name] for point in points)) for name in given},
            points=points,
            replicates=counts.replicates,
            seed=first.seed,
            protocol=_protocol(model, counts.null, measures, keep),
            every=first.every,
            network=start,
        )

    @property
    def varied(self) -> list[str]:
        return [name for name, values in self.axes.items() if len(values) > 1]

    @property
    def runs(self) -> int:
        return len(self.points) * self.replicates

    def caveats(self) -> list[str]:
        """What the user should know if the given network leaves a cut rule little to go by."""
        if self.network is None:
            return []
        found = (Splitting(network=self.network, cut=cut).caveat for cut in self.axes.get("cut", ()))
        return list(dict.fromkeys(filter(None, found)))

    def seed_of(self, replicate: int) -> int:
        """The same at every point, so that comparisons between points are paired."""
        return derived_seed(self.seed, replicate)

    def recipe(self, point: int, replicate: int) -> Recipe:
        """One of the runs. Points and replicates are numbered from 0."""
        at = self.points[point]
        return Recipe(
            self.model, at.parameters, self.seed_of(replicate), self.network, self.every, steps=at.steps
        )


def _counts(replicates: Any = 1, null: Any = 0, mean_degree: Any = 0) -> _Counts:
    try:
        return _Counts(replicates=replicates, null=null, mean_degree=mean_degree)
    except ValidationError as error:
        raise ParameterError(explain(error)) from None


def _protocol(model: str, null: int, measures: Words | None, keep: Words) -> Protocol:
    observer = observer_of(model)
    if null and not observer.has_null:
        raise ParameterError({"null": f"The {model} model has no network to rewire."})
    chosen = observer.usual if measures is None else _chosen("measures", measures, observer.optional)
    return Protocol(null, chosen, _chosen("keep", keep, KEEPABLE))


def _chosen(name: str, given: Words, offered: tuple[str, ...]) -> tuple[str, ...]:
    words = values_of(name, given) if given else []
    if any(word not in (*offered, "all", "none") for word in words):
        raise ParameterError({name: f"Choose from {', '.join((*offered, 'all', 'none'))}."})
    return tuple(word for word in offered if word in words or "all" in words)


def _given_axes(model: str, values: Mapping[str, Any], network: Network | None) -> dict[str, list[Any]]:
    """In the model's own order, and with its defaults, however the sweep was asked for."""
    parameters = model_named(model).Parameters
    axes: dict[str, Any] = {}
    for name, about in parameters.about().items():
        field = parameters.model_fields[name]
        has_default = field.default_factory is None and not (about.generator and network is not None)
        axes[name] = field.default if has_default else None
        if name == "edges":
            axes["mean_degree"] = None
    if network is not None and "shuffle" in axes:
        # Splitting draws no random numbers, so replicates on one network would all be the same.
        axes["shuffle"] = True
    axes["steps"] = observer_of(model).steps
    for name, value in values.items():
        if name not in axes:
            raise ParameterError({name: f"The {model} model has no such setting."})
        if value is not None:
            axes[name] = value
    if axes.get("mean_degree") is not None:
        if network is not None:
            raise ParameterError({"mean_degree": "A given network has its own; leave this out."})
        if axes["edges"] is not None:
            raise ParameterError({"mean_degree": "Give either this or the number of links."})
    return {name: values_of(name, value) for name, value in axes.items() if value is not None}


def _point(model: str, place: dict[str, Any], network: Network | None) -> Point:
    parse = model_named(model).Parameters.parse
    values = {name: value for name, value in place.items() if name not in ("mean_degree", "steps")}
    if "mean_degree" in place:
        degree = place["mean_degree"] = _counts(mean_degree=place["mean_degree"]).mean_degree
        nodes = parse(values).nodes
        if degree > nodes - 1:
            raise ParameterError({"mean_degree": f"With {nodes:,} nodes it is at most {nodes - 1:,}."})
        values["edges"] = round(nodes * degree / 2)
    parameters = parse(values, network).values(network)
    steps = None
    if "steps" in place:
        place["steps"], steps = _steps(
            place["steps"], parameters["nodes"] if network is None else network.nodes
        )
    return Point({name: parameters.get(name, value) for name, value in place.items()}, parameters, steps)


def _steps(given: Any, nodes: int) -> tuple[int | str, int]:
    """As it is shown, and as a number."""
    if isinstance(given, str) and given.upper().endswith("N"):
        times = checked(Step, "steps", given[:-1] or 1)
        return f"{times}N", min(times * nodes, MAX_STEP)
    steps = checked(Step, "steps", given)
    return steps, steps
