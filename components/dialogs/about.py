"""The About panel: the rule of the model on screen, what to notice and to try, and whom to cite."""

from typing import Any

from dash import Dash, Input, Output, State, html, no_update
from dash.development.base_component import Component

from netsec_core.figures.views import view_class
from netsec_core.files.datasets import DATASETS
from netsec_core.models.catalogue import MODELS

from ..addresses import Address
from ..site import Site
from . import ON_SCREEN, Dialog, address_on_screen

__all__ = ["DIALOG"]


def _about(address: Address) -> list[Component]:
    model = address.recipe.model
    about = view_class(model).about
    sources = [html.P(html.A(about.paper.citation, href=about.paper.link, target="_blank", rel="noreferrer"))]
    if isinstance(address.start, str) and address.start in DATASETS:
        sources.append(html.P(f"The network: {DATASETS[address.start].credit}."))
    return [
        html.H3(f"{MODELS[model].title}: the rule"),
        html.Ol([html.Li(line) for line in about.rule]),
        html.H3("What to notice"),
        html.Ul([html.Li(line) for line in about.notice]),
        html.H3("Things to try"),
        html.Ul([html.Li(line) for line in about.things_to_try]),
        html.H3("Source"),
        *sources,
    ]


def _register(app: Dash, site: Site) -> None:
    @app.callback(
        Output("about-text", "children"),
        Input("about-dialog", "opened"),
        State(ON_SCREEN, "data"),
        prevent_initial_call=True,
    )
    def show_about(opened: bool, on_screen: Any) -> Any:
        return _about(address_on_screen(site, on_screen)) if opened else no_update


DIALOG = Dialog(
    "about",
    "About",
    "About this model",
    50,
    lambda _: html.Div(id="about-text", className="prose"),
    _register,
)
