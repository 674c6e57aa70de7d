"""What is named in a picture, and where, so that no name covers another."""

import unicodedata
from typing import NamedTuple

import numpy as np

from ..files.graph_xml import printable
from ..graph.arrays import Floats
from ..graph.network import Network
from .scene import Scene, largest_groups

__all__ = ["FEW_NODES", "Name", "fit_inside", "group_names", "node_names", "shortened"]

FEW_NODES = 80
"""Up to so many nodes, all are named that have room."""

_HUBS = 8
_SIZE = 0.66  # of a name beside a node, in ems
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])


class Name(NamedTuple):
    node: int
    text: str
    size: float
    offset: Floats  # from the node's centre to the name's; zero for a name inside its node

    @property
    def reach(self) -> Floats:
        """Half its width and height."""
        return _reach(self.text, self.size)


def shortened(label: object, limit: int) -> str:
    """One line of at most so many letters' width. The middle goes, as the end often tells names apart."""
    text = printable(" ".join(str(label).split()))
    keep = len(text) * limit // max(_columns(text), limit)
    return text if keep == len(text) else f"{text[: keep - keep // 3 - 1]}…{text[len(text) - keep // 3 :]}"


def fit_inside(network: Network) -> bool:
    """Whether the nodes are few enough, and their names short enough, to write each on its node."""
    return network.nodes <= FEW_NODES and all(_columns(str(name)) <= 2 for name in network.names)


def node_names(network: Network, places: Floats, radii: Floats, em: float) -> list[Name]:
    """The best linked go first. Of many nodes only the hubs are named, unless they are just numbered."""
    few = network.nodes <= FEW_NODES
    nodes = np.argsort(-network.degrees, kind="stable")[: FEW_NODES if few else _HUBS].tolist()
    texts = {node: shortened(network.names[node], 24) for node in nodes}
    if fit_inside(network):
        return [
            Name(node, text, min(0.8 * em, 1.2 * radii[node]), np.zeros(2)) for node, text in texts.items()
        ]
    if not few and all(text.isdigit() for text in texts.values()):
        return []
    chosen: list[Name] = []
    for node, text in texts.items():
        reach = _reach(text, _SIZE * em)
        sides = [Name(node, text, _SIZE * em, side * (radii[node] + 1 + reach)) for side in _SIDES]
        covered = [
            np.count_nonzero((abs(places - places[node] - name.offset) < reach + 0.6 * radii[:, None]).all(1))
            for name in sides
        ]
        best_first = (sides[side] for side in np.argsort(covered, kind="stable"))
        chosen += [name for name in best_first if _is_clear(name, chosen, places)][:1]
    return chosen


def group_names(scene: Scene, labels: list[str], places: Floats, em: float) -> list[Name]:
    """The legend's labels above their groups, since colours repeat and do not survive grey print."""
    chosen: list[Name] = []
    for (member, _), label in zip(largest_groups(scene), labels, strict=True):
        x, y = places[scene.labels == scene.labels[member]].T
        above = np.array([np.median(x), np.quantile(y, 0.98, method="higher") + 0.95 * em])
        name = Name(member, shortened(label.rpartition(" (")[0], 24), _SIZE * em, above - places[member])
        if _is_clear(name, chosen, places):
            chosen.append(name)
    return chosen


def _is_clear(name: Name, others: list[Name], places: Floats) -> bool:
    centre, reach = places[name.node] + name.offset, name.reach
    return all(
        (abs(centre - places[other.node] - other.offset) > reach + other.reach).any() for other in others
    )


def _reach(text: str, size: float) -> Floats:
    return np.array([size * (0.3 * _columns(text) + 0.1), size * 0.62])


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
