"""A random cookie owns a visitor's runs, uploads and sweeps."""

import hashlib
import re
import secrets

import flask

__all__ = ["COOKIE", "current_visitor", "greet_visitors", "visitor_of"]

COOKIE = "netsec"
_COOKIE_SECONDS = 400 * 24 * 3600  # as long as browsers allow


def visitor_of(cookie: str) -> str:
    """A name that is safe in a path, and from which the cookie cannot be worked out."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


def current_visitor() -> str:
    """Whose request this is. Call it in a callback or a route."""
    return visitor_of(flask.g.cookie)


def greet_visitors(server: flask.Flask, path: str, secure: bool) -> None:
    @server.before_request
    def recognise() -> None:
        cookie = flask.request.cookies.get(COOKIE, "")
        flask.g.cookie = cookie if re.fullmatch(r"[\w-]{32}", cookie) else secrets.token_urlsafe(24)

    @server.after_request
    def remember(response: flask.Response) -> flask.Response:
        # Only with pages: a cached script must not carry anybody's cookie.
        if response.mimetype == "text/html" and response.status_code == 200:
            response.set_cookie(
                COOKIE,
                flask.g.cookie,
                _COOKIE_SECONDS,
                path=path,
                secure=secure,
                httponly=True,
                samesite="Lax",
            )
            response.headers["Cache-Control"] = "no-store"
        return response
