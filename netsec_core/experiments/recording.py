"""What a sweep records of a run, and the ways of recording that all models share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from ..files.csv_text import as_columns
from ..graph.arrays import Integers
from ..graph.network import Network
from ..measures.null_model import null_sample
from ..models.base import Sample, Table
from ..runs.run import Run
from .workers import stop_if_cancelled

__all__ = [
    "KEEPABLE",
    "Measures",
    "Outcome",
    "Protocol",
    "advance",
    "counts_table",
    "finish",
    "null_levels",
    "sampled",
]

KEEPABLE = ("series", "distributions", "networks")

Measures = dict[str, float | None]


@dataclass(frozen=True)
class Protocol:
    """What is recorded of each run, beside the measures that are always taken."""

    null: int  # samples of the null model
    measures: tuple[str, ...]  # the optional kinds
    keep: tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    """What a run leaves behind. All of it is plain JSON."""

    measures: Measures
    tables: dict[str, Table] = field(default_factory=dict)  # `series`, `degrees`, `sizes`, if kept
    files: dict[str, str] = field(default_factory=dict)  # the final state's tables as CSV, if kept


def advance(run: Run, step: int) -> None:
    """Without samples, and in slices so that cancelling is felt."""
    model = run.model
    nodes = model.parameters.nodes if model.given is None else model.given.nodes
    while model.step < step:
        stop_if_cancelled()
        model.advance(min(step - model.step, max(200, 10**7 // nodes)))


def sampled(run: Run) -> list[Sample]:
    samples = []
    for sample in run.replay():
        stop_if_cancelled()
        samples.append(sample)
    return samples


def finish(run: Run, protocol: Protocol) -> dict[str, Table]:
    if "series" in protocol.keep:
        return {"series": as_columns(sampled(run))}
    advance(run, run.steps)
    return {}


def counts_table(name: str, values: Integers) -> Table:
    distinct, counts = np.unique(values, return_counts=True)
    return {name: distinct.tolist(), "count": counts.tolist()}


def null_levels(network: Network, seed: int, samples: int, take: Callable[[Network], Measures]) -> Measures:
    """Means over the null samples in which each measure is defined."""
    taken = []
    for sample in range(samples):
        stop_if_cancelled()
        taken.append(take(null_sample(network, seed, sample)))
    defined = {name: [v for v in values if v is not None] for name, values in as_columns(taken).items()}
    return {f"null_{name}": fmean(values) if values else None for name, values in defined.items()}
