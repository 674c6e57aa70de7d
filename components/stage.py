"""The elements that the player fills: the network, its narration and transport, and the charts."""

from collections.abc import Sequence

import dash_cytoscape
import plotly
from dash import dcc, html
from dash.development.base_component import Component

from .playback.channel import ORDER
from .site import Site

__all__ = ["module_call", "workbench"]


def workbench(site: Site, side: Component, toolbar: Sequence[Component] = ()) -> html.Div:
    """A page with `side` on the left. `assets/player/dashboard_stage.js` brings it to life."""
    panes = [
        html.Div(_network(id), className="pane", hidden=id != "network") for id in ("network", "network-2")
    ]
    stage = html.Section(
        [
            html.Div(toolbar, className="toolbar"),
            html.Div(panes, className="panes"),
            html.Div(className="narration"),
            html.Div(className="transport"),
        ],
        className="stage",
        **{"aria-label": "The run"},  # type: ignore[arg-type]
    )
    charts = html.Section(className="charts", **{"aria-label": "Charts"})  # type: ignore[arg-type]
    places = {
        "data-frames": site.path("_frames/"),
        "data-plotly": site.path(f"_plotly/{plotly.__version__}.js"),
    }
    return html.Div([side, stage, charts, dcc.Store(ORDER)], className="workbench", **places)  # type: ignore[arg-type]


def _network(id: str) -> dash_cytoscape.Cytoscape:
    return dash_cytoscape.Cytoscape(
        id=id,
        className="cytoscape",
        elements=[],
        layout={"name": "preset", "fit": False},
        autoRefreshLayout=False,
        autounselectify=True,
        boxSelectionEnabled=False,
        minZoom=0.001,
        maxZoom=5,
        style={},
    )


def module_call(site: Site, module: str, call: str) -> str:
    """JavaScript that calls into a module of `assets/player`, for a clientside callback."""
    return f'import("{site.path(f"assets/player/{module}.js")}").then((module) => module.{call})'
