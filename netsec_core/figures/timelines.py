"""Charts over a run's steps. They are templates, filled from rows here and in the player alike.

A trace's `meta` says which column of the rows it shows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..graph.arrays import Floats
from ..measures.tracking import COLOURS, NO_COLOUR, Tracked
from .style import ACCENT, MUTED, axis, base_layout, colour_of

__all__ = [
    "History",
    "Row",
    "Timeline",
    "branching",
    "branching_column",
    "line",
    "reference_line",
    "river",
    "river_column",
]

Row = dict[str, Any]
"""What the timelines need of one sample, beginning with `step`."""


class History:
    """Every `stride`-th row of a run, with the stride doubling so that at most `limit` are kept."""

    def __init__(self, limit: int) -> None:
        self.limit, self.stride, self.count = limit, 1, 0
        self.rows: list[Row] = []
        self.latest: Row = {}

    @property
    def keeps_next(self) -> bool:
        return self.count % self.stride == 0

    def add(self, row: Row) -> None:
        if self.keeps_next:
            self.rows.append(row)
        self.count, self.latest = self.count + 1, row
        if len(self.rows) > self.limit:
            self.stride, self.rows = 2 * self.stride, self.rows[::2]


@dataclass(frozen=True, eq=False)
class Timeline:
    name: str
    title: str
    explanation: str
    traces: list[dict[str, Any]]
    y_axis: dict[str, Any]
    symbol: str = ""

    def figure(self, history: History, changes: Sequence[tuple[int, str]] = ()) -> dict[str, Any]:
        """`changes` are marked: the step of each, and what changed."""
        mark = {"type": "line", "yref": "paper", "y0": 0, "y1": 1}
        label = {"textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "top"}
        layout = base_layout(
            xaxis=axis("Step", zeroline=False),
            yaxis=axis(f"{self.title} {self.symbol}".strip(), **self.y_axis),
            showlegend=len(self.traces) > 1,
            shapes=[
                {
                    **mark,
                    "x0": step,
                    "x1": step,
                    "line": {"color": MUTED, "width": 1},
                    "label": {"text": text, "font": {"size": 10}, **label},
                }
                for step, text in changes
            ],
        )
        return {"data": [_filled(trace, history) for trace in self.traces], "layout": layout}


def _filled(trace: dict[str, Any], history: History) -> dict[str, Any]:
    rows = history.rows
    if trace["type"] == "scatter" and rows and history.latest["step"] > rows[-1]["step"]:
        rows = [*rows, history.latest]
    steps, values = [row["step"] for row in rows], [row[trace["meta"]] for row in rows]
    if trace["type"] == "scatter":
        return {**trace, "x": steps, "y": values}
    if trace["type"] == "heatmap":
        return {**trace, "x": steps, "z": values}
    width = steps[1] if len(steps) > 1 else 1
    return {
        **trace,
        "x": [step for step, column in zip(steps, values, strict=True) for _ in column],
        "y": [value for column in values for value in column],
        "xbins": {"start": -width / 2, "size": width},
    }


def line(column: str, name: str, colour: str = ACCENT, **style: Any) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "meta": column,
        "name": name,
        "line": {"color": colour, "width": 1.6, **style},
    }


def reference_line(column: str, name: str) -> dict[str, Any]:
    return line(column, name, MUTED, dash="dot", width=1.4)


def river(cells: int) -> dict[str, Any]:
    """Groups as bands of their own colour, as wide as their share of the nodes."""
    shades = COLOURS + 1
    return {
        "type": "heatmap",
        "meta": "river",
        "transpose": True,
        "y0": 0.5 / cells,
        "dy": 1 / cells,
        "zmin": NO_COLOUR - 0.5,
        "zmax": COLOURS - 0.5,
        "colorscale": [
            [(shade + edge) / shades, colour_of(shade + NO_COLOUR)]
            for shade in range(shades)
            for edge in (0, 1)
        ],
        "showscale": False,
        "hoverinfo": "skip",
    }


def river_column(groups: Tracked, cells: int) -> list[int]:
    """The colour of each cell from the bottom up, so that the oldest group lies on top."""
    youngest_first = np.argsort(-groups.identity)
    tops = np.cumsum(groups.sizes[youngest_first]) * (cells / len(groups.labels))
    column: list[int] = groups.colour[youngest_first][tops.searchsorted(np.arange(0.5, cells))].tolist()
    return column


def branching() -> dict[str, Any]:
    """Where the agents' traits lie at each sample: the denser, the darker."""
    return {
        "type": "histogram2d",
        "meta": "traits",
        "nbinsy": 260,
        "zmin": 0,
        "zmax": 8,
        "colorscale": [[0, "rgba(47,123,196,0)"], [0.12, "rgba(47,123,196,0.5)"], [1, "rgba(47,123,196,1)"]],
        "showscale": False,
        "hoverinfo": "skip",
    }


def branching_column(traits: Floats, count: int = 100) -> list[float]:
    """So many traits, evenly spaced in rank."""
    ranks = np.linspace(0, len(traits) - 1, count).round().astype(int)
    column: list[float] = np.sort(traits)[ranks].round(1).tolist()
    return column
