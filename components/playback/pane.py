"""One run as a player knows it, and the changes that bring the player up to date.

`assets/player/types.d.ts` describes the result.
"""

from dataclasses import asdict
from typing import Any

import numpy as np

from netsec_core.figures.scene import Beat, Scene
from netsec_core.figures.style import LONER
from netsec_core.figures.timelines import History, Row
from netsec_core.figures.views import View
from netsec_core.graph.arrays import Floats, Integers
from netsec_core.graph.layout import Layout
from netsec_core.models.base import NetworkModel

__all__ = ["LIVE_EDGES", "LIVE_NODES", "POSITION_UNIT", "Pane", "plain_beat"]

LIVE_NODES, LIVE_EDGES = 5_000, 50_000
POSITION_UNIT = 0.01  # positions travel as whole numbers of this

_NO_LINKS = np.empty(0, np.int64)


class Pane:
    def __init__(self, view: View[Any], label: str, positions: Floats | None = None) -> None:
        """`positions` are those on screen, from which the nodes glide on."""
        self.view, self.label = view, label
        start = view.model.start if isinstance(view.model, NetworkModel) else None
        self.too_large = start is not None and (start.nodes > LIVE_NODES or start.edges > LIVE_EDGES)
        self.layout = None
        if start is not None and not self.too_large:
            self.resumed = positions is not None and len(positions) == start.nodes
            self.layout = Layout(start.nodes, positions if self.resumed else None)
        self._links = _NO_LINKS
        self._sent: dict[str, Integers] = {}
        self._stride = self._rows = 0
        self._latest: Row | None = None

    def heading(self) -> dict[str, Any]:
        """What holds for the whole run."""
        view, scene = self.view, self.view.scene()
        network = None
        if scene is not None and self.layout is not None:
            names, colouring = scene.network.names, view.attribute_colouring
            network = {
                "names": [str(name) for name in names],
                "palette": [*scene.palette, LONER],
                "legend": colouring and colouring.legend,
                "groupWord": view.group_word,
            }
        notes = [view.caveat]
        if self.too_large:
            notes.append(f"Past {LIVE_NODES:,} nodes or {LIVE_EDGES:,} links, the network is not drawn here.")
        return {
            "label": self.label,
            "network": network,
            "note": " ".join(filter(None, notes)),
            "timelines": [
                {
                    **{name: getattr(timeline, name) for name in ("name", "title", "symbol", "explanation")},
                    "figure": timeline.figure(History(1)),
                }
                for timeline in view.timelines
            ],
        }

    def update(self, *, rounds: int | None, beats: list[Beat] | None, snapshots: bool) -> dict[str, Any]:
        """The layout gets so many rounds, or with None as many as it needs."""
        update = self._new_rows()
        scene = self.view.scene() if self.layout else None
        if scene is not None:
            update |= self._new_links(scene) | self._new_values(colours=scene.colours, groups=scene.groups)
            update |= self._new_positions(scene, rounds)
        if beats is not None:
            update["beats"] = [plain_beat(beat) for beat in beats]
        if snapshots:
            wanted = "name", "title", "symbol", "explanation", "figure"
            update["snapshots"] = [
                {name: getattr(chart, name) for name in wanted} for chart in self.view.snapshots()
            ]
        return update

    def _new_rows(self) -> dict[str, Any]:
        history = self.view.history
        if history.latest is self._latest:
            return {}
        kept = self._rows if history.stride == self._stride else 0
        update: dict[str, Any] = {"keptRows": kept, "rows": history.rows[kept:]}
        if history.latest is not history.rows[-1]:
            update["latest"] = history.latest
        self._stride, self._rows, self._latest = history.stride, len(history.rows), history.latest
        return update

    def _new_links(self, scene: Scene) -> dict[str, Any]:
        """A link travels as one number: its lower node times N, plus its higher node."""
        sources, targets = scene.network.links.T
        links = np.minimum(sources, targets) * np.int64(scene.network.nodes) + np.maximum(sources, targets)
        links.sort()
        before, self._links = self._links, links
        return {"added": _missing_from(before, links), "removed": _missing_from(links, before)}

    def _new_values(self, **columns: Integers) -> dict[str, Any]:
        """For each column: a node, its new value, the next node, and so on."""
        update = {}
        for name, values in columns.items():
            before, self._sent[name] = self._sent.get(name), values
            nodes = np.arange(len(values)) if before is None else (values != before).nonzero()[0]
            if len(nodes):
                update[name] = np.array((nodes, values[nodes])).T.ravel()
        return update

    def _new_positions(self, scene: Scene, rounds: int | None) -> dict[str, Any]:
        """A node, its x and y, and so on, for nodes that have moved by about a pixel or more."""
        assert self.layout is not None
        sent = self._sent.get("positions")
        if rounds is None or not (self.resumed or sent is not None):
            self.layout.settle(scene.network, scene.labels, scene.contrast)
        elif rounds:
            self.layout.relax(scene.network, scene.labels, scene.contrast, rounds)
        elif sent is not None:
            return {}
        positions = np.rint(self.layout.positions / POSITION_UNIT).astype(np.int64)
        if sent is None:
            moved, self._sent["positions"] = np.arange(len(positions)), positions
        else:
            pixel = 0.003 * len(positions) ** 0.5 / POSITION_UNIT
            moved = (np.abs(positions - sent).sum(axis=1) > pixel).nonzero()[0]
            sent[moved] = positions[moved]
        return {
            "moved": np.column_stack((moved, positions[moved])).ravel(),
            "contrast": round(scene.contrast, 2),
        }


def plain_beat(beat: Beat) -> dict[str, Any]:
    return asdict(beat) | {"marks": [mark._asdict() for mark in beat.marks]}


def _missing_from(known: Integers, links: Integers) -> Integers:
    """Both are sorted."""
    return links[known.take(known.searchsorted(links), mode="clip") != links] if len(known) else links
