"""How the splitting between rival leaders is shown and told."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from ...graph.arrays import Integers
from ...measures.greedy import communities
from ...measures.partitions import mutual_information, two_values
from ...measures.tracking import COLOURS, NO_COLOUR
from ...models.base import Sample
from ...models.splitting import Splitting
from ...runs.recipe import Origin
from ..chart import Chart
from ..distributions import polarisation_chart, size_chart
from ..hierarchy import hierarchy_chart
from ..scene import Beat, Mark, Scene
from ..timelines import Row, Timeline, line
from .base import ATTRIBUTE, About, Paper, Preset, View

__all__ = ["VIEW"]


class SplittingView(View[Splitting]):
    about = About(
        rule=[
            "In each fragment, the node with most links is the leader.",
            "Its rival is the node with most links among those at least three links away.",
            "A link in the middle of the shortest path between them is cut, until no path is left.",
            "Both halves go on in the next round. A fragment with no rival is final.",
        ],
        notice=[
            "The first hub keeps one large fragment, and sheds small ones round after round.",
            "On the blogs, nearly every fragment holds one party, although the rule sees only links.",
        ],
        things_to_try=[
            "Cut the newest links instead of the oldest, with two links per newcomer and with one.",
            "Shuffle the ties, to see how much rests on the order of the nodes.",
            "Let the seceder form groups, split that network, and see whether the fragments find them.",
        ],
        paper=Paper(
            "M. J. Krawczyk, K. Kułakowski and J. A. Hołyst, “Hierarchical partitions of social networks "
            "between rivaling leaders”, PLoS ONE 13(3): e0193715 (2018).",
            "https://arxiv.org/abs/1611.05604",
        ),
    )
    presets: ClassVar = [
        Preset("A network falls apart", "nodes=300&attach=2&cut=oldest&seed=1&speed=20"),
        Preset("One cut at a time", "nodes=50&attach=2&cut=oldest&seed=1&speed=0.5"),
        Preset("The paper's variant A: oldest links", "nodes=1000&attach=2&cut=oldest&seed=1&speed=60"),
        Preset("The paper's variant B: newest links", "nodes=1000&attach=2&cut=newest&seed=1&speed=60"),
        Preset("The paper's fig. 7: blogs, weakest links", "network=polblogs&cut=weakest&seed=1&speed=300"),
        Preset(
            "The paper's fig. 7: blogs, strongest links", "network=polblogs&cut=strongest&seed=1&speed=300"
        ),
        Preset("Les Misérables", "network=miserables&cut=weakest&seed=1&speed=2"),
    ]
    own_colours: ClassVar = {"fragment": "Fragments"}
    event_name = "split"

    @cached_property
    def _colours(self) -> Integers:
        """For every fragment there will be. The first colour stays with the largest component's leader."""
        sizes = np.bincount(self.model.start.components)
        linked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]
        in_turn = np.concatenate((linked, len(sizes) + np.arange(len(self.model.splits.round))))
        colours = np.full(len(sizes) + len(self.model.splits.round), NO_COLOUR)
        colours[in_turn] = 1 + np.arange(-1, len(in_turn) - 1) % (COLOURS - 1)
        colours[in_turn[:1]] = 0
        return colours

    @cached_property
    def _communities(self) -> Integers | None:
        """Those of the run that handed over its network."""
        return communities(self.model.start).labels if isinstance(self.run.recipe.start, Origin) else None

    @cached_property
    def _two_valued(self) -> str | None:
        attributes = self.model.start.attributes
        names = self.colour.removeprefix(ATTRIBUTE), *attributes
        return next((name for name in names if two_values(attributes.get(name, ()))), None)

    @cached_property
    def timelines(self) -> list[Timeline]:
        def timeline(column: str, title: str, symbol: str, explanation: str, *span: float) -> Timeline:
            shape = "hv" if column in ("overlap_share", "fragments") else "linear"
            y_axis = {"autorangeoptions": {"include": list(span)}}
            trace = line(column, symbol or title, shape=shape)
            return Timeline(column.removesuffix("_share"), title, explanation, [trace], y_axis, symbol)

        timelines = [
            timeline(
                "modularity",
                "Modularity",
                "Q",
                "How good the fragments are as groups, on all original links.",
                0,
                0.5,
            ),
            timeline(
                "transitivity", "Clustering", "C", "How often a node's neighbours are neighbours too.", 0
            ),
            timeline("assortativity", "Assortativity", "r", "Whether the well linked link to each other.", 0),
            timeline(
                "overlap_share",
                "Overlap",
                "y/N",
                "The share of nodes that the last round left together.",
                0.8,
                1,
            ),
            timeline("fragments", "Fragments", "", "How many pieces the network is in.", 0, 5),
        ]
        if self._communities is not None:
            explanation = (
                "Normalised mutual information of the fragments and the seceder's communities: "
                "1 if they are the same, 0 if unrelated."
            )
            timelines.insert(0, timeline("match", "Match with communities", "NMI", explanation, 0, 1))
        return timelines

    def record(self, sample: Sample) -> None:
        if self._communities is not None:
            sample = {**sample, "match": mutual_information(self._communities, self.model.fragments)}
        super().record(sample)

    def _row(self, sample: Sample) -> Row:
        columns = (trace["meta"] for timeline in self.timelines for trace in timeline.traces)
        return {column: sample[column] for column in ("step", *columns)} | self._held(sample, "overlap_share")

    def advance_to_event(self, limit: int) -> bool:
        coming = self.model.splits.last_step[self.model.splits_done :]
        goal = int(coming[:1].min(initial=limit))
        self.advance_to(goal)
        return self.event_step == goal and len(coming) > 0

    def advance_to(self, step: int) -> None:
        super().advance_to(step)
        self.event_step = int(self.model.splits.last_step[: self.model.splits_done][-1:].max(initial=-1))

    def snapshots(self) -> list[Chart]:
        model = self.model
        charts = [hierarchy_chart(model, self._colours), size_chart(model.fragments)]
        if self._two_valued is not None:
            charts.append(polarisation_chart(model.leaders, model.start, self._two_valued))
        return charts

    def _scene(self) -> Scene:
        fragments = self.model.fragments
        return Scene(self.model.network, fragments, 0.25, fragments, self._colours[fragments])

    @property
    def group_word(self) -> str:
        return "fragment"

    def _group_names(self, scene: Scene, members: list[int]) -> list[str]:
        return [str(name) for name in scene.network.names_of(self.model.leaders[members])]

    @property
    def speed(self) -> float:
        """A round number that gets through it in under half a minute."""
        return max(1, float(f"{self.model.last_step / 20:.0e}"))

    @property
    def stops(self) -> list[int]:
        return [int(step) for step in self.model.round_ends]

    @property
    def caveat(self) -> str | None:
        return self.model.caveat

    def summary(self) -> Beat:
        model = self.model
        if model.last_step == 0:
            return Beat(
                "This network cannot split. A rival must be at least three links from the leader, so that "
                "the path has a middle link to cut, and here every node is closer than that."
            )
        if model.step == 0:
            return Beat(
                f"{model.start.nodes:,} nodes and {model.start.edges:,} links, before the first quarrel.",
                self._opponents(0),
            )
        fragments = int(model.start.components.max()) + 1 + model.splits_done
        if model.step == model.last_step:
            match = self.history.latest.get("match")
            return Beat(
                f"Finished after {model.round} round{'s' * (model.round != 1)}: none of the {fragments:,} "
                "fragments has a node three links from its leader."
                + ("" if match is None else f" They match the communities with NMI {match:.2f}.")
            )
        marks = self._opponents(int(np.searchsorted(model.splits.last_step, model.step)))
        leader, rival = (model.start.names[mark.node] for mark in marks)
        state = f"{fragments:,} fragments" if fragments > 1 else "still one piece"
        path = model.last_move.path if model.last_move else []
        return Beat(f"Round {model.round}, {state}: leader {leader} against rival {rival}.", marks, path)

    def _opponents(self, split: int) -> list[Mark]:
        splits = self.model.splits
        return [
            Mark(int(splits.leader[split]), "lead", "leader"),
            Mark(int(splits.rival[split]), "second", "rival"),
        ]

    def story(self) -> list[Beat]:
        cut, names = self.model.last_move, self.model.start.names
        if cut is None:
            return [self.summary()]
        marks = self._opponents(int(np.searchsorted(self.model.splits.last_step, self.model.step)))
        leader, rival = names[cut.path[0]], names[cut.path[-1]]
        outcome = "A path is still left."
        if cut.sides:
            outcome = f"That parts them: the leader keeps {cut.sides[0]:,}, and the rival {cut.sides[1]:,}."
        told = Beat(
            f"Round {cut.round}: the {self.model.parameters.cut} link in the path's middle, "
            f"{names[cut.link[0]]} – {names[cut.link[1]]}, is cut. {outcome}",
            marks,
            cut.path,
        )
        path = f"Round {cut.round}: {len(cut.path) - 1} links lead from leader {leader} to rival {rival}."
        return [
            Beat(path, marks, cut.path),
            self.summary() if self.model.step == self.model.last_step else told,
        ]


VIEW = SplittingView
