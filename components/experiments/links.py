"""A sweep's downloads, and the way from one of its points to a run on the Explore page."""

from dataclasses import replace

import flask
from werkzeug import Response

from netsec_core.errors import InputError
from netsec_core.experiments.cost import size_of

from ..addresses import address_of
from ..site import Site
from ..visitors import current_visitor
from .library import Library
from .work import ARCHIVE_FILE

__all__ = ["DOWNLOADS", "add_routes", "file_link", "points_link"]

DOWNLOADS = {
    "summary.csv": "Means (CSV)",
    "replicates.csv": "Every run (CSV)",
    ARCHIVE_FILE: "Everything (zip)",
}


def file_link(site: Site, key: str, name: str) -> str:
    return site.path(f"_sweeps/{key}/files/{name}")


def points_link(site: Site, key: str) -> str:
    """A point's number completes it."""
    return site.path(f"_sweeps/{key}/points/")


def add_routes(server: flask.Flask, site: Site) -> None:
    routes = flask.Blueprint("sweeps", __name__, url_prefix="/_sweeps/<key>")

    @routes.errorhandler(InputError)
    def refuse(error: InputError) -> Response:
        return flask.Response(f"{error}\n", 404, mimetype="text/plain")

    @routes.get("/files/<name>")
    def download(key: str, name: str) -> Response:
        folder = Library(site, current_visitor()).folder(key)
        if name not in DOWNLOADS or not (folder / name).is_file():
            raise InputError("The sweep has no such file.")
        response = flask.send_file(folder / name, as_attachment=True)
        response.cache_control.private = True
        return response

    @routes.get("/points/<int:point>")
    def open_run(key: str, point: int) -> Response:
        visitor = current_visitor()
        library = Library(site, visitor)
        sweep = library.sweep(key)
        if point >= len(sweep.points):
            raise InputError("The sweep has no such point.")
        recipe = sweep.recipe(point, 0)
        # Explore stops a split where it ends, and no split has more cuts than links.
        step = size_of(sweep, sweep.points[point])[1] if recipe.steps is None else recipe.steps
        return flask.redirect(site.link(replace(address_of(recipe, site.shelf, visitor), step=step).query()))

    server.register_blueprint(routes)
