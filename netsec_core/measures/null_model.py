"""The null model: the same degrees, and otherwise random links (Grönlund and Holme, II.4)."""

from dataclasses import dataclass
from statistics import fmean

from ..graph.draws import checked_seed
from ..graph.network import Network, NetworkLike, as_network
from .greedy import communities
from .link_swaps import swap_every_link
from .structure import assortativity, transitivity

__all__ = ["NULL_SAMPLES", "NullLevel", "null_level", "null_sample"]

NULL_SAMPLES = 10


@dataclass(frozen=True)
class NullLevel:
    """Means over the null samples in which the measure is defined."""

    modularity: float | None
    transitivity: float | None
    assortativity: float | None


def null_level(network: NetworkLike, seed: int = 0, samples: int = NULL_SAMPLES) -> NullLevel:
    """What Q, C and r would be from the degrees alone."""
    network = as_network(network)
    nulls = (null_sample(network, seed, sample) for sample in range(samples))
    measured = [(communities(null).modularity, transitivity(null), assortativity(null)) for null in nulls]

    def mean(column: int) -> float | None:
        values = [value for row in measured if (value := row[column]) is not None]
        return fmean(values) if values else None

    return NullLevel(mean(0), mean(1), mean(2))


def null_sample(network: NetworkLike, seed: int = 0, sample: int = 0) -> Network:
    """Swap ends between every link in turn and a uniformly drawn one that allows it.

    A swap may make no loop or double link, and a link with no such partner stays. Each
    `sample` number gives an independent network.
    """
    network = as_network(network)
    return network.with_links(swap_every_link(network, checked_seed(seed), sample))
