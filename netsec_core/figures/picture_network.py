"""The picture of a network: links, nodes, names and a legend."""

from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from ..graph.arrays import Floats, Integers
from ..measures.tracking import NO_COLOUR
from .fonts import families_for
from .picture import INK, POINTS, Picture
from .picture_names import FEW_NODES, Name, fit_inside, group_names, node_names, shortened
from .scene import Scene
from .style import LONER, MUTED
from .views import View

__all__ = ["NetworkPicture", "node_colours"]

_MOST_LINKS = 100_000  # more would only paint the same pixels again
_MOST_SHAPES = 50_000  # more nodes or links go into an SVG or PDF as an image, which viewers can open
_LINKS_PER_PATH = 64  # few paths draw fast and make small files, but only different ones darken each other


def node_colours(scene: Scene) -> list[str]:
    return [_ink(scene, colour) for colour in scene.colours.tolist()]


def _ink(scene: Scene, colour: int) -> str:
    return LONER if colour == NO_COLOUR else scene.palette[colour]


class NetworkPicture(Picture):
    """From frame to frame the camera follows gently, and the same nodes are named."""

    def __init__(
        self, width: int, height: int, *, legend: bool = True, names: bool = True, moving: bool = False
    ) -> None:
        super().__init__(width, height)
        self._with_legend, self._with_names, self._moving = legend, names, moving
        self._room: Floats = np.array([width, height], float)  # for the network, at the sheet's top left
        self._corners: Floats | None = None
        self._node_names: list[Name] | None = None

    def _draw(self, view: View[Any], positions: Floats | None) -> None:
        scene = view.scene()
        assert scene is not None
        assert positions is not None
        self.figure.clear()
        stride = max(1, -(-scene.network.edges // _MOST_LINKS))
        entries, by_group = view.legend(), view.attribute_colouring is None
        if self._with_legend:
            title = [f"Step {view.run.step:,}"] * (view.run.steps > 0)
            title += [f"1 link in {stride} is drawn"] * (stride > 1)
            if self._moving:
                self.figure.text(0.015, 0.98, "\n".join(title), size=self.em * POINTS, va="top")
            # Groups change places in a legend too fast to be read; their names travel with them instead.
            if not (self._moving and by_group):
                self._draw_legend("" if self._moving else "\n".join(title), entries, scene)
        radii = self._radii(scene)
        places = self._places(positions, margin=float(radii.max()) + 1.4 * self.em)
        self._draw_links(scene, scene.labels if by_group else scene.colours, places, stride)
        self._draw_nodes(scene, places, radii)
        if not self._with_names:
            return
        if by_group and scene.network.nodes > FEW_NODES:
            apart = scene.contrast > 0.2 and len(entries) > 1
            names = group_names(scene, [label for label, _ in entries], places, self.em) if apart else []
        else:
            names = self._node_names = self._node_names or node_names(scene.network, places, radii, self.em)
        for name in names:
            self._draw_name(name, places[name.node], _ink(scene, scene.colours[name.node]))

    def _draw_legend(self, title: str, entries: list[tuple[str, int]], scene: Scene) -> None:
        size, beside = self.em * POINTS, self.width >= 1.2 * self.height
        labels = [shortened(label, 30) for label, _ in entries]
        inks = [_ink(scene, colour) for _, colour in entries]
        columns = int(self.width / self.em / (0.62 * max(map(len, labels), default=0) + 3.5))
        legend = self.figure.legend(
            [Line2D([], [], color=ink, marker="o", ms=0.75 * size, mew=0, ls="") for ink in inks],
            labels,
            title=title,
            loc="upper right" if beside else "lower center",
            ncols=1 if beside else max(columns, 1),
            prop={"family": families_for("".join(labels)), "size": 0.9 * size},
            title_fontproperties={"size": 0.9 * size, "weight": "bold"},
            alignment="left",
            frameon=False,
            borderaxespad=1,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=1.4,
        )
        box = legend.get_window_extent()
        self._room[:] = (box.x0, self.height) if beside else (self.width, self.height - box.y1)

    def _radii(self, scene: Scene) -> Floats:
        """A node's area grows with its degree, and all together cover about the same share of any sheet."""
        network = scene.network
        largest = self.em * (0.8 if self._with_names and fit_inside(network) else 0.45)
        typical = min(0.125 * np.sqrt(self._room.prod() / network.nodes), largest)
        relative = (network.degrees + 2) / (network.degrees.mean() + 2)
        radii: Floats = typical * np.clip(relative**0.35, 0.55, 3)
        return radii

    def _places(self, positions: Floats, margin: float) -> Floats:
        """In pixels from the sheet's bottom left corner, with both axes on one scale."""
        corners = np.array([positions.min(axis=0), positions.max(axis=0)])
        low, high = self._corners = corners if self._corners is None else 0.8 * self._corners + 0.2 * corners
        scale = (np.maximum(self._room - 2 * margin, 1) / np.maximum(high - low, 1e-9)).min()
        from_top: Floats = self._room / 2 + scale * (positions - (low + high) / 2)
        from_top[:, 1] = self.height - from_top[:, 1]
        return from_top

    def _draw_links(self, scene: Scene, kinds: Integers, places: Floats, stride: int) -> None:
        """A link between nodes of one kind takes their colour, and lies on top of the grey ones between."""
        links = scene.network.links[::stride]
        first, second = kinds[links.T]
        shared = np.where(first == second, scene.colours[links[:, 0]], NO_COLOUR)
        crowding = max(len(links), 100) / 100
        strength, thickness = max(0.75 * crowding**-0.25, 0.1), self.em * max(0.1 * crowding**-0.25, 0.025)
        for colour in np.unique(shared).tolist():
            ends = places[links[shared == colour]] / (self.width, self.height)
            paths = [
                Path(part.reshape(-1, 2), np.tile([Path.MOVETO, Path.LINETO], len(part)))
                for part in np.array_split(ends, -(-len(ends) // _LINKS_PER_PATH))
            ]
            between = colour == NO_COLOUR
            lines = PathCollection(
                paths,
                facecolors="none",
                edgecolors=MUTED if between else scene.palette[colour],
                alpha=strength * (0.7 if between else 1.2),
                linewidths=thickness * POINTS,
                transform=self.figure.transFigure,
                rasterized=len(links) > _MOST_SHAPES,
                gid=f"links{colour - NO_COLOUR}",
            )
            self.figure.add_artist(lines)

    def _draw_nodes(self, scene: Scene, places: Floats, radii: Floats) -> None:
        hubs_last = np.argsort(radii, kind="stable")
        discs = PathCollection(
            [Path.unit_circle()],
            sizes=(radii[hubs_last] * POINTS) ** 2,
            offsets=places[hubs_last] / (self.width, self.height),
            offset_transform=self.figure.transFigure,
            transform=IdentityTransform(),
            facecolors=to_rgba_array([*scene.palette, LONER])[scene.colours[hubs_last]],
            edgecolors="white",
            linewidths=0.14 * float(np.median(radii)) * POINTS,
            rasterized=len(radii) > _MOST_SHAPES,
            gid="nodes",
        )
        self.figure.add_artist(discs)

    def _draw_name(self, name: Name, place: Floats, node_colour: str) -> None:
        (x, y), margin, inside = place + name.offset, name.reach[0], not name.offset.any()
        on_dark = inside and np.dot(to_rgb(node_colour), (0.3, 0.59, 0.11)) < 0.53
        backing = {"boxstyle": "round,pad=0.1,rounding_size=0.3", "fc": "white", "lw": 0, "alpha": 0.7}
        self.figure.text(
            np.clip(x, margin, self._room[0] - margin) / self.width,
            y / self.height,
            name.text,
            size=name.size * POINTS,
            family=families_for(name.text),
            color="white" if on_dark else INK,
            ha="center",
            va="center_baseline",
            bbox=None if inside else backing,
        )
