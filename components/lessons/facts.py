"""What a check may ask of a model: the columns of its samples, and the names below."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from netsec_core.graph.arrays import Integers
from netsec_core.graph.network import Network
from netsec_core.measures.greedy import communities
from netsec_core.measures.partitions import two_values
from netsec_core.models.base import Model, NetworkModel
from netsec_core.models.seceder import Seceder
from netsec_core.models.splitting import Splitting

__all__ = ["facts_of"]

Facts = dict[str, Callable[[], Any]]


def facts_of(model: Model[Any], opening: Model[Any]) -> Facts:
    """Each is worked out when called. `opening` is the same run as the page opens."""
    facts: Facts = {name: partial(lambda value: value, value) for name, value in model.sample().items()}
    if isinstance(model, NetworkModel) and isinstance(opening, NetworkModel):
        facts |= _of_network(model.network, opening.network)
    if isinstance(model, Seceder):
        facts |= _of_move(model)
    if isinstance(model, Splitting):
        facts |= _of_fragments(model) | _of_parties(model)
    return facts


def _of_network(now: Network, before: Network) -> Facts:
    def links_kept() -> float | None:
        old, new = ({frozenset(link) for link in network.links.tolist()} for network in (before, now))
        return len(old & new) / len(old) if old else None

    def mates_kept() -> float | None:
        old, new = communities(before).labels, communities(now).labels
        return _pairs(old * np.int64(now.nodes) + new) / _pairs(old) if _pairs(old) else None

    return {
        "links": lambda: now.edges,
        "highest_degree": lambda: int(now.degrees.max()),
        "largest_component": lambda: int(np.bincount(now.components).max()),
        "links_kept": links_kept,
        "mates_kept": mates_kept,
    }


def _pairs(labels: Integers) -> int:
    """Of nodes with the same label."""
    sizes = np.unique(labels, return_counts=True)[1]
    return int(sizes @ (sizes - 1)) // 2


def _of_move(model: Seceder) -> Facts:
    def triangles() -> int | None:
        move = model.last_move
        return None if move is None else int(np.isin(model.network.links, move.targets).all(axis=1).sum())

    return {"mover_triangles": triangles}


def _of_fragments(model: Splitting) -> Facts:
    start, fragments = model.start, model.fragments
    sizes = np.bincount(fragments)
    ranked = [*np.sort(sizes)[::-1].tolist(), None]

    def first(nodes: Integers) -> str | None:
        return str(start.names[nodes[0]]) if len(nodes) else None

    return {
        "largest": lambda: ranked[0],
        "second_largest": lambda: ranked[1],
        "median_size": lambda: float(np.median(sizes)),
        "hub_fragment": lambda: int(sizes[fragments[start.degrees.argmax()]]),
        "fragments_of_two_or_more": lambda: int(np.count_nonzero(sizes > 1)),
        "first_leader": lambda: first(model.splits.leader),
        "first_rival": lambda: first(model.splits.rival),
    }


def _of_parties(model: Splitting) -> Facts:
    """By the first attribute that has two values. Nodes that are alone are left out."""
    start = model.start
    values = next((values for values in start.attributes.values() if two_values(values)), None)
    if values is None:
        return {}

    def members(labels: Integers) -> Integers:
        """(2, groups) how many of each party."""
        counts = [
            np.bincount(labels, [value == side for value in values]) for side in two_values(values) or ()
        ]
        return np.array(counts, np.int64)[:, np.bincount(labels) > 1]

    def purity(counts: Integers) -> float | None:
        return float(counts.max(axis=0).sum() / counts.sum()) if counts.any() else None

    in_fragments = cache(lambda: members(model.fragments))

    def of_largest(party: int) -> int | None:
        counts = in_fragments()
        return int(counts[party, counts.sum(axis=0).argmax()]) if counts.any() else None

    return {
        "purity": lambda: purity(in_fragments()),
        "community_purity": lambda: purity(members(communities(start).labels)),
        "one_sided": lambda: int(np.count_nonzero(in_fragments().min(axis=0) == 0)),
        "largest_first": lambda: of_largest(0),
        "largest_second": lambda: of_largest(1),
    }
