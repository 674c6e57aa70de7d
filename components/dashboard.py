"""The Dash application, put together."""

import gc
import sys
import threading
from importlib.resources import files
from urllib.parse import quote

import dash
import flask

from netsec_core.warm_up import load_solvers, warm_up

from .compression import compress_scripts
from .guards import guard
from .playback.annex import open_annex
from .playback.channel import open_channel
from .shell import add_pages
from .site import Site
from .visitors import greet_visitors

__all__ = ["create_dashboard"]

_YEAR = 365 * 24 * 3600
_ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
    "<path d='M4 4l8 2-6 6z' fill='none' stroke='gray'/><circle cx='4' cy='4' r='3' fill='steelblue'/>"
    "<circle cx='12' cy='6' r='3' fill='orange'/><circle cx='6' cy='12' r='3' fill='seagreen'/></svg>"
)
_INDEX = dash.dash._default_index.replace("<html>", '<html lang="en">').replace(
    "{%favicon%}", f'<link rel="icon" href="data:image/svg+xml,{quote(_ICON)}">'
)


def create_dashboard(site: Site) -> dash.Dash:
    """It keeps live runs in memory, so it needs one server process, with a thread or more a viewer."""
    # dash-mantine-components 3 gives a blank page on Dash's default React.
    dash._dash_renderer._set_react_version("19.2.4")
    server = flask.Flask(__name__, static_folder=None)
    guard(server, site.share_url)
    greet_visitors(server, site.prefix, secure=(site.public_url or "").startswith("https:"))
    app = dash.Dash(
        server=server,  # type: ignore[arg-type]
        title="netsec",
        update_title=None,
        index_string=_INDEX,
        assets_folder=str(files("netsec_dashboard.assets")),
        assets_path_ignore=["^player$"],
        requests_pathname_prefix=site.prefix,
        routes_pathname_prefix="/",
        suppress_callback_exceptions=True,
        health_endpoint="health",
        add_log_handler=False,
        enable_mcp=False,
    )

    @server.get("/_plotly/<version>.js")
    def plotly_script(version: str) -> flask.Response:
        return flask.send_file(str(files("plotly") / "package_data" / "plotly.min.js"), max_age=_YEAR)

    if site.share_url:
        compress_scripts(server)
    open_channel(app, site)
    add_pages(app, site)

    # A pull should not wait for the interpreter through the default 5 ms of each worker's turn.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_compile, args=(site,), daemon=True).start()
    return app


def _compile(site: Site) -> None:
    try:
        warm_up()
    finally:
        site.compiled.set()
    load_solvers()
    gc.freeze()
    if site.share_url:
        open_annex()
