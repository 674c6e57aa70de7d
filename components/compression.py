"""The page's libraries, packed to a third of their size for a room that shares one wireless network."""

import gzip
from functools import lru_cache

import flask

__all__ = ["compress_scripts"]

_LIBRARIES = "/_dash-component-suites/", "/_plotly/"


@lru_cache(64)
def _packed(script: bytes) -> bytes:
    return gzip.compress(script, 6)


def compress_scripts(server: flask.Flask) -> None:
    @server.after_request
    def compress(response: flask.Response) -> flask.Response:
        request = flask.request
        if request.path.startswith(_LIBRARIES) and response.status_code == 200:
            response.vary.add("Accept-Encoding")
            if request.accept_encodings["gzip"]:
                response.direct_passthrough = False
                response.set_data(_packed(response.get_data()))
                response.content_encoding = "gzip"
        return response
