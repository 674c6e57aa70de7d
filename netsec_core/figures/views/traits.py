"""How the trait seceder is shown and told."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from ...models.base import Sample, Table
from ...models.traits import Traits
from ..chart import Chart
from ..distributions import trait_chart
from ..scene import Beat
from ..timelines import Row, Timeline, branching, branching_column, line
from .base import GRONLUND_HOLME, About, Preset, View

__all__ = ["VIEW"]

_LARGE = 0.1  # the share of the agents from which a group's birth or death is an event


class TraitsView(View[Traits]):
    about = About(
        rule=[
            "Every agent has a trait, a number that starts at 0.",
            "Draw three agents, and take the trait that is farthest from their mean.",
            "A random agent adopts that trait, give or take a little.",
        ],
        notice=[
            "Everybody copies the outsider, so the population does not spread evenly: it branches.",
            "The two outer branches keep drifting apart, and short-lived groups appear between them.",
        ],
        things_to_try=[
            "Run it with 20 agents and with 1000. Which keeps its middle groups longer?",
            "Change the gap that counts as a border between groups.",
        ],
        paper=GRONLUND_HOLME,
    )
    presets: ClassVar = [
        Preset("Branching traits", "nodes=200&seed=1&speed=5000"),
        Preset("One step at a time", "nodes=10&seed=1&speed=0.5&every=1"),
        Preset("A crowd of 1000", "nodes=1000&seed=1&speed=20000"),
    ]
    event_name = "birth or death of a large group"

    @cached_property
    def timelines(self) -> list[Timeline]:
        return [
            Timeline(
                "branching",
                "Trait",
                "Where the agents' traits lie as time goes by: the darker, the more agents.",
                [branching()],
                {"autorangeoptions": {"include": [-30, 30]}},
            ),
            Timeline(
                "groups",
                "Groups",
                f"Runs of traits with no gap above {self.model.parameters.gap:g} between them.",
                [line("groups", "Groups", shape="hv")],
                {"autorangeoptions": {"include": [0, 5]}},
            ),
            Timeline(
                "spread",
                "Spread",
                "The distance from the lowest trait to the highest.",
                [line("spread", "Spread")],
                {"autorangeoptions": {"include": [0, 50]}},
            ),
        ]

    def _row(self, sample: Sample) -> Row:
        traits = self.model.traits
        large = int(np.count_nonzero(np.bincount(self.model.groups) >= _LARGE * len(traits)))
        before = self.history.latest.get("large", large)
        if large != before:
            news = "A large group is born" if large > before else "A large group is gone"
            self.event, self.event_step = Beat(f"{news}; now there are {large}."), self.run.step
        row: Row = {"large": large, **{name: sample[name] for name in ("step", "groups", "spread")}}
        if self.history.keeps_next:
            row["traits"] = branching_column(traits)
        return row

    def _table(self, timeline: Timeline) -> Table:
        if timeline.name != "branching":
            return super()._table(timeline)
        drawn = timeline.figure(self.history)["data"][0]
        return {"step": drawn["x"], "trait": drawn["y"]}

    @property
    def speed(self) -> float:
        return 25 * self.model.parameters.nodes

    def snapshots(self) -> list[Chart]:
        return [trait_chart(self.model.traits)]

    def summary(self) -> Beat:
        latest = self.history.latest
        if self.run.step == 0:
            return Beat(f"{len(self.model.traits):,} agents, all with the same trait.")
        groups = latest["groups"]
        return Beat(
            f"{groups} group{'s' * (groups != 1)}, with traits spread over {latest['spread']:,.0f} units."
        )

    def story(self) -> list[Beat]:
        move = self.model.last_move
        if move is None:
            return [self.summary()]
        compared = ", ".join(f"{trait:.1f}" for trait in move.compared)
        return [
            Beat(
                f"Of the traits {compared}, the most unusual is {move.role_model:.1f}. "
                f"Agent {move.mover} copies it, roughly, as {self.model.traits[move.mover]:.1f}."
            )
        ]


VIEW = TraitsView
