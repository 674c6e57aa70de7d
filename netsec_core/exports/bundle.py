"""One zip with everything of a run."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..figures.views import View
from ..files.csv_text import csv_bytes
from ..graph.arrays import Floats
from ..models.base import NetworkModel, Sample
from .charts import NoChartDrawer, chart_sheet, draw_charts
from .description import bibliography, readme
from .drawings import drawn_picture, placed, write_graph
from .folder import write_run_folder
from .options import ExportOptions
from .playing import Progress

__all__ = ["CHART_FORMATS", "write_bundle"]

CHART_FORMATS = "svg", "png"


def write_bundle(
    view: View[Any],
    path: Path,
    options: ExportOptions,
    positions: Floats | None,
    progress: Progress,
    *,
    with_chart_pictures: bool = True,
) -> list[str]:
    """Play a view from its start. Gives a note for each thing that had to be left out.

    The page passes `with_chart_pictures=False`, and adds those that its browser draws.
    """
    start: dict[str, bytes] = {}

    def record(sample: Sample) -> None:
        view.record(sample)
        if view.run.step == 0 and isinstance(view.model, NetworkModel):
            start.update({name: csv_bytes(view.model.tables()[name]) for name in ("nodes", "edges")})

    # Beside the zip, because the system's temporary folder may be small, or held in memory.
    with TemporaryDirectory(prefix=".", suffix=".draft", dir=path.parent) as scratch:
        folder = Path(scratch)
        written = write_run_folder(
            view.run, folder, membership=options.membership, progress=progress, on_sample=record
        )
        _write_files(folder / "start", start)
        _write_drawings(view, folder, options, placed(view, positions))
        notes = written.notes + _write_charts(view, folder / "charts", options, with_chart_pictures)
        (folder / "references.bib").write_bytes(bibliography())
        (folder / "README.md").write_bytes(readme(view, folder, notes).encode("utf-8"))
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for file in sorted(folder.rglob("*.*")):
                archive.write(file, file.relative_to(folder))
    return notes


def _write_files(folder: Path, tables: dict[str, bytes]) -> None:
    for name, content in tables.items():
        folder.mkdir(exist_ok=True)
        (folder / f"{name}.csv").write_bytes(content)


def _write_drawings(view: View[Any], folder: Path, options: ExportOptions, positions: Floats | None) -> None:
    picture = drawn_picture(view, positions, options)
    for kind in "svg", "pdf", "png":
        picture.save(folder / f"picture.{kind}")
    if positions is not None:
        for kind in "graphml", "gexf":
            write_graph(view, positions, folder / f"network.{kind}")


def _write_charts(view: View[Any], folder: Path, options: ExportOptions, with_pictures: bool) -> list[str]:
    charts = view.charts()
    _write_files(folder, {chart.name: csv_bytes(chart.table) for chart in charts})
    if with_pictures:
        sheets = {chart.name: chart_sheet(chart, options) for chart in charts}
        try:
            draw_charts(
                {folder / f"{name}.{kind}": sheets[name] for name in sheets for kind in CHART_FORMATS}
            )
        except NoChartDrawer as missing:
            return [f"The charts are here as CSV only. {missing}"]
    return []
