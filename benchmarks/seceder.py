"""A whole seceder step, against only its three eccentricities in NetworKit."""

from collections.abc import Iterator

import networkit
import numpy as np

import netsec_core as ns

from ._frame import SEEDS, Race, Row, compare
from ._networks import as_networkit, settled

STEPS = 2000


def race(nodes: int, seed: int) -> Race:
    network = settled(nodes, seed)

    def ours() -> ns.Seceder:
        model = ns.Seceder(network=network, seed=seed)
        model.advance(STEPS)
        return model

    # The peer searches one fixed network, the one that our last step finds, and rewires nothing.
    model = ns.Seceder(network=network, seed=seed)
    model.advance(STEPS - 1)
    graph = as_networkit(model.network)
    model.advance()
    sources = (
        np.random.default_rng(seed).integers(nodes, size=3 * STEPS - 3).tolist() + model.last_move.candidates
    )
    eccentricity = networkit.distance.Eccentricity.getValue

    def peer() -> list[int]:
        return [eccentricity(graph, source)[1] for source in sources]

    return Race(ours, peer, lambda model, found: model.last_move.eccentricities == found[-3:])


def rows() -> Iterator[Row]:
    networkit.setNumberOfThreads(1)
    for nodes in 600, 1800, 10_000:
        races = (race(nodes, seed) for seed in SEEDS)
        yield compare(f"Seceder step, N = {nodes:,}", "NetworKit", 15, races, per=STEPS)
