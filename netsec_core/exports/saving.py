"""`export`: any file of a run, chosen by the ending of its name."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import InputError, ParameterError
from ..figures.chart import Chart
from ..figures.views import View, view_of
from ..files.csv_text import csv_bytes
from ..files.safe_writing import refuse_to_overwrite, whole_file
from ..graph.arrays import Floats
from ..models.base import NetworkModel, Sample
from ..models.catalogue import model_named
from ..models.parameters import Step, checked
from ..runs.recipe import Recipe
from ..runs.recipe_json import recipe_to_json
from ..runs.run import Run
from .charts import chart_named, chart_sheet, draw_charts, require_kaleido
from .folder import write_run_folder
from .options import ExportOptions
from .playing import Progress, no_progress, play
from .sources import Source, recipe_of
from .tables import table_names

__all__ = ["Export", "export"]


def export(
    source: Source,
    path: str | os.PathLike[str],
    *,
    step: int | None = None,
    positions: Floats | None = None,
    overwrite: bool = False,
    progress: Progress = no_progress,
    **options: Any,
) -> Path:
    """Write a file of a run as far as `step`, by default its last. Returns the path.

    `source` is a model, a `Recipe`, a `Run`, the path of a saved run, or a network by itself.
    The ending of `path` says what to write:

    - `.svg`, `.pdf`, `.png`: the picture of the network, or the chart named by `chart`;
    - `.csv`: the table named by `table` or by the file, or the numbers behind `chart`;
    - `.graphml`, `.gexf`: the network with coordinates, colours and groups;
    - `.gif`, `.mp4`: an animation;
    - `.json`: the recipe; `.zip`: everything; none: a folder, as `netsec run` writes it.

    `positions` has a row of x and y for each node, with y pointing down. The other options
    are the fields of `ExportOptions`.
    """
    recipe = recipe_of(source)
    if step is not None:
        recipe = recipe.until(checked(Step, "step", step))
    for note in Export(recipe, ExportOptions.checked(**options), positions, progress).write(
        Path(path), overwrite
    ):
        warnings.warn(note, stacklevel=2)
    return Path(path)


@dataclass(frozen=True, eq=False)
class Export:
    """What is asked for. matplotlib and the layout are loaded only by the files that need them."""

    recipe: Recipe
    options: ExportOptions
    positions: Floats | None = None
    progress: Progress = no_progress
    checkpoint: bytes | None = None  # of a live view, as a short cut to a picture; it lacks some columns
    as_on_screen: bool = False

    def write(self, path: Path, overwrite: bool = False) -> list[str]:
        """Gives a note for each thing that had to be left out."""
        kind = path.suffix[1:].lower()
        writers = _WRITERS if self.options.chart is None else _CHART_WRITERS
        if not kind and writers is _WRITERS:
            run, membership = Run(self.recipe), self.options.membership
            return write_run_folder(
                run, path, membership=membership, overwrite=overwrite, progress=self.progress
            ).notes
        if kind == "csv" and self.options.chart is None and self.options.table is None:
            named = self.options.model_copy(update={"table": path.stem})
            return replace(self, options=named).write(path, overwrite)
        if kind not in writers:
            raise InputError(f"{path.name}: the name must end in one of .{', .'.join(writers)}.")
        if path.is_dir():
            raise InputError(f"{path} is a folder.")
        if not overwrite:
            refuse_to_overwrite(path)
        with whole_file(path) as draft:
            draft.touch()  # so that a folder that cannot be written to is found before the run is played
            notes = writers[kind](self, draft)
            if not overwrite:
                refuse_to_overwrite(path)
        return notes or []

    def view(self, live: bool = False) -> View[Any]:
        """At the run's start."""
        return view_of(Run(self.recipe), colour=self.options.colour, words=self.options.words, live=live)

    def last_view(self, close: bool = True) -> View[Any]:
        """At the run's last step, for what needs nothing of the steps before."""
        view = self.view(live=self.checkpoint is not None)
        if self.checkpoint is not None:
            view.restore(self.checkpoint)
        return self.played(view, close)

    def played(self, view: View[Any], close: bool = True) -> View[Any]:
        for sample in play(view.run, self.progress, close=close):
            view.record(sample)
        return view

    def chart(self) -> Chart:
        view, name = self.view(), self.options.chart or ""
        view.advance_to(0)
        chart_named(view.charts(), name)  # a wrong name is told at once
        return chart_named(self.played(view).charts(), name)


def _picture(asked: Export, path: Path) -> None:
    from .drawings import drawn_picture, placed

    # A screen shows the groups of the latest sample, and a fresh one would recolour some nodes.
    view = asked.last_view(close=not asked.as_on_screen)
    drawn_picture(view, placed(view, asked.positions), asked.options).save(path)


def _graph(asked: Export, path: Path) -> None:
    from .drawings import placed, write_graph

    if not issubclass(model_named(asked.recipe.model), NetworkModel):
        raise InputError(f"The {asked.recipe.model} model has no network.")
    view = asked.last_view()
    write_graph(view, placed(view, asked.positions), path)


def _animation(asked: Export, path: Path) -> None:
    from .drawings import write_animation

    write_animation(asked.view(), path, asked.options, asked.progress)


def _bundle(asked: Export, path: Path) -> list[str]:
    from .bundle import write_bundle

    return write_bundle(asked.view(), path, asked.options, asked.positions, asked.progress)


def _recipe(asked: Export, path: Path) -> None:
    path.write_bytes(recipe_to_json(Run(asked.recipe).recipe).encode("utf-8"))


def _table(asked: Export, path: Path) -> None:
    run, name = Run(asked.recipe), asked.options.table

    def check_name(sample: Sample) -> None:
        if run.step == 0 and name not in (names := table_names(run.model)):
            raise ParameterError({"table": f"Choose one of: {', '.join(names)}."})

    with TemporaryDirectory(prefix=".", suffix=".draft", dir=path.parent) as scratch:
        write_run_folder(
            run, Path(scratch), membership=name == "membership", progress=asked.progress, on_sample=check_name
        )
        (Path(scratch) / f"{name}.csv").replace(path)


def _chart_picture(asked: Export, path: Path) -> None:
    require_kaleido()
    draw_charts({path: chart_sheet(asked.chart(), asked.options)})


def _chart_table(asked: Export, path: Path) -> None:
    path.write_bytes(csv_bytes(asked.chart().table))


Writer = Callable[[Export, Path], list[str] | None]

_WRITERS: dict[str, Writer] = {
    **dict.fromkeys(("svg", "pdf", "png"), _picture),
    **dict.fromkeys(("graphml", "gexf"), _graph),
    **dict.fromkeys(("gif", "mp4"), _animation),
    "csv": _table,
    "json": _recipe,
    "zip": _bundle,
}
_CHART_WRITERS: dict[str, Writer] = {
    **dict.fromkeys(("svg", "pdf", "png"), _chart_picture),
    "csv": _chart_table,
}
