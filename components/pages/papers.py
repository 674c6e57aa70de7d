"""The Papers page: both papers' figures computed afresh, each with the verdicts on its claims."""

import flask
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx, set_props
from dash.development.base_component import Component

from ..site import Site
from . import Page

__all__ = ["PAGE"]


def _layout(site: Site, query: str) -> Component:
    from ..papers.board import layout

    return layout(site)


def _register(app: Dash, site: Site) -> None:
    @app.callback(
        Input({"type": "papers-compute", "figure": ALL}, "n_clicks"),
        Input({"type": "papers-poll", "figure": "all"}, "n_intervals"),
        State({"type": "papers-shown", "figure": "all"}, "data"),
        prevent_initial_call=True,
    )
    def follow_the_work(clicks: object, polls: object, shown: object) -> None:
        from ..papers.board import changes
        from ..papers.work import request

        for name, part in ctx.triggered_prop_ids.items():
            if name.endswith(".n_clicks") and isinstance(part, dict):
                request(site, part.get("figure"))
        for part, props in changes(site, shown):
            set_props(part, props)

    app.clientside_callback(
        ClientsideFunction("papers", "drawWhenNear"),
        Output("papers", "key"),  # Dash calls nothing without an output when a page appears.
        Input("papers", "id"),
    )

    def papers_file(name: str) -> flask.Response:
        from ..papers.files import serve

        return serve(site, name)

    app.server.add_url_rule("/_papers/<name>", view_func=papers_file)


PAGE = Page("papers", "Papers", 40, _layout, _register)
