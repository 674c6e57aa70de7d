"""Sweeps: the speed-up on two cores, and the overhead against a bare loop. It needs an idle machine."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import netsec_core as ns
from netsec_core.experiments.design import Sweep
from netsec_core.experiments.observing import observe

from ._frame import Row, require, timed


def _on_workers(workers: int) -> tuple[float, bytes]:
    """By the clock on the wall, with the workers' start and the writing of the folder."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        grid = {"nodes": "200,600", "mean_degree": 6, "p": "0:1:0.1"}
        ns.sweep("seceder", **grid, replicates=50, null=10, seed=1, workers=workers, out=folder)
        return time.perf_counter() - began, Path(folder, "replicates.csv").read_bytes()


def _overhead(model: str, nodes: int, replicates: int) -> Row:
    sweep = Sweep.parse(model, {"nodes": nodes}, replicates=replicates, seed=1)

    def swept() -> list[float]:
        with tempfile.TemporaryDirectory() as folder:
            runs = ns.sweep(model, nodes=nodes, replicates=replicates, seed=1, workers=1, out=folder)
        return list(runs["modularity"])

    def looped() -> list[float | None]:
        recipes = (sweep.recipe(0, replicate) for replicate in range(replicates))
        return [observe(recipe, sweep.protocol).measures["modularity"] for recipe in recipes]

    (ours, our_answer), (bare, bare_answer) = timed(swept, budget=3), timed(looped, budget=3)
    require(our_answer == bare_answer, "a sweep differs from a loop over its runs")
    return Row(
        f"Sweep of {replicates:,} {model} runs, N = {nodes:,}", ours, peer_name="a bare loop", peer=bare
    )


def rows() -> Iterator[Row]:
    for model in "seceder", "splitting":
        ns.sweep(model, nodes=50, replicates=1, null=1)  # loads the kernels
    (alone, table), (together, same_table) = _on_workers(1), _on_workers(2)
    require(table == same_table, "two workers give other bytes than one")
    yield Row(
        "Sweep of 1,100 seceder runs on two workers", together, peer_name="one worker", peer=alone, target=1.8
    )
    yield _overhead("seceder", 600, 50)
    yield _overhead("seceder", 30, 1000)
    yield _overhead("splitting", 1000, 500)
