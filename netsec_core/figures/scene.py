"""What a picture of a network shows, apart from positions, and what is told of a step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from ..graph.arrays import Integers
from ..graph.network import Network
from ..measures.tracking import NO_COLOUR
from .style import PALETTE

__all__ = ["Beat", "Colouring", "Mark", "Scene", "by_attribute", "largest_groups"]

_RAMP = ("#F2C94C", "#7FC46A", "#2AA79B", "#3B77B0", "#5B4A9E")


@dataclass(frozen=True, eq=False)
class Scene:
    """Positions for it come from `Layout.settle(scene.network, scene.labels, scene.contrast)`."""

    network: Network
    labels: Integers  # (N,) each node's group, from 0 to N - 1, which the layout gathers
    contrast: float  # how firmly
    groups: Integers  # (N,) the number by which users know that group, which it keeps for life
    colours: Integers  # (N,) places in `palette`; NO_COLOUR stands for `style.LONER`
    palette: Sequence[str] = PALETTE


class Colouring(NamedTuple):
    """Colours by an attribute."""

    colours: Integers
    palette: Sequence[str]
    legend: list[tuple[str, int]]


class Mark(NamedTuple):
    node: int
    role: Literal["candidate", "lead", "second"]  # in order: considered, followed, opposed or moved
    label: str


@dataclass(frozen=True)
class Beat:
    """A sentence, and what it points at."""

    text: str
    marks: list[Mark] = field(default_factory=list)
    path: list[int] = field(default_factory=list)


def largest_groups(scene: Scene) -> list[tuple[int, int]]:
    """A member and the size of each group that a legend has room for, largest first."""
    members, sizes = np.unique(scene.labels, return_index=True, return_counts=True)[1:]
    largest = np.argsort(-sizes, kind="stable")[: min(len(PALETTE), np.count_nonzero(sizes > 1))]
    return list(zip(members[largest].tolist(), sizes[largest].tolist(), strict=True))


def by_attribute(name: str, values: Sequence[Any]) -> Colouring:
    """A colour for each of the commonest values or, for many different numbers, for each fifth."""
    plain = [value if value is None or isinstance(value, int | float) else str(value) for value in values]
    counts = Counter(value for value in plain if value is not None and value == value)
    if len(counts) > len(PALETTE) and not any(isinstance(value, str) for value in counts):
        numbers = np.array(plain, float)
        known = np.isfinite(numbers)
        edges = np.unique(np.quantile(numbers[known], np.linspace(0, 1, len(_RAMP) + 1)))
        colours = np.where(known, np.searchsorted(edges[1:-1], numbers, "right"), NO_COLOUR)
        labels = [f"{name} {edges[index]:.4g} to {edges[index + 1]:.4g}" for index in range(len(edges) - 1)]
        palette: Sequence[str] = _RAMP
    else:
        commonest = [value for value, _ in counts.most_common(len(PALETTE))]
        commonest.sort(key=lambda value: (isinstance(value, str), value))
        colour: dict[Any, int] = {value: index for index, value in enumerate(commonest)}
        colours = np.array([colour.get(value, NO_COLOUR) for value in plain], np.int64)
        labels, palette = [f"{name} {value}" for value in commonest], PALETTE
    legend = [(label, index) for index, label in enumerate(labels)]
    if (colours == NO_COLOUR).any():
        legend.append(("other or missing", NO_COLOUR))
    return Colouring(colours, palette, legend)
