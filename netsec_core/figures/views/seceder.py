"""How the networked seceder is shown and told."""

from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...measures.tracking import Tracked
from ...models.base import Sample, Table
from ...models.seceder import Seceder
from ...runs.run import Run
from ..chart import Chart
from ..distributions import degree_chart
from ..scene import Beat, Mark, Scene
from ..style import PALETTE
from ..timelines import Row, Timeline, line, reference_line, river, river_column
from .base import GRONLUND_HOLME, About, Preset, View

__all__ = ["VIEW"]

_LARGE = 0.05  # the share of the nodes from which a group's birth or death is an event
_COLUMNS = "step", "modularity", "transitivity", "assortativity", "overlap_share", "steady_overlap_share"


class SecederView(View[Seceder]):
    about = About(
        rule=[
            "Draw three candidates at random.",
            "The least central of them, the one farthest from some other node, is the role model.",
            "A random node, the mover, gives up its links, and links to the role model and its neighbours.",
            "Each of those links strays to a random node with probability p.",
        ],
        notice=[
            "Nobody sets out to form a group, yet modularity Q leaves the null model's level far below.",
            "Groups never settle: in the river they are born, swell and die while Q stays level.",
            "Assortativity r stays near zero, although the paper reports it clearly positive.",
        ],
        things_to_try=[
            "Raise p to 1 in mid-run and watch the groups dissolve; lower it, and new ones form.",
            "Set candidates to 1. Most of the structure stays, so copying does most of the work.",
            "Send spare links nearby, and compare C and r.",
        ],
        paper=GRONLUND_HOLME,
    )
    presets: ClassVar = [
        Preset("Groups forming", "nodes=150&edges=375&p=0.05&seed=1&speed=40"),
        Preset("One step at a time", "nodes=30&edges=60&p=0.1&seed=1&speed=0.25"),
        Preset("The paper's fig. 2: 50 nodes", "nodes=50&edges=150&p=0&seed=1&speed=20"),
        Preset("The paper's figs. 3 to 7: 600 nodes", "nodes=600&edges=1800&p=0.1&seed=1&speed=300"),
        Preset("The paper's fig. 9: lives of groups", "nodes=100&edges=300&p=0&seed=1&speed=20"),
        Preset("No preference: one candidate", "nodes=150&edges=375&p=0.05&candidates=1&seed=1&speed=40"),
        Preset("All links stray: p = 1", "nodes=150&edges=375&p=1&seed=1&speed=40"),
    ]
    own_colours: ClassVar = {"steady": "Steady groups", "paper": "The paper's communities"}
    event_name = "birth or death of a large group"

    def __init__(self, run: Run, **options: Any) -> None:
        super().__init__(run, **options)
        self._cells = min(self.model.start.nodes, 100 if self.live else 600)
        self.model.tracks_communities = not self.live or self.colour == "paper"
        self._previous: Tracked | None = None
        self._bands: Table = {"step": [], "group": [], "size": [], "born": []}

    @property
    def _groups(self) -> Tracked:
        groups = self.model.communities if self.colour == "paper" else self.model.steady
        assert groups is not None, "step 0 is always sampled"
        return groups

    @cached_property
    def timelines(self) -> list[Timeline]:
        def against_null(column: str, title: str, symbol: str, explanation: str, *span: float) -> Timeline:
            traces = [line(column, symbol), reference_line(f"null_{column}", "null model")]
            explanation += " The null model is the same network with its links shuffled and its degrees kept."
            y_axis = {"autorangeoptions": {"include": list(span)}}
            return Timeline(column, title, explanation, traces, y_axis, symbol)

        every, group = self.run.every, self.words["group"]
        apart = "one step" if every == 1 else f"{every:,} steps"
        return [
            against_null(
                "modularity", "Modularity", "Q", f"How cleanly the network falls into {group}s.", 0.3, 0.7
            ),
            against_null(
                "transitivity", "Clustering", "C", "How often a node's neighbours are neighbours too.", 0, 0.3
            ),
            against_null(
                "assortativity",
                "Assortativity",
                "r",
                "Whether the well linked link to each other.",
                -0.2,
                0.2,
            ),
            Timeline(
                "overlap",
                "Overlap",
                f"The share of nodes that stay in their {group} between samples, {apart} apart: "
                "in the paper's communities (y/N), and in the steady groups.",
                [line("overlap_share", "y/N", width=1), line("steady_overlap_share", "steady", PALETTE[1])],
                {"range": [0, 1.05]},
                "y/N",
            ),
            Timeline(
                "river",
                f"River of {group}s",
                f"Each band is a {group}, as wide as its share of the nodes, with the oldest on top.",
                [river(self._cells)],
                {"range": [0, 1], "showgrid": False, "tickformat": ".0%"},
            ),
        ]

    def _row(self, sample: Sample) -> Row:
        row: Row = {column: sample[column] for column in _COLUMNS}
        row |= self._held(sample, "null_modularity", "null_transitivity", "null_assortativity")
        groups = self._groups
        if self.history.keeps_next:
            row["river"] = river_column(groups, self._cells)
            if not self.live:
                oldest_first = np.argsort(groups.identity)
                self._bands["step"] += [sample["step"]] * len(oldest_first)
                for name, values in ("group", groups.identity), ("size", groups.sizes), ("born", groups.born):
                    self._bands[name] += values[oldest_first].tolist()
        self._notice_event(groups)
        return row

    def restore(self, checkpoint: bytes) -> None:
        super().restore(checkpoint)
        self._previous = self._groups

    def _notice_event(self, groups: Tracked) -> None:
        previous, self._previous = self._previous, groups
        if previous is None or (previous.births, len(previous.born)) == (groups.births, len(groups.born)):
            return
        large, news = max(3, _LARGE * len(groups.labels)), []
        for one, other, fate in (groups, previous, "is born"), (previous, groups, "is gone"):
            sizes, others = one.sizes, set(other.identity.tolist())
            news += [
                f"{self.words['group']} {identity} {fate} ({size} {self.words['nodes']})"
                for identity, size in zip(one.identity.tolist(), sizes.tolist(), strict=True)
                if size >= large and identity not in others
            ]
        if news:
            self.event, self.event_step = Beat(f"{'; '.join(news[:3]).capitalize()}."), self.run.step

    def _table(self, timeline: Timeline) -> Table:
        return self._bands if timeline.name == "river" else super()._table(timeline)

    def snapshots(self) -> list[Chart]:
        return [degree_chart(self.model.network)]

    def _scene(self) -> Scene:
        groups, latest = self._groups, self.history.latest
        # Any network has "communities". They are drawn apart only as far as they beat chance.
        excess = (latest["modularity"] or 0) - (latest["null_modularity"] or 0)
        contrast = min(max((excess - 0.02) / 0.13, 0), 1)
        labels = groups.labels
        return Scene(self.model.network, labels, contrast, groups.identity[labels], groups.colour[labels])

    def summary(self) -> Beat:
        network, latest, words = self.model.network, self.history.latest, self.words
        if self.run.step == 0:
            joined = "at random " if self.model.given is None else ""
            return Beat(
                f"{network.nodes:,} {words['nodes']}, joined {joined}by {network.edges:,} {words['links']}."
            )
        if latest["modularity"] is None:
            return Beat("With no links, nothing can move.")
        count = int(np.count_nonzero(self._groups.sizes > 1))
        return Beat(
            f"{count} {words['group']}{'s' * (count != 1)}. Modularity is {latest['modularity']:.2f}, "
            f"where chance alone gives {latest['null_modularity']:.2f}."
        )

    def story(self) -> list[Beat]:
        move, names, words = self.model.last_move, self.model.start.names, self.words
        if move is None:
            return [self.summary()]
        rated = list(zip(move.candidates, move.eccentricities, move.component_sizes, strict=True))
        cut_off = min(move.component_sizes) < max(move.component_sizes)
        candidates = [
            Mark(node, "candidate", f"eccentricity {far}" + f", part of {size}" * cut_off)
            for node, far, size in rated[:10]
        ]
        best = min((size, -far) for _, far, size in rated)
        reason = "it is in the smallest component" if cut_off else "it is the least central"
        if len(rated) == 1:
            reason = "there is no other candidate"
        elif sum((size, -far) == best for _, far, size in rated) > 1:
            reason = "it wins a draw among the least central"
        node, links = words["node"].capitalize(), words["links"]
        chosen, mover = names[move.role_model], names[move.mover]
        marks = [mark for mark in candidates if mark.node != move.role_model]
        marks.append(Mark(move.role_model, "lead", f"role model, eccentricity {-best[1]}"))
        all_marks = [
            *(mark for mark in marks if mark.node != move.mover),
            Mark(move.mover, "second", "mover"),
        ]
        degree = len(move.targets)
        strays = f"; {move.strayed} of them astray" * bool(move.strayed)
        outcome = (
            f"{node} {mover} moves next to the role model, {chosen}, with its {links} ({degree}{strays})."
            if degree
            else f"{node} {mover} would follow the role model, {chosen}, but has no {links} to move."
        )
        listed = ", ".join(str(names[mark.node]) for mark in candidates) + " …" * (len(rated) > 10)
        return [
            Beat(
                f"Candidates: {listed}. Eccentricity is the distance to the farthest {words['node']}.",
                candidates,
            ),
            Beat(f"{node} {chosen} is the role model: {reason}.", marks),
            Beat(f"{node} {mover} is drawn to move, and gives up its {links}.", all_marks),
            Beat(outcome, all_marks),
        ]


VIEW = SecederView
