"""The recipe: everything that determines a run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, cast

from ..errors import ParameterError
from ..graph.draws import fresh_seed
from ..graph.network import Network, NetworkLike, as_network, check_size
from ..models.base import Model, NetworkModel
from ..models.catalogue import model_named
from ..models.parameters import Seed, Size, Step, checked

__all__ = ["MAX_CHANGES", "MAX_ORIGINS", "Change", "Origin", "Recipe"]

MAX_CHANGES = 1000
MAX_ORIGINS = 20


class Change(NamedTuple):
    """Made with `step` on screen, so the step after it is the first to feel it."""

    step: int
    name: str
    value: Any


@dataclass(frozen=True, eq=False)
class Origin:
    """Another run's network at a step, as a starting network. That run is made only on demand."""

    recipe: Recipe
    step: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "step", checked(Step, "step", self.step))
        if not issubclass(model_named(self.recipe.model), NetworkModel):
            raise ParameterError({"network": f"The {self.recipe.model} model has no network to start from."})
        if len(self.recipe.origins) >= MAX_ORIGINS:
            raise ParameterError({"network": f"A network can be handed on at most {MAX_ORIGINS} times."})

    @cached_property
    def network(self) -> Network:
        model = cast(NetworkModel[Any], self.recipe.begin())
        self.recipe.advance(model, self.step)
        return model.network


def _size(start: Network | Origin | None) -> Size | None:
    if isinstance(start, Origin):
        return start.recipe.size
    return None if start is None else Size(start.nodes, start.edges)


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
        if given := _size(start):
            check_size(*given)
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

    @property
    def size(self) -> Size | None:
        """The starting network's nodes, and at most its links, without making it or running an origin."""
        return _size(self.start) or model_named(self.model).Parameters.parse(self.parameters).generated_size()

    @property
    def origins(self) -> list[Origin]:
        """The runs that `begin` has to make first, latest first. Their steps say what that costs."""
        return [self.start, *self.start.recipe.origins] if isinstance(self.start, Origin) else []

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
        step = checked(Step, "step", step)
        standing = [change for change in self.changes if change.step == step]
        made = [Change(step, name, value) for name, value in values.items()]
        return self._with(self.until(step).changes, standing + made)

    def with_changes(self, changes: Iterable[Change]) -> Recipe:
        """The same run with these changes in place of its own, each validated."""
        return self._with((), sorted(changes, key=lambda change: change.step))

    def _with(self, kept: tuple[Change, ...], later: Iterable[Change]) -> Recipe:
        model, given, changes = model_named(self.model), _size(self.start), list(kept)
        present = model.Parameters.parse(
            {**self.parameters, **{name: value for _, name, value in kept}}, given
        )
        for step, made in groupby(later, lambda change: change.step):
            before, present = present, model.changed(present, {name: value for _, name, value in made}, given)
            changes += [
                Change(step, name, value) for name, value in present if value != getattr(before, name)
            ]
            if len(changes) > MAX_CHANGES:
                raise ParameterError({"changes": f"A run can hold {MAX_CHANGES:,} changes. Start a new one."})
        return replace(self, changes=tuple(changes))

    def begin(self) -> Model[Any]:
        """The model at step 0."""
        return model_named(self.model)(network=self.network, seed=self.seed, **self.parameters)

    def advance(self, model: Model[Any], step: int) -> None:
        """Take this recipe's model to a later step, making the changes on the way."""
        stops = [change.step for change in self.changes if model.step < change.step < step]
        for stop in (*stops, step):
            values = self.parameters_at(model.step)
            if not values.items() <= vars(model.parameters).items():
                model.parameters = model.parameters.model_copy(update=values)
            model.advance(stop - model.step)
