"""Where nodes are drawn: a force layout that follows a changing network.

Positions are not results, so this is the one place where sums may be reordered and sampled.
Nodes repel as 1/distance and fall towards the centre in proportion to it, which alone would
spread them evenly over an ellipse of radius about √N. Links and groups then gather them.
"""

import numpy as np

from .arrays import Floats, Integers
from .jit import kernel, sloppy_inner
from .network import Network

__all__ = ["Layout"]

_ASPECT = 1.25  # width to height
_SPRING = 8.0
_COHESION = 1.5
_WITNESSES = 2048  # in a larger network each node feels so many others, standing in for all


class Layout:
    """
    >>> from netsec_core import random_network
    >>> layout = Layout(50)
    >>> layout.settle(random_network(50, 100, seed=1))
    >>> layout.positions.shape
    (50, 2)
    """

    def __init__(self, nodes: int, positions: Floats | None = None) -> None:
        """Without positions, nodes start scattered, the same way every time."""
        if positions is None:
            positions = np.random.default_rng(0).normal(0, np.sqrt(nodes) / 3, (nodes, 2))
        self._places = np.array(np.transpose(positions), np.float32, order="C")
        self._velocities = np.zeros_like(self._places)
        self._turn = 0

    @property
    def positions(self) -> Floats:
        """(N, 2), around the origin. Close neighbours lie about one unit apart."""
        return self._places.T

    def relax(
        self, network: Network, groups: Integers | None = None, contrast: float = 0, rounds: int = 1
    ) -> float:
        """Let the forces act for some rounds, and return how far the fastest node went in the last.

        `groups` has a label from 0 to N - 1 for each node, and `contrast`, from 0 to 1, says how
        firmly to gather each and to ignore the links between them.
        """
        nodes, (sources, targets) = network.nodes, network.links.T
        groups = np.zeros(nodes, np.int64) if groups is None else groups.astype(np.int64, copy=False)
        degrees = network.degrees
        # A hub's links are slack, or a dense network would collapse into a dot.
        springs = _SPRING / np.sqrt(degrees[sources] * degrees[targets] + 6)
        springs[groups[sources] != groups[targets]] *= (1 - 0.9 * contrast) ** 2
        first, self._turn = self._turn, self._turn + rounds
        return _relax(
            self._places,
            self._velocities,
            network.links,
            springs,
            groups,
            _COHESION * contrast,
            np.empty((5, nodes), np.float32),
            np.empty((3, nodes), np.float64),
            first,
            self._turn,
        )

    def settle(self, network: Network, groups: Integers | None = None, contrast: float = 0) -> None:
        """Relax until the picture is near rest."""
        self.relax(network, groups, contrast, rounds=int(np.clip(150_000 // max(network.nodes, 1), 80, 300)))


@sloppy_inner
def _push(x: np.float32, y: np.float32, others_x: Floats, others_y: Floats) -> tuple[float, float, float]:
    """The repulsion on a point, and how fast it changes as the point moves."""
    push_x = push_y = stiffness = np.float32(0)
    for other in range(len(others_x)):
        apart_x, apart_y = x - others_x[other], y - others_y[other]
        nearness = np.float32(1) / (apart_x * apart_x + apart_y * apart_y + np.float32(0.05))
        along_x, along_y = apart_x * nearness, apart_y * nearness
        push_x += along_x
        push_y += along_y
        stiffness += along_x * along_x + along_y * along_y
    return float(push_x), float(push_y), float(stiffness)


@kernel
def _relax(
    places: Floats,
    velocities: Floats,
    links: Integers,
    springs: Floats,
    groups: Integers,
    cohesion: float,
    forces: Floats,
    centres: Floats,
    first_turn: int,
    last_turn: int,
) -> float:
    x, y, nodes, fastest = places[0], places[1], len(groups), 0.0
    force_x, force_y, stiffness = forces[0], forces[1], forces[2]
    witnesses = min(nodes, _WITNESSES)
    others_x, others_y = forces[3][:witnesses], forces[4][:witnesses]
    for turn in range(first_turn, last_turn):
        for node in range(nodes):
            centres[0, node] = centres[1, node] = centres[2, node] = 0
        for node in range(nodes):
            centres[0, groups[node]] += x[node]
            centres[1, groups[node]] += y[node]
            centres[2, groups[node]] += 1

        for witness in range(witnesses):
            node = (witness * nodes // witnesses + turn) % nodes
            others_x[witness], others_y[witness] = x[node], y[node]
        for node in range(nodes):
            push_x, push_y, crowding = _push(x[node], y[node], others_x, others_y)
            group, share = groups[node], nodes / witnesses
            force_x[node] = share * push_x - x[node] / _ASPECT
            force_y[node] = share * push_y - y[node]
            force_x[node] += cohesion * (centres[0, group] / centres[2, group] - x[node])
            force_y[node] += cohesion * (centres[1, group] / centres[2, group] - y[node])
            stiffness[node] = 1 + cohesion + 0.6 * share * crowding

        for link in range(len(links)):
            source, target, spring = links[link, 0], links[link, 1], springs[link]
            pull_x, pull_y = spring * (x[target] - x[source]), spring * (y[target] - y[source])
            force_x[source] += pull_x
            force_y[source] += pull_y
            force_x[target] -= pull_x
            force_y[target] -= pull_y
            stiffness[source] += spring
            stiffness[target] += spring

        # Dividing by the stiffness gives each node the longest step that cannot overshoot.
        fastest = 0.0
        for node in range(nodes):
            for axis in range(2):
                velocity = 0.6 * velocities[axis, node] + 0.6 * forces[axis, node] / stiffness[node]
                velocities[axis, node] = velocity
                places[axis, node] += velocity
                fastest = max(fastest, abs(velocity))
    return fastest
