"""The Compare dialog: a second run beside the first, differing in what the user picks."""

from typing import Any, get_args

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, html, no_update, set_props
from dash.development.base_component import Component

from netsec_core.errors import InputError
from netsec_core.models.catalogue import MODELS

from ..addresses import Address, value_text
from ..site import Site
from . import ON_SCREEN, OPEN_RUN, Dialog, address_on_screen

__all__ = ["DIALOG"]


def _layout(site: Site) -> Component:
    buttons = [
        html.Button("Run side by side", id="compare-start", className="button primary"),
        html.Button("Show one run", id="compare-stop", className="button"),
    ]
    return html.Div(
        [
            html.P(
                "Both runs have the same seed and starting network. Choose what is different on the right."
            ),
            html.Table(id="compare-table"),
            html.P(id="compare-problem", className="problem", role="alert"),
            html.Div(buttons, className="actions"),
        ],
        className="prose",
    )


def _table(address: Address) -> list[Component]:
    declared, left = MODELS[address.recipe.model].Parameters, address.recipe.parameters_at(address.step)
    rows = []
    for name, about in declared.about().items():
        if about.generator:
            continue
        kind = declared.model_fields[name].annotation
        choices = ("false", "true") if kind is bool else get_args(kind)
        settings = {
            "id": {"compare": name},
            "value": value_text(address.versus.get(name, left[name])),
            "aria-label": f"{about.label}, on the right",
        }
        entry = (
            dmc.SegmentedControl(data=list(choices), size="xs", **settings)
            if choices
            else dmc.TextInput(**settings)
        )
        rows.append(
            html.Tr(
                [
                    html.Th([about.label, " ", html.I(about.symbol)]),
                    html.Td(value_text(left[name])),
                    html.Td(entry),
                ]
            )
        )
    return [html.Thead(html.Tr([html.Td(), html.Th("Left"), html.Th("Right")])), html.Tbody(rows)]


def _differences(address: Address, right: dict[str, str]) -> dict[str, Any]:
    left = address.recipe.parameters_at(address.step)
    versus = {name: value for name, value in address.against(right).versus.items() if value != left[name]}
    if not versus:
        raise InputError("The two runs would be the same. Change a value on the right.")
    return versus


def _register(app: Dash, site: Site) -> None:
    @app.callback(
        Output("compare-table", "children"),
        Output("compare-stop", "hidden"),
        Input("compare-dialog", "opened"),
        State(ON_SCREEN, "data"),
        prevent_initial_call=True,
    )
    def show_choices(opened: bool, on_screen: Any) -> Any:
        if not opened:
            return no_update
        address = address_on_screen(site, on_screen)
        return _table(address), not address.versus

    @app.callback(
        Output("compare-problem", "children"),
        Input("compare-start", "n_clicks"),
        Input("compare-stop", "n_clicks"),
        State({"compare": ALL}, "id"),
        State({"compare": ALL}, "value"),
        State(ON_SCREEN, "data"),
        prevent_initial_call=True,
    )
    def compare(_start: int, _stop: int, ids: list[dict[str, str]], values: list[str], on_screen: Any) -> str:
        versus = {}
        if ctx.triggered_id == "compare-start":
            right = {id["compare"]: value for id, value in zip(ids, values, strict=True)}
            try:
                versus = _differences(address_on_screen(site, on_screen), right)
            except InputError as error:
                return str(error).removeprefix("vs: ")
        set_props(OPEN_RUN, {"data": {"edit": {"vs": versus}}})
        set_props("compare-dialog", {"opened": False})
        return ""


DIALOG = Dialog("compare", "Compare", "Side by side", 20, _layout, _register, 600)
