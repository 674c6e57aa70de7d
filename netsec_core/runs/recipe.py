"""The recipe: everything that determines a run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ..errors import ParameterError
from ..graph.draws import fresh_seed
from ..graph.network import Network, NetworkLike, as_network
from ..models.base import Model, NetworkModel
from ..models.catalogue import model_named
from ..models.parameters import Seed, Step, checked

__all__ = ["Change", "Origin", "Recipe"]


class Change(NamedTuple):
    """Made with `step` on screen, so the step after it is the first to feel it."""

    step: int
    name: str
    value: Any


@dataclass(frozen=True, eq=False)
class Origin:
    """Another run's network at a step, as a starting network."""

    recipe: Recipe
    step: int

    @cached_property
    def network(self) -> Network:
        model = self.recipe.begin()
        if not isinstance(model, NetworkModel):
            raise ParameterError({"network": f"The {model.name} model has no network to start from."})
        self.recipe.advance(model, self.step)
        return model.network


@dataclass(frozen=True, eq=False)
class Recipe:
    """Make one with `Recipe.parse`, which validates it and fills in the defaults."""

    model: str
    parameters: Mapping[str, Any]  # at step 0
    seed: int
    start: Network | Origin | None = None  # None: the model generates it
    every: int | None = None  # steps between samples; None: the model's default
    changes: tuple[Change, ...] = ()
    steps: int | None = None  # where a replay stops; None: the model's default

    @classmethod
    def parse(
        cls,
        model: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        seed: Any = None,
        network: NetworkLike | Origin | None = None,
        every: Any = None,
        steps: Any = None,
    ) -> Recipe:
        """Numbers may be given as text. With no seed, one is drawn.

        >>> Recipe.parse("seceder", {"nodes": 100}, seed=1).parameters["edges"]
        300
        """
        start = network if network is None or isinstance(network, Origin) else as_network(network)
        given = start.network if isinstance(start, Origin) else start
        every = None if every is None else checked(Step, "every", every)
        if every == 0:
            raise ParameterError({"every": "Must be at least 1."})
        return cls(
            model=model,
            parameters=model_named(model).Parameters.parse(parameters or {}, given).values(given),
            seed=fresh_seed() if seed is None else checked(Seed, "seed", seed),
            start=start,
            every=every,
            steps=None if steps is None else checked(Step, "steps", steps),
        )

    @property
    def network(self) -> Network | None:
        """The starting network, unless the model generates it."""
        return self.start.network if isinstance(self.start, Origin) else self.start

    def parameters_at(self, step: int) -> dict[str, Any]:
        """The values that take the run on from this step."""
        return {**self.parameters, **{name: value for at, name, value in self.changes if at <= step}}

    def until(self, step: int) -> Recipe:
        """The recipe of this run as far as a step."""
        return replace(
            self, steps=step, changes=tuple(change for change in self.changes if change.step < step)
        )

    def changed(self, step: int, values: Mapping[str, Any]) -> Recipe:
        """Fork the run: live parameters get new values at this step, and later changes are dropped."""
        step, model = checked(Step, "step", step), model_named(self.model)
        present = model.Parameters.parse(self.parameters_at(step), self.network)
        wanted, before = model.changed(present, values, self.network), self.parameters_at(step - 1)
        made = [
            Change(step, name, value)
            for name, value in wanted.values(self.network).items()
            if value != before[name]
        ]
        return replace(self, changes=(*self.until(step).changes, *made))

    def begin(self) -> Model[Any]:
        """The model at step 0."""
        return model_named(self.model)(network=self.network, seed=self.seed, **self.parameters)

    def advance(self, model: Model[Any], step: int) -> None:
        """Take this recipe's model to a later step, making the changes on the way."""
        stops = [change.step for change in self.changes if model.step < change.step < step]
        for stop in (*stops, step):
            if self.changes:
                model.parameters = model.parameters.model_copy(update=self.parameters_at(model.step))
            model.advance(stop - model.step)
