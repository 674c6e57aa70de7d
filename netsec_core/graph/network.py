"""The network type that every model and measure works on."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from .adjacency import Adjacency, build_adjacency, component_labels
from .arrays import Floats, Integers
from .records import merge_records

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["MAX_EDGES", "MAX_NODES", "Ages", "Network", "NetworkLike", "as_network", "check_size"]

MAX_NODES = 200_000
MAX_EDGES = 2_000_000

Ages = Literal["birth", "listing", "time"]
"""What the order of the links stands for: a model's history, mere order in a file, or a time."""


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """A simple undirected network whose nodes are numbered from 0 and whose links have ages.

    The constructor trusts its caller to pass no loop, double link or repeated name.
    """

    names: Sequence[Hashable]  # (N,) `range(N)` in a generated network
    links: Integers  # (M, 2) node numbers, oldest link first
    weights: Floats  # (M,)
    attributes: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # (N,) each; None = missing
    ages: Ages = "listing"
    title: str = ""

    def __post_init__(self) -> None:
        # One array type for all networks means one compiled version of each kernel.
        object.__setattr__(self, "links", _writable(self.links, np.int32).reshape(-1, 2))
        object.__setattr__(self, "weights", _writable(self.weights, np.float64))

    def __repr__(self) -> str:
        return f"<Network of {self.nodes} nodes and {self.edges} links>"

    @property
    def nodes(self) -> int:
        return len(self.names)

    @property
    def edges(self) -> int:
        return len(self.links)

    @cached_property
    def degrees(self) -> Integers:
        return np.bincount(self.links.ravel(), minlength=self.nodes)

    @cached_property
    def adjacency(self) -> Adjacency:
        return build_adjacency(self.links, self.degrees)

    @cached_property
    def components(self) -> Integers:
        """Each node's component, numbered in the order of the components' lowest nodes."""
        return component_labels(self.adjacency)

    def names_of(self, numbers: Integers) -> list[Hashable]:
        return [self.names[number] for number in numbers.tolist()]

    def with_links(self, links: Integers, weights: Floats | None = None) -> Network:
        """The same nodes, joined otherwise."""
        weights = np.ones(links.size // 2) if weights is None else weights
        return Network(self.names, links, weights, self.attributes, self.ages, self.title)

    def largest_component(self) -> Network:
        """That component alone, with nodes and links in their old order."""
        inside = self.components == np.bincount(self.components, minlength=1).argmax()
        kept_nodes, kept_links = np.flatnonzero(inside), inside[self.links[:, 0]]
        return replace(
            self,
            names=self.names_of(kept_nodes),
            links=(np.cumsum(inside) - 1)[self.links[kept_links]],
            weights=self.weights[kept_links],
            attributes={
                name: [values[node] for node in kept_nodes.tolist()]
                for name, values in self.attributes.items()
            },
        )

    @classmethod
    def from_networkx(cls, graph: nx.Graph[Any]) -> Network:
        """Nodes and links keep the graph's own order, and weights come from `weight`."""
        number = {name: index for index, name in enumerate(graph)}
        records = list(graph.edges(data="weight"))
        weights = None
        if any(weight is not None for _, _, weight in records):
            weights = [_weight(weight) for _, _, weight in records]
        ends = [(number[source], number[target]) for source, target, _ in records]
        merged = merge_records(ends, weights, directed=graph.is_directed())
        keys = dict.fromkeys(key for _, values in graph.nodes(data=True) for key in values)
        attributes = {str(key): [value for _, value in graph.nodes(data=key)] for key in keys}
        return cls(list(number), merged.links, merged.weights, attributes, title=str(graph.name))

    def to_networkx(self) -> nx.Graph[Any]:
        """Links carry a `weight`, unless all weigh 1."""
        import networkx as nx

        graph: nx.Graph[Any] = nx.Graph(name=self.title) if self.title else nx.Graph()
        graph.add_nodes_from(self.names)
        for key, values in self.attributes.items():
            for name, value in zip(self.names, values, strict=True):
                if value is not None:
                    graph.nodes[name][key] = value
        ends = self.names_of(self.links[:, 0]), self.names_of(self.links[:, 1])
        if (self.weights == 1).all():
            graph.add_edges_from(zip(*ends, strict=True))
        else:
            graph.add_weighted_edges_from(zip(*ends, self.weights.tolist(), strict=True))
        return graph


def _weight(value: Any) -> float:
    """What is no number becomes NaN, which merging refuses."""
    try:
        return 1.0 if value is None else float(value)
    except TypeError, ValueError, OverflowError:
        return math.nan


def _writable(values: NDArray[Any], kind: type[np.generic]) -> NDArray[Any]:
    array = np.ascontiguousarray(values, kind)
    return array if array.flags.writeable else array.copy()


type NetworkLike = Network | nx.Graph[Any]


def as_network(network: NetworkLike) -> Network:
    if isinstance(network, Network):
        return network
    if not hasattr(network, "is_directed"):
        raise TypeError(
            f"Expected a Network or a NetworkX graph, not {type(network).__name__}. "
            "To open a file, call read_network first."
        )
    return Network.from_networkx(network)


def check_size(nodes: int, edges: int) -> None:
    """Refuse a network beyond the stated limits."""
    for count, limit, things in (nodes, MAX_NODES, "nodes"), (edges, MAX_EDGES, "links"):
        if count > limit:
            raise InputError(f"The network has {count:,} {things}; the limit is {limit:,}.")
