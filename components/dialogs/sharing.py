"""The Share dialog: a link and its QR code, and the run as one file that plays offline."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

import flask
from dash import Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.development.base_component import Component

from netsec_core.errors import InputError

from ..addresses import Address
from ..problems import sentence_for
from ..site import Site
from ..takeaway import takeaway_html
from ..visitors import current_visitor
from . import ON_SCREEN, Dialog, address_on_screen

__all__ = ["DIALOG"]

_LOOPBACK: list[str | Component] = [
    "Only this computer can reach this server. To open it to the room, start it again with ",
    html.Code("--host 0.0.0.0"),
    "; links and codes then use an address that the others can reach.",
]


def _layout(site: Site) -> Component:
    takeaway = [
        html.Button("Download as a web page", id="share-takeaway", className="button"),
        html.Button("Cancel", id="share-cancel", className="button", hidden=True),
        html.Span(id="share-progress", role="status"),
    ]
    return html.Div(
        [
            html.Div(id="share-link"),
            html.H3("Take it away"),
            html.P("One file that plays and scrubs this run with no server, for slides and course pages."),
            html.Div(takeaway, className="actions"),
            dcc.Store("share-job"),
            dcc.Interval("share-clock", 400, disabled=True),
            dcc.Download("share-download"),
        ],
        className="prose",
    )


def _steps_in(on_screen: dict[str, str], name: str) -> list[int]:
    """The player's own parts of an address."""
    text = ",".join(parse_qs(on_screen["address"]).get(name, []))
    return [int(step) for step in re.findall(r"[0-9]{1,12}", text)[:100]]


def _link(site: Site, address: Address, bookmarks: list[int]) -> list[Component]:
    import segno

    shared = address.shared(site.shelf, current_visitor())
    url = f"{site.share_url or flask.request.host_url}?{shared.query()}"
    url += f"&bookmarks={','.join(map(str, bookmarks))}" * bool(bookmarks)
    try:
        picture = segno.make(url, "L", micro=False).svg_data_uri(light="#fff", omitsize=True)
        code: Component = html.Img(src=picture, alt="QR code of the link", className="qr")
    except segno.DataOverflowError:
        code = html.P("This run has too many changes for a QR code, but the link works.")
    reach = "Whoever opens it gets their own copy of this run, at this step."
    if shared.query() != address.query():
        reach += " It also gives them your network, until you delete that here."
    elif address.start is None:
        reach += " All after the question mark works on any netsec."
    return [
        code,
        html.Div(
            [
                html.A(url, href=url, id="share-url", target="_blank"),
                dcc.Clipboard(content=url, title="Copy the link", className="icon-button"),
            ],
            className="link",
        ),
        html.P(reach),
        *([] if site.share_url else [html.P(_LOOPBACK, className="notice")]),
    ]


def _register(app: Dash, site: Site) -> None:
    @app.callback(
        Output("share-link", "children"),
        Input("share-dialog", "opened"),
        State(ON_SCREEN, "data"),
        prevent_initial_call=True,
    )
    def show_link(opened: bool, on_screen: Any) -> Any:
        if not opened:
            return None
        try:
            return _link(site, address_on_screen(site, on_screen), _steps_in(on_screen, "bookmarks"))
        except (InputError, OSError) as error:
            return html.P(sentence_for(error), className="problem")

    @app.callback(
        Output("share-job", "data"),
        Output("share-progress", "children"),
        Output("share-download", "data"),
        Output("share-clock", "disabled"),
        Output("share-cancel", "hidden"),
        Output("share-takeaway", "disabled"),
        Input("share-takeaway", "n_clicks"),
        Input("share-cancel", "n_clicks"),
        Input("share-clock", "n_intervals"),
        State("share-job", "data"),
        State(ON_SCREEN, "data"),
        prevent_initial_call=True,
    )
    def take_away(_start: int, _cancel: int, _ticks: int, job_id: Any, on_screen: Any) -> Any:
        visitor, text, download = current_visitor(), "", no_update
        job = site.jobs.find(visitor, job_id)
        if ctx.triggered_id == "share-takeaway":
            try:
                address = address_on_screen(site, on_screen)
                whole = replace(address, step=max([address.step, *_steps_in(on_screen, "steps")]))
                job = site.jobs.start(
                    visitor, "export", takeaway_html, whole, _steps_in(on_screen, "bookmarks")
                )
            except InputError as error:
                job, text = None, str(error)
        elif job and ctx.triggered_id == "share-cancel":
            job.cancel()
        if job and job.active:
            done, total = job.progress or (0, 1)
            return job.id, f"Recording: {done / total:.0%}", no_update, False, False, True
        if job and job.result:
            download, job.result = dcc.send_string(job.result, "netsec-run.html"), None  # type: ignore[attr-defined,no-untyped-call]
        return None, job.problem if job else text, download, True, True, False


DIALOG = Dialog("share", "Share", "Share this run", 40, _layout, _register, 560)
