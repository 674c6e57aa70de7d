"""The original seceder model, in which agents differ by a number (Grönlund and Holme, II.2)."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from ..errors import ParameterError
from ..graph.arrays import Floats, Integers, Words
from ..graph.draws import Purpose, below, new_draws, normal, start_draws
from ..graph.jit import kernel
from ..graph.network import MAX_NODES, Network
from .base import Model, Sample, State, Table
from .parameters import About, Parameters, Size

__all__ = ["Imitation", "Traits", "TraitsParameters"]

# A kernel cannot be interrupted, so each call is kept short.
_STEPS_PER_CALL = 10**7


class TraitsParameters(Parameters):
    nodes: Annotated[
        int,
        Field(ge=3, le=MAX_NODES),
        About("Agents", "How many agents hold a trait; a step compares three.", "N", (10, 1000, 10)),
    ] = 200
    gap: Annotated[
        float,
        Field(gt=0),
        About(
            "Group gap",
            "Traits farther apart than this, with none between, count as different groups.",
            slider=(1, 50, 1),
        ),
    ] = 10.0

    def check(self, network: Network | Size | None) -> None:
        if network is not None:
            raise ParameterError({"network": "The trait model has no network."})


@dataclass(frozen=True)
class Imitation:
    """What happened in one step."""

    compared: list[float]  # the three traits
    role_model: float  # the trait farthest from their mean
    mover: int


class Traits(Model[TraitsParameters]):
    """Agents copy, roughly, whichever of three is most unusual, and groups branch off."""

    name = "traits"
    title = "Trait seceder"
    Parameters = TraitsParameters

    traits: Floats
    last_move: Imitation | None

    def _begin(self) -> None:
        self.restore(0, {"traits": np.zeros(self.parameters.nodes)})

    @property
    def default_steps(self) -> int:
        return 400 * self.parameters.nodes

    @property
    def default_every(self) -> int:
        return self.parameters.nodes

    @property
    def groups(self) -> Integers:
        """Each agent's group, numbered from the lowest traits upwards."""
        ordered = np.sort(self.traits)
        return np.searchsorted(ordered[1:][np.diff(ordered) > self.parameters.gap], self.traits, "right")

    def _advance(self, steps: int) -> None:
        compared, goal = np.empty(3), self.step + steps
        while self.step < goal:
            first, self.step = self.step + 1, min(goal, self.step + _STEPS_PER_CALL)
            role_model, mover = _take_steps(self.traits, compared, new_draws(), self.seed, first, self.step)
        self.last_move = Imitation(compared.tolist(), role_model, mover)

    def sample(self) -> Sample:
        return {
            "step": self.step,
            "groups": int(self.groups.max()) + 1,
            "spread": float(np.ptp(self.traits)),
            "mean": float(self.traits.mean()),
        }

    def state(self) -> State:
        return {"traits": self.traits.copy()}

    def restore(self, step: int, state: State) -> None:
        self.step, self.traits, self.last_move = step, state["traits"].copy(), None

    def tables(self) -> dict[str, Table]:
        agents = list(range(len(self.traits)))
        return {"nodes": {"node": agents, "trait": self.traits.tolist(), "group": self.groups.tolist()}}


@kernel
def _take_steps(
    traits: Floats, compared: Floats, draws: Words, seed: int, first_step: int, last_step: int
) -> tuple[float, int]:
    agents, role_model, mover = len(traits), 0.0, 0
    for step in range(first_step, last_step + 1):
        start_draws(draws, seed, Purpose.TRAIT.value, step)

        # 1. Draw three different agents.
        first = second = third = 0
        while first in (second, third) or second == third:
            first, second, third = below(draws, agents), below(draws, agents), below(draws, agents)
        compared[0], compared[1], compared[2] = traits[first], traits[second], traits[third]

        # 2. Take the one farthest from their mean. They come in random order, so giving a tie
        #    to the first is a uniform draw.
        mean = (compared[0] + compared[1] + compared[2]) / 3
        role_model = compared[0]
        for trait in compared:
            if abs(trait - mean) > abs(role_model - mean):
                role_model = trait

        # 3. Any agent takes on that trait, with an error.
        mover = below(draws, agents)
        traits[mover] = role_model + normal(draws)
    return role_model, mover
