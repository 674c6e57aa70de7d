"""How long a run will take, roughly: enough to size batches and to warn before a long wait."""

import math

from .design import Point, Sweep

__all__ = ["nominal_seconds", "size_of"]


def size_of(sweep: Sweep, point: Point) -> tuple[int, int]:
    """Its nodes and links."""
    if sweep.network is not None:
        return sweep.network.nodes, sweep.network.edges
    nodes = point.parameters["nodes"]
    return nodes, point.parameters.get("edges", nodes * point.parameters.get("attach", 0))


def nominal_seconds(sweep: Sweep, point: Point) -> float:
    """Of one run on one core."""
    nodes, edges = size_of(sweep, point)
    size, steps, protocol = nodes + edges, point.steps or 0, sweep.protocol
    if sweep.model == "traits":
        return 2e-4 + 3e-8 * steps
    if sweep.model == "splitting":
        return (1 + protocol.null) * (5e-4 + 5e-8 * size * math.log2(size))
    return 1e-3 + steps * (1e-6 + 7e-10 * size) + (1 + protocol.null) * 5e-7 * size
