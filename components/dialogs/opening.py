"""Open a network: a file, pasted text, a well-known one, or an earlier upload.

Nothing is stored, and the run on screen stays, until the visitor has seen the report and presses Open.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, set_props

from netsec_core.errors import InputError
from netsec_core.files.datasets import DATASETS, fetch_dataset, is_available, keep_copy
from netsec_core.files.reading_options import ReadingOptions
from netsec_core.files.reading_report import Reading, Report
from netsec_core.runs.recipe import Recipe

from ..addresses import address_of, read_address
from ..problems import sentence_for
from ..site import Site
from ..uploads import read_upload, uploaded_file
from ..visitors import current_visitor
from . import OPEN_RUN, Dialog
from .opening_layout import CORRECTIONS, correction_props, layout, network_lists, problem_note, report_card

__all__ = ["DIALOG"]

_DRAFT = [
    ("opening-file", "data"),
    ("opening-nodes", "data"),
    ("opening-largest", "checked"),
    *((f"opening-{name}", "value") for name in CORRECTIONS),
]
_BUSY = [(Output("opening-busy", "hidden"), False, True)]

# The dialog has two faces: the choice of a network, and the report on a file.
_SHOW_FACE = """(file, nodes) => {
    const set = (name, props) => dash_clientside.set_props(`opening-${name}`, props);
    for (const name of ["drop", "lists"]) set(name, { hidden: !!file });
    for (const name of ["corrections", "back", "confirm"]) set(name, { hidden: !file });
    set("paste", { hidden: !!file && !file.text });
    set("remove-nodes", { hidden: !nodes });
    set("nodes-name", { children: nodes?.name ?? "A node table adds attributes, such as a party." });
    set("problem", { children: null });
}"""


def _register(app: Dash, site: Site) -> None:
    def in_browser(script: str, *dependencies: Any) -> None:
        app.clientside_callback(script, *dependencies, prevent_initial_call=True)

    def on_server(*dependencies: Any) -> Callable[[Callable[..., Any]], Any]:
        return app.callback(*dependencies, running=_BUSY, prevent_initial_call=True)

    in_browser(_SHOW_FACE, Input("opening-file", "data"), Input("opening-nodes", "data"))
    in_browser(
        "(text) => (text?.trim() ? { text } : null)",
        Output("opening-file", "data"),
        Input("opening-text", "value"),
    )
    in_browser("() => null", Output("opening-nodes", "data"), Input("opening-remove-nodes", "n_clicks"))
    in_browser(
        # Corrections belong to one file, but outlast the editing of pasted text.
        f"(file) => Array({len(CORRECTIONS)}).fill(file?.text ? dash_clientside.no_update : null)",
        [Output(f"opening-{name}", "value") for name in CORRECTIONS],
        Input("opening-file", "data"),
    )

    @on_server(
        Output("opening-report", "children"),
        Output("opening-confirm", "disabled"),
        *(Input(*part) for part in _DRAFT),
    )
    def preview(file: Any, nodes: Any, largest: Any, *corrections: Any) -> tuple[Any, bool]:
        if file is None:
            return None, True
        try:
            found = _read(site, file, nodes, largest, *corrections)
            if isinstance(found, Recipe):
                _restore(site, found)
                return None, True
        except (InputError, OSError) as error:
            if "opening-file.data" in ctx.triggered_prop_ids:
                _offer_corrections(None, corrections)
            if " option" in str(error):
                set_props("opening-more", {"open": True})
            return problem_note(sentence_for(error)), True
        _offer_corrections(found.report, corrections)
        return report_card(found), False

    @on_server(Input("opening-confirm", "n_clicks"), *(State(*part) for part in _DRAFT))
    @_telling_problems
    def confirm(_: int, file: Any, *draft: Any) -> None:
        if isinstance(found := _read(site, file, *draft), Reading):
            _keep_if_well_known(site, file)
            _open({"edit": {"network": site.shelf.keep(current_visitor(), found.network)}})

    @on_server(Input("opening-back", "n_clicks"))
    def go_back(_: int) -> None:
        _forget_draft()

    @on_server(Input({"opening": "use", "key": ALL}, "n_clicks"), State("opening-largest", "checked"))
    @_telling_problems
    def use(_: list[int], largest: Any) -> None:
        if key := _pressed_key():
            _open({"edit": {"network": _key_to_open(site, key, bool(largest))}})

    @on_server(Input("opening-open", "n_clicks"), Input({"opening": "delete", "key": ALL}, "submit_n_clicks"))
    @_telling_problems
    def list_networks(*_: Any) -> None:
        if key := _pressed_key():
            site.shelf.delete(current_visitor(), key)
        if key or ctx.triggered_id == "opening-open":
            set_props("opening-lists", {"children": network_lists(site, current_visitor())})
            set_props("opening-problem", {"children": None})


def _telling_problems(callback: Callable[..., None]) -> Callable[..., None]:
    @wraps(callback)
    def call(*arguments: Any) -> None:
        try:
            callback(*arguments)
        except (InputError, OSError) as error:
            set_props("opening-problem", {"children": problem_note(sentence_for(error))})

    return call


def _pressed_key() -> str | None:
    """Dash also calls back when a list's buttons merely appear."""
    is_pressed = isinstance(ctx.triggered_id, dict) and ctx.triggered[0]["value"]
    return str(ctx.triggered_id.get("key")) if is_pressed else None


def _read(site: Site, file: Any, nodes: Any, largest: Any, *corrections: Any) -> Reading | Recipe:
    given = {name: value for name, value in zip(CORRECTIONS, corrections, strict=True) if value}
    options = ReadingOptions.checked(**given, largest_component=bool(largest))
    if not (network_file := uploaded_file(file)):
        raise InputError("Choose a file first.")
    return read_upload(site.jobs, current_visitor(), network_file, options, uploaded_file(nodes))


def _keep_if_well_known(site: Site, file: Any) -> None:
    """So that lessons and figures which need it work with no connection."""
    if uploaded := uploaded_file(file):
        for name in DATASETS:
            if not is_available(name, site.folder):
                keep_copy(name, uploaded.content, site.folder)


def _offer_corrections(report: Report | None, chosen: tuple[Any, ...]) -> None:
    for name, value in zip(CORRECTIONS, chosen, strict=True):
        set_props(f"opening-{name}", correction_props(name, report, str(value or "")))


def _key_to_open(site: Site, key: str, largest: bool) -> str:
    if key in DATASETS:
        fetch_dataset(key, site.folder)
    network = site.shelf.load(current_visitor(), key)
    if largest and (part := network.largest_component()).nodes < network.nodes:
        return site.shelf.keep(current_visitor(), replace(part, title=f"{network.title}, largest component"))
    return key


def _restore(site: Site, recipe: Recipe) -> None:
    """At the step where it was saved."""
    query = replace(address_of(recipe, site.shelf, current_visitor()), step=recipe.steps or 0).query()
    read_address(query, site.shelf, current_visitor())  # so that a refusal shows here
    _open({"address": query})


def _open(wish: dict[str, Any]) -> None:
    set_props(OPEN_RUN, {"data": wish})
    set_props("opening-dialog", {"opened": False})
    _forget_draft()


def _forget_draft() -> None:
    set_props("opening-text", {"value": ""})
    for store in "opening-file", "opening-nodes":
        set_props(store, {"data": None})


DIALOG = Dialog("opening", "Open a network", "Open a network", 10, layout, _register)
