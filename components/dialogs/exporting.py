"""The Export dialog. It turns a click into a job; `assets/player/downloads.js` follows that to its file."""

import math
from dataclasses import replace
from functools import cache
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, no_update
from dash.exceptions import PreventUpdate

from netsec_core.errors import InputError, ParameterError
from netsec_core.exports.options import ExportOptions
from netsec_core.exports.saving import Export
from netsec_core.exports.tables import table_names
from netsec_core.figures.views import view_of
from netsec_core.files.video import require_mp4
from netsec_core.models.base import NetworkModel
from netsec_core.models.catalogue import model_named
from netsec_core.runs.recipe import Recipe
from netsec_core.runs.recipe_json import recipe_to_json
from netsec_core.runs.run import Run

from ..addresses import Address, read_address, size_of
from ..playback.checkpoints import Checkpoints
from ..playback.pane import LIVE_EDGES, LIVE_NODES
from ..problems import sentence_for
from ..site import Site
from ..stage import module_call
from ..visitors import current_visitor
from . import ON_SCREEN, Dialog
from .export_downloads import add_download_routes, download_at_once, file_at_once, start_download
from .export_form import DOWNLOADS, FILM_WIDTHS, download_id, export_form

__all__ = ["DIALOG", "order_download"]

_FIELDS = {
    **dict.fromkeys(("width", "height", "chart", "table", "seconds", "film-width"), "value"),
    **dict.fromkeys(("legend", "names"), "checked"),
}
_TABLE_TITLES = {"metrics": "Traces of the measures", "edges": "Links", "membership": "Groups over time"}


def order_download(
    site: Site, visitor: str, what: str, ending: str, screen: dict[str, Any], form: dict[str, Any]
) -> dict[str, Any]:
    """The `url` of a job, or the file itself. All that the browser sent is checked."""
    if ending not in DOWNLOADS.get(what, ()):
        raise InputError("There is no such download.")
    address = _address(site, visitor, screen)
    recipe = address.recipe.until(address.step)
    stem = f"{recipe.model}-seed{recipe.seed}-step{address.step}"
    if ending == "json":  # at once, and even when no worker will start
        return file_at_once(f"{stem}.run.json", recipe_to_json(recipe).encode("utf-8"))
    if ending == "mp4":
        require_mp4()
    if what == "animation" and address.step == 0:
        raise InputError("An animation goes from the start to the step on screen. Play the run first.")

    options = _options(what, form, address)
    if options.table not in (None, *_tables(recipe.model)):
        raise InputError("Choose a table.")
    if options.chart is not None and not (options.chart.isascii() and options.chart.isidentifier()):
        raise InputError("Choose a chart.")
    asked = Export(recipe, options, screen.get("positions"), as_on_screen=True)
    part = f"{options.chart[:40]}-chart" if options.chart else options.table
    name = f"{stem}{f'-{part}' if part else ''}.{ending}"
    if what not in ("animation", "run") and size_of(recipe) <= LIVE_NODES + LIVE_EDGES:
        view = view_of(Run(address.recipe), live=True, **address.view_options)
        if what == "picture" and isinstance(view.model, NetworkModel):
            Checkpoints(site.cache, address, view).restore_before(address.step)
            asked = replace(asked, checkpoint=view.checkpoint() if view.run.step else None)
        if _is_light(view.run, address.step, options) and (file := download_at_once(site, asked, name)):
            return file
    return {"url": start_download(site, visitor, asked, name)}


def _is_light(run: Run, step: int, options: ExportOptions) -> bool:
    """Whether the rest of the way, and the file, take about a second or less."""
    samples, steps = (step - run.step) / run.every, step - run.step
    work = (size_of(run.recipe) + 1000) * (samples + steps / 100)
    return work <= 2e6 and math.prod(options.size()) <= 4e6 and options.table != "membership"


def _address(site: Site, visitor: str, screen: object) -> Address:
    if not isinstance(screen, dict) or not screen.get("address"):
        raise InputError("There is no run on screen yet.")
    return read_address(screen["address"], site.shelf, visitor)


def _options(what: str, form: dict[str, Any], address: Address) -> ExportOptions:
    """Only the fields that bear on this download, so that a slip in another does not stand in its way."""
    looks = {name: form[name] for name in ("legend", "names")}
    size = {name: form[name] or "" for name in ("width", "height")}
    film_width = form["film-width"] if form["film-width"] in tuple(FILM_WIDTHS) else None
    wanted = {
        "picture": size | looks,
        "chart": size | {"chart": form["chart"] or ""},
        "table": {"table": form["table"] or ""},
        "metrics": {"table": "metrics"},
        "animation": looks | {"seconds": form["seconds"] or "", "width": film_width},
        "run": size | looks,
    }
    return ExportOptions.checked(**address.view_options, **wanted.get(what, {}))


@cache
def _tables(model: str) -> dict[str, str]:
    run = Run(Recipe.parse(model, {"nodes": 10}, seed=0))
    next(run.replay())
    return {
        name: _TABLE_TITLES.get(name, name.replace("_", " ").capitalize()) for name in table_names(run.model)
    }


def _register(app: Dash, site: Site) -> None:
    add_download_routes(app.server, site)

    @app.callback(
        Output("export-subject", "children"),
        Output("export-network-row", "hidden"),
        Output("export-table", "data"),
        Output("export-table", "value"),
        Input("export-dialog", "opened"),
        State(ON_SCREEN, "data"),
        State("export-table", "value"),
        prevent_initial_call=True,
    )
    def describe(opened: bool, screen: object, table: object) -> tuple[Any, ...]:
        if not opened:
            raise PreventUpdate
        try:
            address = _address(site, current_visitor(), screen)
        except (InputError, OSError) as error:
            return sentence_for(error), no_update, no_update, no_update
        model, tables = model_named(address.recipe.model), _tables(address.recipe.model)
        return (
            f"{model.title}{', the first of the two runs' if address.versus else ''}, "
            f"as far as step {address.step:,}.",
            not issubclass(model, NetworkModel),
            [{"value": name, "label": title} for name, title in tables.items()],
            table if table in tuple(tables) else "nodes",
        )

    @app.callback(
        Output("export-order", "data"),
        Input(download_id(ALL, ALL, ALL), "n_clicks"),
        State(ON_SCREEN, "data"),
        *(State(f"export-{name}", prop) for name, prop in _FIELDS.items()),
        running=[(Output("export-asking", "hidden"), False, True)],
        prevent_initial_call=True,
    )
    def order(_: list[int], screen: dict[str, Any], *values: Any) -> dict[str, Any]:
        if not (ctx.triggered_id and ctx.triggered[0]["value"]):
            raise PreventUpdate
        what, ending = str(ctx.triggered_id["download"]), str(ctx.triggered_id["ending"])
        form = dict(zip(_FIELDS, values, strict=True))
        try:
            return order_download(site, current_visitor(), what, ending, screen, form)
        except ParameterError as error:
            return {
                "problem": " ".join(f"{name.capitalize()}: {why}" for name, why in error.problems.items())
            }
        except (InputError, OSError) as error:
            return {"problem": sentence_for(error)}

    def in_browser(call: str, *dependencies: Input | State) -> None:
        script = f"(given, chosen) => {{ if (given) {module_call(site, 'downloads', call)}; }}"
        app.clientside_callback(script, *dependencies, prevent_initial_call=True)

    in_browser("follow(given)", Input("export-order", "data"))
    in_browser("cancelAll()", Input("export-cancel", "n_clicks"))
    in_browser("listCharts(chosen)", Input("export-dialog", "opened"), State("export-chart", "value"))


DIALOG = Dialog("export", "Export", "Export", 30, export_form, _register)
