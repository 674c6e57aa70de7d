"""The picture of a model that has no network: its first timeline, as a density."""

from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from ..graph.arrays import Floats
from .picture import POINTS, Picture
from .style import ACCENT
from .views import View

__all__ = ["TimelinePicture"]

_ROWS = 260


class TimelinePicture(Picture):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._reach = 0.0

    def _draw(self, view: View[Any], positions: Floats | None) -> None:
        timeline, em = view.timelines[0], self.em
        trace = timeline.figure(view.history)["data"][0]
        steps, values = np.array(trace["x"]), np.array(trace["y"], float)
        if (needed := max(30, 1.05 * np.nanmax(np.abs(values)))) > self._reach:
            self._reach = max(needed, 1.5 * self._reach)  # in an animation, the axis seldom moves
        sampled = np.unique(steps)
        borders = [*sampled, max(view.run.step, sampled[-1]) + view.run.every]
        counts = np.histogram2d(steps, values, (borders, np.linspace(-self._reach, self._reach, _ROWS)))[0]

        self.figure.clear()
        left, bottom = 5 * em / self.width, 3.6 * em / self.height
        axes = self.figure.add_axes((left, bottom, 1 - 1.5 * left, 1 - 1.3 * bottom))
        shades = LinearSegmentedColormap.from_list("density", ["white", ACCENT])
        extent = 0, borders[-1], -self._reach, self._reach
        axes.imshow(np.sqrt(counts.T), shades, vmin=0, vmax=3, origin="lower", extent=extent, aspect="auto")
        axes.set_xlim(0, max(view.run.steps, 1))
        axes.set_xlabel("Step", size=em * POINTS)
        axes.set_ylabel(timeline.title, size=em * POINTS)
        axes.tick_params(labelsize=0.85 * em * POINTS, width=em / 30, length=em / 5)
        axes.spines[["top", "right"]].set_visible(False)
        axes.spines[:].set_linewidth(em / 30)
