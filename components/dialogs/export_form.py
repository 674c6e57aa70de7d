"""What the Export dialog shows."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html
from dash.development.base_component import Component

from netsec_core.exports.options import MAX_SIDE, MIN_SIDE, ExportOptions
from netsec_core.files.video import can_write_mp4

from ..site import Site

__all__ = ["DOWNLOADS", "FILM_WIDTHS", "download_id", "export_form"]

DOWNLOADS = {
    "picture": ("svg", "pdf", "png"),
    "chart": ("svg", "png", "csv"),
    "table": ("csv",),
    "network": ("graphml", "gexf"),
    "animation": ("gif", "mp4"),
    "run": ("json", "zip"),
    "metrics": ("csv",),
}
FILM_WIDTHS = {str(width): f"{width} × {width * 5 // 8}" for width in (640, 960, 1280, 1920)}

_FORMAT_NAMES = {"graphml": "GraphML", "json": "run.json"}


def download_id(what: Any, ending: Any, place: Any = "list") -> dict[str, Any]:
    return {"download": what, "ending": ending, "place": place}


def export_form(site: Site) -> Component:
    defaults = ExportOptions()
    width, height = defaults.size()
    size = [
        _number("width", "Width", width, MIN_SIDE, MAX_SIDE, " px"),
        _number("height", "Height", height, MIN_SIDE, MAX_SIDE, " px"),
        dmc.Checkbox(id="export-legend", label="Legend", checked=True),
        dmc.Checkbox(id="export-names", label="Names", checked=True),
    ]
    film = [
        _number("seconds", "Length", defaults.seconds, 1, 120, " s"),
        _choice("film-width", "Size of the animation", FILM_WIDTHS, "960"),
    ]
    rows = [
        _row("Size", size),
        _row("Picture", ["With the positions and colours on screen"], "picture"),
        _row("Chart", [_choice("chart", "Chart to export")], "chart"),
        _row("Table", [_choice("table", "Table to export")], "table"),
        _row("Network", ["For Gephi, NetworkX and igraph"], "network"),
        _row("Animation", film, "animation"),
        _row("Recipe", ["Drop it on this page to restore the run"], "run", ("json",)),
    ]
    return html.Div([html.P(id="export-subject", className="muted"), _favourites(), *rows, _status()])


def _favourites() -> html.Div:
    favourites = ("Picture", "picture", "png"), ("Traces", "metrics", "csv"), ("Everything", "run", "zip")
    buttons = [
        html.Button(
            [title, " ", html.Small(ending.upper())],
            id=download_id(what, ending, "top"),
            className="button primary",
        )
        for title, what, ending in favourites
    ]
    return html.Div(buttons, className="export-favourites")


def _row(title: str, middle: list[Any], what: str = "", endings: tuple[str, ...] = ()) -> html.Div:
    buttons = [_button(title, what, ending) for ending in endings or DOWNLOADS.get(what, ())]
    parts = [html.B(title), html.Div(middle, className="export-choices")]
    if buttons:
        parts.append(html.Div(buttons, className="export-formats"))
    return html.Div(parts, id=f"export-{title.lower()}-row", className="export-row")


def _button(title: str, what: str, ending: str) -> html.Button:
    name = _FORMAT_NAMES.get(ending, ending.upper())
    label: dict[str, Any] = {"aria-label": f"{title} as {name}"}
    if ending == "mp4" and not can_write_mp4():
        label["title"] = "The server needs the package imageio-ffmpeg for this."
    return html.Button(name, id=download_id(what, ending), className="button small", **label)


def _number(name: str, label: str, value: float, least: int, most: int, unit: str) -> Component:
    field: Component = dmc.NumberInput(
        id=f"export-{name}",
        value=value,
        min=least,
        max=most,
        suffix=unit,
        clampBehavior="none",  # a value out of range is explained, not changed in silence
        allowDecimal=False,
        hideControls=True,
        size="xs",
        w=72,
        **{"aria-label": label},
    )
    return field


def _choice(
    name: str, label: str, choices: dict[str, str] | None = None, value: str | None = None
) -> Component:
    field: Component = dmc.Select(
        id=f"export-{name}",
        data=[{"value": key, "label": title} for key, title in (choices or {}).items()],
        value=value,
        allowDeselect=False,
        size="xs",
        w=120 if choices else 206,
        **{"aria-label": label},
    )
    return field


def _status() -> html.Div:
    label: dict[str, Any] = {"aria-label": "Progress of the export"}
    work = [
        html.Progress(id="export-progress", max="1", **label),
        html.Button("Cancel", id="export-cancel", className="button small"),
    ]
    return html.Div(
        [
            html.Div("Making the file …", id="export-asking", hidden=True),
            html.Div(id="export-status", role="status"),
            html.Div(id="export-problem", className="problem", role="alert"),
            html.Div(work, id="export-work", hidden=True),
            dcc.Store("export-order"),
        ],
        className="export-status",
    )
