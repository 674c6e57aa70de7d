"""The interface that runs, the page and the command line see of every model."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from numpy.typing import NDArray

from ..errors import ParameterError
from ..graph.draws import fresh_seed
from ..graph.network import Network, NetworkLike, as_network
from .parameters import Parameters, Seed, Size, Step, checked

__all__ = ["Model", "NetworkModel", "Sample", "State", "Table"]

Sample = dict[str, float | None]
"""One row of measures, beginning with `step`. None stands for undefined or not measured."""

State = dict[str, NDArray[Any]]
"""All that a model needs, beside its recipe, to go on from a step."""

Table = dict[str, list[Any]]
"""Columns of equal length, by name."""


class Model[P: Parameters](ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    Parameters: ClassVar[type[Any]]

    def __init__(self, *, network: NetworkLike | None = None, seed: int | None = None, **parameters: Any):
        """With no seed, one is drawn and kept in `seed`."""
        self.given = None if network is None else as_network(network)
        self.parameters: P = self.Parameters.parse(parameters, self.given)
        self.seed = fresh_seed() if seed is None else checked(Seed, "seed", seed)
        self.step = 0
        self._begin()

    def advance(self, steps: int = 1) -> None:
        """Take so many steps, or as many as are left."""
        steps = checked(Step, "steps", steps)
        if self.last_step is not None:
            steps = min(steps, self.last_step - self.step)
        if steps:
            self._advance(steps)

    def change(self, **values: Any) -> None:
        """Give live parameters new values, from the next step on."""
        self.parameters = self.changed(self.parameters, values, self.given)

    @classmethod
    def changed(cls, parameters: P, values: Mapping[str, Any], network: Network | Size | None) -> P:
        for name, about in parameters.about().items():
            if name in values and not about.live:
                raise ParameterError({name: "This cannot change in mid-run."})
        return parameters.parse({**parameters.values(network), **values}, network)

    @property
    def last_step(self) -> int | None:
        """The step at which the model comes to rest, if it does."""
        return None

    def next_sample(self, every: int) -> int:
        """The next step at which the measures are taken."""
        return (self.step // every + 1) * every

    @property
    @abstractmethod
    def default_steps(self) -> int:
        """The length of a run that is not told one."""

    @property
    @abstractmethod
    def default_every(self) -> int:
        """The steps between samples in a run that is not told."""

    @abstractmethod
    def _begin(self) -> None:
        """Set up step 0."""

    @abstractmethod
    def _advance(self, steps: int) -> None:
        """Take at least one step, and count them in `step`."""

    @abstractmethod
    def sample(self) -> Sample:
        """Take the measures now. Overlaps and identities refer to the previous call."""

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def restore(self, step: int, state: State) -> None: ...

    @abstractmethod
    def tables(self) -> dict[str, Table]:
        """The present state, as the tables that a run leaves behind."""


class NetworkModel[P: Parameters](Model[P]):
    """A model whose state is a network."""

    start: Network

    @property
    @abstractmethod
    def network(self) -> Network:
        """The network now."""

    def _network_tables(self, **node_columns: list[Any]) -> dict[str, Table]:
        network = self.network
        nodes: Table = {"node": list(network.names), "degree": network.degrees.tolist(), **node_columns}
        for name, values in network.attributes.items():
            column = name
            while column in nodes or (column != name and column in network.attributes):
                column = f"given_{column}"
            nodes[column] = list(values)
        edges: Table = {
            "source": network.names_of(network.links[:, 0]),
            "target": network.names_of(network.links[:, 1]),
        }
        if (self.start.weights != 1).any():
            edges["weight"] = network.weights.tolist()
        return {"nodes": nodes, "edges": edges}
