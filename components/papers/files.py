"""What the Papers page serves beside itself: its style sheet, and downloads of the kept figures."""

import io

import flask

from netsec_core.experiments.papers.gallery import kept_figures
from netsec_core.experiments.papers.report import essay_style, report_html
from netsec_core.experiments.papers.series import QUICK, SEED
from netsec_core.experiments.papers.tables import chart_table, claims_table
from netsec_core.files.csv_text import csv_bytes

from ..site import Site

__all__ = ["serve"]


def serve(site: Site, name: str) -> flask.Response:
    if name == "essay.css":
        return flask.Response(essay_style(), mimetype="text/css")
    kept = list(kept_figures(site.folder).values())
    figures = {f"figure_{figure.name}.csv": figure for figure in kept}
    if name in figures:
        content = csv_bytes(chart_table(figures[name]))
    elif kept and name == "claims.csv":
        content = csv_bytes(claims_table(kept))
    elif kept and name == "report.html":
        content = report_html(kept, QUICK, SEED).encode()
    else:
        flask.abort(404)
    return flask.send_file(io.BytesIO(content), as_attachment=True, download_name=name)
