"""How a player reaches a worker: a background callback starts it, and a route hands over its chunks."""

import re
from typing import Any

import flask
from dash import Dash, Input, ctx

from ..site import Site
from ..visitors import COOKIE, current_visitor, visitor_of
from .threaded_manager import ThreadedManager, when_cancelled
from .worker import work

__all__ = ["ORDER", "open_channel"]

ORDER = "order"
"""The id of the store in which the player places its orders."""


_NO_COOKIE = b'{"error":{"kind":"failed","message":"netsec needs its cookie. Allow that, and reload."}}'


def open_channel(app: Dash, site: Site) -> None:
    # Frames come by the route below, so Dash need hardly ever ask how the job is doing.
    @app.callback(
        Input(ORDER, "data"),
        background=True,
        manager=ThreadedManager(site.cache),
        interval=20_000,
        prevent_initial_call=True,
    )
    def advance_run(order: Any) -> None:
        name = order.get("stream") if isinstance(order, dict) else None
        if isinstance(name, str) and re.fullmatch(r"[0-9a-f]{32}", name) and COOKIE in ctx.cookies:
            with site.streams.open(visitor_of(ctx.cookies[COOKIE]), name) as stream:
                when_cancelled(stream.end)
                work(site, stream, order)

    server: flask.Flask = app.server

    @server.get("/_frames/<name>/<int:cursor>")
    def pull(name: str, cursor: int) -> flask.Response:
        known = COOKIE in flask.request.cookies
        chunk = site.streams.pull(current_visitor(), name, cursor) if known else _NO_COOKIE
        body = b'{"gone":true}' if chunk is None else chunk or b"{}"
        return flask.Response(body, mimetype="application/json", headers={"Cache-Control": "no-store"})
