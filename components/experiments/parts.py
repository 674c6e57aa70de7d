"""Small pieces that the Experiments and Fit pages share."""

from collections.abc import Mapping
from typing import Any

import dash_mantine_components as dmc
from dash import dcc
from dash.development.base_component import Component

__all__ = ["graph", "named", "options", "select"]

_UNWANTED = "select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d", "pan2d"


def named(label: str) -> dict[str, Any]:
    return {"aria-label": label}


def options(labels: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"value": value, "label": label} for value, label in labels.items()]


def select(id: Any, labels: Mapping[str, str], value: object = None, **settings: Any) -> Component:
    """With the first choice made, unless `value` is one of them."""
    chosen = value if value in list(labels) else next(iter(labels), None)
    box: Component = dmc.Select(
        id=id, data=options(labels), value=chosen, allowDeselect=False, maxDropdownHeight=420, **settings
    )
    return box


def graph(id: str, height: int, **settings: Any) -> dcc.Graph:
    config: Any = {
        "displaylogo": False,
        "modeBarButtonsToRemove": _UNWANTED,
        "toImageButtonOptions": {"format": "svg", "filename": id},
    }
    return dcc.Graph(id=id, config=config, responsive=True, style={"height": height}, **settings)
