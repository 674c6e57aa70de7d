"""The models and measures on awkward shapes. Times that grow faster than the job show up here."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import netsec_core as ns

from ._frame import Row, timed

NODES = 100_000


def linked(sources: np.ndarray, targets: np.ndarray) -> ns.Network:
    links = np.column_stack((sources, targets))
    return ns.Network(range(links.max() + 1), links, np.ones(len(links)))


def shapes() -> dict[str, ns.Network]:
    later = np.arange(1, NODES)
    return {
        "random": ns.random_network(NODES, 3 * NODES, 1),
        "grown": ns.barabasi_albert(NODES, 2, 1),
        "chain": linked(later - 1, later),
        "star with a tail": linked(np.where(later < NODES - 3, 0, later - 1), later),
        "25,000 components": linked(later[later % 4 > 0] - 1, later[later % 4 > 0]),
        "dense": ns.random_network(200, 19_700, 1),
    }


def seceder_samples(network: ns.Network) -> None:
    model = ns.Seceder(network=network, seed=1)
    model.sample()
    model.advance(100)
    model.sample()


WORKS: dict[str, Callable[[ns.Network], object]] = {
    "measure": ns.measure,
    "null sample": ns.null_sample,
    "whole split": ns.split,
    "1,000 seceder steps": lambda network: ns.Seceder(network=network, seed=1).advance(1000),
    "two seceder samples and a null level": seceder_samples,
}


def rows() -> Iterator[Row]:
    for work in WORKS.values():
        work(ns.random_network(30, 60, 1))
    for shape, network in shapes().items():
        for name, work in WORKS.items():
            yield Row(f"{shape}: {name}", timed(partial(work, replace(network)), repeats=1)[0])
