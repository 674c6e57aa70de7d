"""Files that place the nodes: pictures, animations, GraphML and GEXF."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL.Image import Image

from ..errors import InputError
from ..figures.picture import INK, Picture
from ..figures.picture_network import NetworkPicture, node_colours
from ..figures.picture_timeline import TimelinePicture
from ..figures.style import ACCENT, LONER, MUTED
from ..figures.views import View
from ..files.graph_xml import DrawnNetwork, gexf_lines, graphml_lines
from ..files.video import write_gif, write_mp4
from ..graph.arrays import Floats
from ..graph.layout import Layout
from .options import ExportOptions
from .playing import Progress

__all__ = ["drawn_picture", "placed", "write_animation", "write_graph"]

_LAYOUT_ROUNDS_A_SECOND = 240
_GRAPH_WIDTH = 30  # of a unit of the layout, in which Gephi's default nodes just fit


def placed(view: View[Any], positions: Floats | None = None) -> Floats | None:
    """The given positions, checked, or else a fresh layout. None if the model has no network."""
    scene = view.scene()
    if scene is None:
        return None
    if positions is None:
        layout = Layout(scene.network.nodes)
        layout.settle(scene.network, scene.labels, scene.contrast)
        return layout.positions.astype(float)
    problem = InputError(f"The positions must be an x and a y for each of {scene.network.nodes:,} nodes.")
    try:
        positions = np.array(positions, float)
    except TypeError, ValueError, OverflowError:
        raise problem from None
    if positions.shape != (scene.network.nodes, 2) or not (np.abs(positions) < 1e15).all():
        raise problem
    return positions


def drawn_picture(view: View[Any], positions: Floats | None, options: ExportOptions) -> Picture:
    picture = _blank_picture(view, options, moving=False)
    picture.show(view, positions)
    return picture


def _blank_picture(view: View[Any], options: ExportOptions, *, moving: bool) -> Picture:
    size = options.size(moving=moving)
    if view.scene() is None:
        return TimelinePicture(*size)
    return NetworkPicture(*size, legend=options.legend, names=options.names, moving=moving)


def write_graph(view: View[Any], positions: Floats | None, path: Path) -> None:
    """As GraphML or GEXF, by the name's ending, with the columns of the node table."""
    scene = view.scene()
    assert scene is not None
    assert positions is not None
    columns = {name: values for name, values in view.model.tables()["nodes"].items() if name != "node"}
    # A screen's y points down, and Gephi's up.
    spread = (positions - positions.mean(axis=0)) * (1, -1)
    scale = _GRAPH_WIDTH * np.sqrt(len(spread)) / (np.abs(spread).max() or 1)
    drawn = DrawnNetwork(scene.network, columns, (scale * spread).round(3), node_colours(scene))
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(gexf_lines(drawn) if path.suffix.lower() == ".gexf" else graphml_lines(drawn))


def write_animation(view: View[Any], path: Path, options: ExportOptions, progress: Progress) -> None:
    """Play a view from its start, as GIF or MP4 by the name's ending."""
    view.advance_to(0)
    frames = _frames(view, _blank_picture(view, options, moving=True), options, progress)
    if path.suffix.lower() == ".mp4":
        write_mp4(path, frames, options.fps)
    else:
        scene = view.scene()
        write_gif(path, frames, options.fps, [*(scene.palette if scene else [ACCENT]), LONER, MUTED, INK])


def _frames(view: View[Any], picture: Picture, options: ExportOptions, progress: Progress) -> Iterator[Image]:
    count, run = max(2, round(options.seconds * options.fps)), view.run
    moving = max(1, round(0.88 * (count - 1)))  # the rest lets the last step be seen
    positions = placed(view)
    layout = None if positions is None else Layout(len(positions), positions)
    for frame in range(count):
        view.advance_to(min(run.steps, run.steps * frame // moving))
        if run.step == run.steps:
            for sample in run.close():
                view.record(sample)
        if layout and (scene := view.scene()):
            layout.relax(scene.network, scene.labels, scene.contrast, _LAYOUT_ROUNDS_A_SECOND // options.fps)
        picture.show(view, layout.positions if layout else None)
        yield picture.image()
        progress(frame + 1, count)
