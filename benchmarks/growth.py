"""The layout and the fit, at their usual size and at ten times that."""

from collections.abc import Callable, Iterator
from functools import partial

import netsec_core as ns
from netsec_core.graph.layout import Layout

from ._frame import Row, timed
from ._networks import settled

WORKS: dict[str, tuple[int, Callable[[ns.Network], object]]] = {
    "Settle a layout": (600, lambda network: Layout(network.nodes).settle(network)),
    "Fit with 8 replicates": (100, partial(ns.fit, replicates=8, seed=1, workers=1)),
}


def rows() -> Iterator[Row]:
    for name, (usual, work) in WORKS.items():
        work(settled(30, seed=1))  # loads the kernels
        for nodes in usual, 10 * usual:
            yield Row(f"{name}, N = {nodes:,}", timed(partial(work, settled(nodes, seed=1)))[0])
