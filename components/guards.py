"""What the server refuses before any page sees it."""

import ipaddress
import socket
from urllib.parse import urlsplit

import flask

__all__ = ["MAX_REQUEST_BYTES", "guard"]

MAX_REQUEST_BYTES = 280 * 10**6  # a network and its node table of 100 MB each, in Base64

_POLICY = (
    # Dash and Plotly need inline scripts and styles; nothing may come from or go to another site.
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; object-src 'none'; base-uri 'none'"
)


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def guard(server: flask.Flask, share_url: str | None) -> None:
    server.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    names = {"localhost"}
    if share_url:
        machine = socket.gethostname().lower()
        names |= {urlsplit(share_url).hostname or "", machine, f"{machine}.local"}

    @server.before_request
    def check_host_and_origin() -> None:
        # DNS rebinding needs a name that a stranger controls, so any plain address is safe.
        host = urlsplit(f"//{flask.request.host}").hostname or ""
        if host not in names and not _is_address(host):
            message = "netsec does not answer to this name. Start it with --public-url to allow one.\n"
            flask.abort(flask.Response(message, 400, mimetype="text/plain"))
        if flask.request.method == "POST" and flask.request.headers.get("Sec-Fetch-Site") in (
            "cross-site",
            "same-site",
        ):
            flask.abort(403)

    @server.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response
