"""Charts of how something is spread at one step."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..graph.arrays import Floats, Integers
from ..graph.network import Network
from ..measures.partitions import polarisation, two_values
from ..measures.structure import degree_distribution
from .chart import Chart, plain_text
from .style import ACCENT, MUTED, axis, base_layout

__all__ = ["degree_chart", "polarisation_chart", "size_chart", "trait_chart"]

_DOTS = {"type": "scatter", "mode": "markers", "marker": {"color": ACCENT, "size": 7, "opacity": 0.7}}


def _figure(data: list[dict[str, Any]], x: dict[str, Any], y: dict[str, Any]) -> dict[str, Any]:
    return {"data": data, "layout": base_layout(xaxis=x, yaxis=y, showlegend=len(data) > 1, bargap=0.15)}


def _log_axis(title: str, highest: float) -> dict[str, Any]:
    ticks = [tick for power in range(7) for tick in (10**power, 3 * 10**power)]
    return axis(title, type="log", range=[-0.1, math.log10(max(highest, 3)) + 0.15], tickvals=ticks)


def degree_chart(network: Network) -> Chart:
    found = degree_distribution(network)
    degree, share, poisson = found.degree.tolist(), found.share.tolist(), found.poisson.tolist()
    # Axes that followed every sample would never be still.
    widest = 10 * math.ceil((degree[-1] + 1) / 10)
    highest = math.ceil(10 * max(*share, 1.4 * max(poisson))) / 10
    expected = {"type": "scatter", "mode": "lines", "line": {"color": MUTED, "dash": "dot", "width": 1.6}}
    data = [
        {"type": "bar", "name": "This network", "x": degree, "y": share, "marker": {"color": ACCENT}},
        {**expected, "name": "Poisson", "x": degree, "y": poisson},
    ]
    return Chart(
        "degrees",
        "Degrees",
        "The share of nodes with k links, against the Poisson law of a random network.",
        _figure(data, axis("Degree k", range=[-0.6, widest]), axis("Share of nodes", range=[0, highest])),
        {"degree": degree, "share": share, "poisson": poisson},
        "P(k)",
    )


def size_chart(fragments: Integers) -> Chart:
    size, count = (column.tolist() for column in np.unique(np.bincount(fragments), return_counts=True))
    return Chart(
        "sizes",
        "Fragment sizes",
        "How many fragments there are of each size.",
        _figure(
            [{**_DOTS, "x": size, "y": count, "hovertemplate": "%{y} of size %{x}<extra></extra>"}],
            _log_axis("Fragment size s", len(fragments)),
            _log_axis("Fragments", max(count)),
        ),
        {"size": size, "fragments": count},
    )


def polarisation_chart(leaders: Integers, network: Network, attribute: str) -> Chart:
    values: Sequence[Any] = network.attributes[attribute]
    first, second = (plain_text(value) for value in two_values(values) or ())
    heads, sizes = np.unique(leaders, return_counts=True)
    theta = [None if math.isnan(value) else value for value in polarisation(leaders, values).tolist()]
    names = network.names_of(heads)
    # Fragments of the same size and make-up would be drawn on top of each other.
    points = {(value, size): name for value, size, name in zip(theta, sizes.tolist(), names, strict=True)}
    dots = {
        **_DOTS,
        "x": [value for value, _ in points],
        "y": [size for _, size in points],
        "text": [plain_text(name) for name in points.values()],
        "hovertemplate": "%{text}: %{y} nodes<extra></extra>",
    }
    x_axis = axis(
        f"Polarisation Θ by {plain_text(attribute)}",
        range=[-0.25, math.pi + 0.25],
        tickvals=[0, math.pi / 2, math.pi],
        ticktext=[f"0: all {second}", "π/2", f"π: all {first}"],
    )
    return Chart(
        "polarisation",
        "Polarisation",
        "Each fragment's size against its make-up: at either end it holds one kind of node only.",
        _figure([dots], x_axis, _log_axis("Fragment size s", len(leaders))),
        {"leader": names, "size": sizes.tolist(), "theta": theta},
        "Θ",
    )


def trait_chart(traits: Floats) -> Chart:
    # Bins of a round width, fixed to zero, stay in place from sample to sample.
    width = 2.0 ** math.ceil(math.log2(max(float(np.ptp(traits)), 16) / 64))
    bins, counts = np.unique(np.round(traits / width), return_counts=True)
    middles, agents = (bins * width).tolist(), counts.tolist()
    bars = {"type": "bar", "x": middles, "y": agents, "width": 0.9 * width, "marker": {"color": ACCENT}}
    span = [min(middles[0], -8) - width, max(middles[-1], 8) + width]
    return Chart(
        "distribution",
        "Traits now",
        "How many agents hold each trait at this step.",
        _figure([bars], axis("Trait", range=span), axis("Agents")),
        {"trait": middles, "agents": agents},
    )
