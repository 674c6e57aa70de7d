"""The Explore page: a model running live, between its controls and its charts."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, dcc, html
from dash.development.base_component import Component

from ..controls import control_panel
from ..dialogs import ON_SCREEN, OPEN_RUN, Dialog
from ..discovery import defined_in
from ..site import Site
from ..stage import module_call, workbench
from . import Page

__all__ = ["PAGE"]

_DIALOGS: list[Dialog] = defined_in("dialogs", "DIALOG")


def _layout(site: Site, query: str) -> Component:
    start = html.Div(
        [
            html.Span(id="start-title"),
            html.Button(id="generate", className="icon-button", title=_GENERATE, **_CLOSE),
        ],
        className="start",
    )
    buttons = [
        html.Button(dialog.button, id=f"{dialog.name}-open", className="button") for dialog in _DIALOGS
    ]
    modals = [
        dmc.Modal(
            dialog.layout(site),
            id=f"{dialog.name}-dialog",
            title=dialog.title,
            size=dialog.width,
            closeButtonProps={"aria-label": "Close"},
        )
        for dialog in _DIALOGS
    ]
    return html.Div(
        [
            html.H1("Explore", className="unseen"),
            workbench(site, control_panel(), [start, *buttons]),
            dcc.Store(ON_SCREEN),
            dcc.Store(OPEN_RUN),
            *modals,
        ],
        id="explore",
    )


_GENERATE = "Go back to a generated network"
_CLOSE: dict[str, Any] = {"data-icon": "close", "aria-label": _GENERATE}


def _register(app: Dash, site: Site) -> None:
    def part(name: str) -> dict[str, Any]:
        return {"model": ALL, "name": ALL, "part": name}

    reporting = {"slider": "value", "entry": "value", "choice": "value", "switch": "checked"}
    app.clientside_callback(
        f"""(_, ...ids) => {{
            window.explorePage = {module_call(site, "explore", "explore(ids.flat())")};
            return dash_clientside.no_update;
        }}""",
        Output("explore", "key"),  # Dash calls nothing without an output when a page appears.
        Input("explore", "id"),
        *(State(part(name), "id") for name in reporting),
    )
    app.clientside_callback(
        """() => {
            const changes = dash_clientside.callback_context.triggered;
            window.explorePage?.then(({ controls }) => controls.changed(changes));
        }""",
        *(Input(part(name), prop) for name, prop in (reporting | {"new": "n_clicks"}).items()),
        *(Input(id, "value") for id in ("model", "preset", "colour")),
        *(Input(id, "n_clicks") for id in ("generate", "split")),
        prevent_initial_call=True,
    )
    app.clientside_callback(
        "(wish) => { if (wish) window.explorePage.then((page) => page.openRun(wish)); }",
        Input(OPEN_RUN, "data"),
        prevent_initial_call=True,
    )
    for dialog in _DIALOGS:
        app.clientside_callback(
            f"(n) => {{ if (n) window.explorePage.then((page) => page.showDialog('{dialog.name}')); }}",
            Input(f"{dialog.name}-open", "n_clicks"),
            prevent_initial_call=True,
        )
        dialog.register(app, site)


PAGE = Page("", "Explore", 0, _layout, _register)
