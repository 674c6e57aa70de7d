"""A network as JSON inside a recipe."""

import math
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr

from ..errors import InputError
from ..graph.network import MAX_EDGES, MAX_NODES, Ages, Network
from ..graph.records import pair_keys

__all__ = ["EmbeddedNetwork"]

Plain = StrictStr | StrictInt | float | bool | None


class EmbeddedNetwork(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    title: str = ""
    ages: Ages
    names: list[StrictStr | StrictInt] = Field(max_length=MAX_NODES, fail_fast=True)
    links: list[StrictInt] = Field(max_length=2 * MAX_EDGES, fail_fast=True)  # two node numbers each
    weights: list[float] | None = Field(None, max_length=MAX_EDGES, fail_fast=True)  # None if all are 1
    attributes: dict[str, Annotated[list[Plain], Field(max_length=MAX_NODES, fail_fast=True)]] = {}

    @classmethod
    def of(cls, network: Network) -> Self:
        """Names and values that JSON cannot hold become text."""
        names = [plain if type(plain := _plain(name)) is int else str(plain) for name in network.names]
        if len(set(names)) != len(names):
            raise InputError("Two of the network's nodes have names that would be saved as the same text.")
        return cls.model_construct(
            title=network.title,
            ages=network.ages,
            names=names,
            links=network.links.ravel().tolist(),
            weights=network.weights.tolist() if (network.weights != 1).any() else None,
            attributes={
                name: [_plain(value) for value in values] for name, values in network.attributes.items()
            },
        )

    def network(self) -> Network:
        nodes = len(self.names)
        if len(set(self.names)) != nodes:
            raise InputError("The network names a node twice.")
        if len(self.links) % 2 or min(self.links, default=0) < 0 or max(self.links, default=-1) >= nodes:
            raise InputError("The network has a link to a node that it does not list.")
        links = np.array(self.links, np.int32).reshape(-1, 2)
        if (links[:, 0] == links[:, 1]).any() or not np.diff(np.sort(pair_keys(links))).all():
            raise InputError("The network has a loop or a double link.")
        weights = np.ones(len(links)) if self.weights is None else np.array(self.weights)
        if len(weights) != len(links) or any(len(values) != nodes for values in self.attributes.values()):
            raise InputError("The network's weights or attributes are not as many as its links or nodes.")
        return Network(self.names, links, weights, self.attributes, self.ages, self.title)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, str | int | float) else str(value)
