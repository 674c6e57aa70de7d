"""Making one download. This runs in a job's process too, so it does not import Dash."""

import json
import shutil
import time
from dataclasses import replace
from pathlib import Path

from netsec_core.errors import InputError
from netsec_core.exports.charts import chart_sheet
from netsec_core.exports.playing import Progress
from netsec_core.exports.saving import Export

__all__ = ["SHEETS", "WANTED", "make_download", "write_download"]

SHEETS = "sheets.json"
"""Beside the download: by name, the charts that the browser is to draw."""

WANTED = "wanted"
"""Beside the download: a file that is touched whenever the page asks how far the work is."""

_PATIENCE = 100  # seconds; a tab in the background may ask only once a minute


def make_download(asked: Export, path: Path, *, progress: Progress) -> list[str]:
    """Gives a note for each thing that had to be left out."""
    last_report = 0.0

    def report(done: int, total: int) -> None:
        nonlocal last_report
        if time.time() - last_report > 0.1 or done == total:
            last_report = time.time()
            if last_report - path.with_name(WANTED).stat().st_mtime > _PATIENCE:
                raise InputError("The export stopped, as its page no longer answered.")
            progress(done, total)

    try:
        return write_download(replace(asked, progress=report), path)
    except BaseException:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise


def write_download(asked: Export, path: Path) -> list[str]:
    """A chart's picture is not written: its sheet is, beside the path."""
    notes: list[str] = []
    if path.suffix == ".zip":
        from netsec_core.exports.bundle import write_bundle

        view = asked.view()
        notes = write_bundle(
            view, path, asked.options, asked.positions, asked.progress, with_chart_pictures=False
        )
        charts = view.charts()
    elif asked.options.chart is not None and path.suffix != ".csv":
        charts = [asked.chart()]
    else:
        return asked.write(path)
    sheets = {chart.name: chart_sheet(chart, asked.options) for chart in charts}
    path.with_name(SHEETS).write_text(json.dumps(sheets), encoding="utf-8")
    return notes
