"""The marks that the papers' charts are made of."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...figures.style import ACCENT, MUTED, PALETTE, axis, base_layout
from .estimates import Curve, Estimate

__all__ = [
    "CUTS",
    "NEARBY",
    "NULL",
    "OTHER",
    "PAPER",
    "PLOT_CONFIG",
    "SECEDER",
    "Look",
    "Plot",
    "Trace",
    "chart",
    "fitted",
    "histogram",
    "line",
    "log_axis",
    "paper_level",
    "paper_points",
    "points",
]

Plot = dict[str, Any]
Trace = dict[str, Any]

PLOT_CONFIG = {
    "responsive": True,
    "displaylogo": False,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"format": "svg", "width": 720, "height": 480},
}


class Look(NamedTuple):
    """Series differ in symbol as well as colour."""

    name: str
    colour: str
    symbol: str

    @property
    def is_open(self) -> bool:
        return self.symbol.endswith("open")

    @property
    def dash(self) -> str:
        return "dot" if self.is_open else "solid"

    def named(self, name: str) -> Look:
        return self._replace(name=name)


SECEDER = Look("Seceder", ACCENT, "circle")
NULL = Look("Null model", MUTED, "square")
NEARBY = Look("spare = nearby", PALETTE[2], "diamond-open")
OTHER = Look("", PALETTE[4], "triangle-up")
PAPER = Look("The paper", PALETTE[6], "star")
CUTS = {
    "oldest": Look("Cut oldest (A)", PALETTE[0], "circle"),
    "newest": Look("Cut newest (B)", PALETTE[1], "diamond-open"),
}


def chart(
    traces: Sequence[Trace], x: dict[str, Any], y: dict[str, Any], tag: str = "", **layout: Any
) -> Plot:
    """`tag` tells it from its neighbours, also when it is shown without its caption."""
    frame = {"showline": True, "ticks": "outside", "ticklen": 4, "tickcolor": MUTED, "linecolor": MUTED}
    axes = {"xaxis": {**x, **frame, "zeroline": False}, "yaxis": {**y, **frame}}
    # Dragging would zoom, and so keep a finger from scrolling the page.
    result = base_layout(**axes, hovermode="closest", dragmode=False, showlegend=True) | layout
    result["font"]["size"] = 14
    result["legend"]["font"] = {"size": 13}
    if result["showlegend"]:
        # Room for two rows of legend keeps neighbouring charts level.
        result["margin"]["t"] = 64
    if tag:
        corner = {
            "xref": "paper",
            "yref": "paper",
            "x": 0.98,
            "y": 0.99,
            "xanchor": "right",
            "yanchor": "top",
        }
        result["annotations"] = [{"text": f"<b>{tag}</b>", "showarrow": False, **corner}]
    return {"data": list(traces), "layout": result}


def log_axis(title: str, digits: Sequence[float] = (1, 2, 5), **settings: Any) -> dict[str, Any]:
    """Labelled at these multiples of the powers of ten or, with none, as powers."""
    if not digits:
        return axis(title, type="log", dtick=1, exponentformat="power", **settings)
    ticks = [digit * 10**power for power in range(5) for digit in digits]
    return axis(title, type="log", tickvals=ticks, tickformat="~g", tickangle=0) | settings


def _plain(values: ArrayLike) -> list[float | None]:
    """As JSON has no NaN."""
    return [value if math.isfinite(value) else None for value in np.asarray(values).tolist()]


def points(look: Look, means: Mapping[Any, Estimate], *, joined: bool = False, size: int = 8) -> Trace:
    outline = {"width": 1.6 if look.is_open else 0}
    trace = {
        "type": "scatter",
        "name": look.name,
        "mode": "lines+markers" if joined else "markers",
        "x": list(means),
        "y": _plain([mean.value for mean in means.values()]),
        "marker": {"color": look.colour, "symbol": look.symbol, "size": size, "line": outline},
        "line": {"color": look.colour, "width": 1.5},
    }
    if any(errors := _plain([mean.error for mean in means.values()])):
        trace["error_y"] = {"array": errors, "color": look.colour, "thickness": 1.2, "width": 0}
    return trace


def line(look: Look, x: ArrayLike, y: ArrayLike, *, legend: bool = True, **style: Any) -> Trace:
    return {
        "type": "scatter",
        "name": look.name,
        "mode": "lines",
        "x": _plain(x),
        "y": _plain(y),
        "line": {"color": look.colour, "width": 2, **style},
        "showlegend": legend,
    }


def histogram(look: Look, values: ArrayLike, width: int) -> Trace:
    """The share of whole numbers in each bin of this width, as a shaded outline."""
    bins = np.asarray(values, np.int64) // width
    first = bins.min() - 1
    shares = np.append(np.bincount(bins - first), 0) / len(bins)
    centres = (first + np.arange(len(shares))) * width + (width - 1) / 2
    tint = "rgba({},{},{},0.18)".format(*bytes.fromhex(look.colour[1:]))
    return line(look, centres, shares, shape="hvh", dash=look.dash) | {"fill": "tozeroy", "fillcolor": tint}


def fitted(look: Look, curve: Curve, over: Sequence[float]) -> Trace:
    x = np.geomspace(min(over), max(over), 40)
    return line(look.named(f"{look.name}, fit"), x, curve(x), legend=False, width=1.5, dash=look.dash) | {
        "hoverinfo": "skip"
    }


def paper_level(value: float, over: Sequence[float], name: str = "Paper’s limit") -> Trace:
    return line(PAPER.named(name), [min(over), max(over)], [value, value], dash="dash", width=1.5)


def paper_points(values: Mapping[Any, float]) -> Trace:
    return points(PAPER, {x: Estimate(y) for x, y in values.items()}, size=15)
