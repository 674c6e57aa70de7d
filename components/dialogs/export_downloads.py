"""A download's life on the server: its job, its folder, and the routes by which the browser gets it."""

import base64
import contextlib
import json
import re
import secrets
import shutil
import threading
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import flask

from netsec_core.exports.saving import Export
from netsec_core.files.safe_writing import whole_file

from ..export_job import SHEETS, WANTED, make_download, write_download
from ..jobs import Job
from ..problems import sentence_for
from ..site import Site
from ..visitors import current_visitor

__all__ = ["add_download_routes", "download_at_once", "file_at_once", "start_download"]

_KINDS = "download", "animation"  # each has its own queue, so that a table does not wait for a film
_SECONDS_KEPT = 900
_MOST_CHART_BYTES = 100 * 10**6
_CHART_FILE = re.compile(r"[a-z_]{1,40}\.(svg|png)")
_AT_ONCE = threading.Lock()  # for one at a time, as matplotlib's settings are the whole process's


def file_at_once(name: str, content: bytes) -> dict[str, Any]:
    return {"name": name, "base64": base64.b64encode(content).decode("ascii")}


def download_at_once(site: Site, asked: Export, name: str) -> dict[str, Any] | None:
    """For light work, which takes less time than starting a job. None if another is being made."""
    if not _AT_ONCE.acquire(blocking=False):
        return None
    try:
        with TemporaryDirectory(prefix=".", dir=site.folder) as folder:
            path = Path(folder) / name
            write_download(asked, path)
            if path.exists():
                return file_at_once(name, path.read_bytes())
            return {"name": name, "sheets": json.loads(path.with_name(SHEETS).read_bytes())}
    finally:
        _AT_ONCE.release()


def start_download(site: Site, visitor: str, asked: Export, name: str) -> str:
    """Gives the address at which the browser follows it. `name` must be the server's own."""
    _delete_old_downloads(site)
    label = f"{secrets.token_hex(8)}/{name}"
    path = _folder(site, visitor) / label
    path.parent.mkdir(parents=True)
    path.with_name(WANTED).touch()
    kind = _KINDS[path.suffix in (".gif", ".mp4")]
    return site.path(f"_export/{site.jobs.start(visitor, kind, make_download, asked, path, label=label).id}")


def _folder(site: Site, visitor: str) -> Path:
    return site.folder / "exports" / visitor


def _delete_old_downloads(site: Site) -> None:
    """The browser has them, and their recipes can make them again."""
    for folder in list(site.folder.glob("exports/*/*")):
        with contextlib.suppress(OSError):
            if time.time() - (folder / WANTED).stat().st_mtime > _SECONDS_KEPT:
                shutil.rmtree(folder)


def add_download_routes(server: flask.Flask, site: Site) -> None:
    _delete_old_downloads(site)

    def own(id: str) -> tuple[Job, Path]:
        job = site.jobs.find(current_visitor(), id)
        if job is None or job.kind not in _KINDS:
            flask.abort(404)
        return job, _folder(site, job.visitor) / job.label

    def finished(id: str, beside: str | None = None) -> Path:
        job, path = own(id)
        path = path.with_name(beside or path.name)
        return path if job.state == "done" and path.is_file() else flask.abort(404)

    @server.get("/_export/<id>")
    def export_status(id: str) -> flask.Response:
        job, path = own(id)
        with contextlib.suppress(OSError):  # a job that failed has taken its folder away
            path.with_name(WANTED).touch()
        done, total = job.progress or (0, 0)
        response = flask.jsonify(
            name=path.name,
            state=job.state,
            share=done / total if total else None,
            text=job.problem or " ".join(job.result or ()),
            hasCharts=path.with_name(SHEETS).exists(),
        )
        response.cache_control.no_store = True
        return response

    @server.post("/_export/<id>/cancel")
    def cancel_export(id: str) -> tuple[str, int]:
        own(id)[0].cancel()
        return "", 204

    @server.get("/_export/<id>/file")
    def exported_file(id: str) -> flask.Response:
        return flask.send_file(finished(id), "application/octet-stream", as_attachment=True)

    @server.get("/_export/<id>/charts")
    def charts_to_draw(id: str) -> flask.Response:
        return flask.send_file(finished(id, SHEETS))

    @server.post("/_export/<id>/charts")
    def take_drawn_charts(id: str) -> tuple[str, int]:
        """Once only, into the sender's own zip."""
        path, sheets = finished(id), finished(id, SHEETS)
        flask.request.max_content_length = _MOST_CHART_BYTES
        charts = flask.request.files
        if path.suffix != ".zip" or not all(map(_CHART_FILE.fullmatch, charts)):
            flask.abort(400)
        try:
            sheets.unlink()
            with whole_file(path) as draft:
                shutil.copyfile(path, draft)
                with zipfile.ZipFile(draft, "a", zipfile.ZIP_DEFLATED) as archive:
                    for name, picture in charts.items():
                        archive.writestr(f"charts/{name}", picture.read())
        except OSError as error:
            return sentence_for(error), 507
        return "", 204
