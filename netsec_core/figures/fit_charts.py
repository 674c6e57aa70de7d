"""A network beside the seceder model that was fitted to it."""

from typing import Any

from ..models.base import Table
from .measure_names import name_of
from .style import MUTED, PALETTE, axis, base_layout

__all__ = ["degrees_figure", "scan_figure"]

_NETWORK = PALETTE[6]
_RULES = {"anywhere": (PALETTE[0], "circle"), "nearby": (PALETTE[2], "square")}
_HOVER = "Q %{x:.3f}, C %{y:.3f}<extra></extra>"


def _spot(name: str, comparison: Table, column: str, **marker: Any) -> dict[str, Any]:
    values = dict(zip(comparison["measure"], comparison[column], strict=True))
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [values["modularity"]],
        "y": [values["transitivity"]],
        "marker": marker,
        "hovertemplate": f"{name}<br>{_HOVER}",
    }


def scan_figure(scan: Table, comparison: Table) -> dict[str, Any]:
    """The path that each rule takes through Q and C as p goes from 0 to 1, with standard deviations."""
    data = []
    for spare, (colour, symbol) in _RULES.items():
        rows = [row for row, rule in enumerate(scan["spare"]) if rule == spare]
        along = {name: [column[row] for row in rows] for name, column in scan.items()}
        bars = {"color": f"{colour}66", "thickness": 1, "width": 0}
        data.append(
            {
                "type": "scatter",
                "mode": "lines+markers+text",
                "name": f"Model, spare {spare}",
                "x": along["modularity_mean"],
                "y": along["transitivity_mean"],
                "error_x": {"array": along["modularity_sd"], **bars},
                "error_y": {"array": along["transitivity_sd"], **bars},
                "text": [f"p = {p:g}" if p == 0 or (p, spare) == (1, "nearby") else "" for p in along["p"]],
                "textposition": "top left",
                "textfont": {"color": colour},
                "customdata": along["p"],
                "line": {"color": colour, "width": 2},
                "marker": {"color": colour, "size": 6, "symbol": symbol},
                "hovertemplate": f"p = %{{customdata}}<br>{_HOVER}",
            }
        )
    data.append(_spot("Null model", comparison, "null_mean", color=MUTED, size=11, symbol="diamond"))
    data.append(_spot("This network", comparison, "network", color=_NETWORK, size=17, symbol="star"))
    x_axis, y_axis = (axis(name_of(name).label, zeroline=False) for name in ("modularity", "transitivity"))
    return {"data": data, "layout": base_layout(xaxis=x_axis, yaxis=y_axis, hovermode="closest")}


def degrees_figure(degrees: Table, spare: str) -> dict[str, Any]:
    colour, degree, mean = _RULES[spare][0], degrees["degree"], degrees["model_mean"]
    edges = [
        [max(0, middle + side * spread) for middle, spread in zip(mean, degrees["model_sd"], strict=True)]
        for side in (-1, 1)
    ]
    line = {"type": "scatter", "mode": "lines", "x": degree}
    band = line | {"line": {"width": 0}, "hoverinfo": "skip", "showlegend": False}
    bars = {
        "type": "bar",
        "x": degree,
        "y": degrees["network"],
        "marker": {"color": _NETWORK, "opacity": 0.75},
    }
    data = [
        bars | {"name": "This network, and its null model"},
        band | {"y": edges[0]},
        band | {"y": edges[1], "fill": "tonexty", "fillcolor": f"{colour}33"},
        line | {"name": "Model ± standard deviation", "y": mean, "line": {"color": colour, "width": 2}},
    ]
    layout = base_layout(xaxis=axis("Degree k"), yaxis=axis("Share of nodes", hoverformat=".3f"), bargap=0.15)
    layout["legend"]["traceorder"] = "normal"
    return {"data": data, "layout": layout}
