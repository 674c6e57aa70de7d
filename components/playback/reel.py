"""An address as a sequence of frames: a key frame that holds everything, and then changes.

Speed decides only which steps become frames. Every sample is taken, whatever the speed.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import orjson

from netsec_core.figures.scene import Beat
from netsec_core.figures.views import View, view_of
from netsec_core.graph.arrays import Floats
from netsec_core.models.parameters import MAX_STEP
from netsec_core.runs.run import Run

from ..addresses import Address, value_text
from ..frame_cache import FrameCache
from .checkpoints import Checkpoints
from .pane import Pane, plain_beat

__all__ = ["FLAT_OUT_FRAME_SECONDS", "Frame", "Reel", "encode"]

Frame = dict[str, Any]

FLAT_OUT_FRAME_SECONDS = 1 / 30

_TOLD_UP_TO = 5  # steps a second, up to which each step is told
_LAYOUT_ROUNDS_A_SECOND, _MOST_LAYOUT_ROUNDS = 75, 20
# The least time on screen between two updates of each kind.
_SECONDS_BETWEEN = {"positions": 1 / 12, "beats": 1 / 4, "snapshots": 1 / 2}


def encode(content: Any) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)


class Reel:
    def __init__(
        self, address: Address, cache: FrameCache | None = None, positions: Sequence[Floats | None] = ()
    ) -> None:
        """It starts at step 0. `positions` are those of each pane on screen."""
        self.address = address
        self.views = [view_of(Run(recipe), live=True, **address.view_options) for recipe in address.recipes]
        self.panes = [
            Pane(
                view,
                ", ".join(
                    f"{name} = {value_text(view.run.recipe.parameters[name])}" for name in address.versus
                ),
                at,
            )
            for view, at in zip(self.views, (*positions, None, None), strict=False)
        ]
        self.speed = address.speed or self.views[0].speed
        self._checkpoints = {view: Checkpoints(cache, address, view) for view in self.views} if cache else {}
        last_steps = [view.model.last_step for view in self.views]
        self.last_step: int = MAX_STEP if None in last_steps else max(last_steps)
        self._steps_at_once = 1
        self._shown = 0
        self._waited = dict.fromkeys(_SECONDS_BETWEEN, 0.0)

    @property
    def step(self) -> int:
        return max(view.run.step for view in self.views)

    def skip_towards(self, step: int) -> None:
        """Use the checkpoints. This comes before any advance."""
        for checkpoints in self._checkpoints.values():
            checkpoints.restore_before(min(step, self.last_step))

    def advance(self, step: int, seconds: float = math.inf, to_event: bool = False) -> bool:
        """Go towards a step for about so long at most. Says whether it is there, or at an event."""
        step, deadline = min(step, self.last_step), time.perf_counter() + seconds
        while True:
            began = time.perf_counter()
            # Views restored to different steps wait for each other.
            at = min(
                (view.run.step for view in self.views if view.run.step != view.model.last_step), default=step
            )
            stops = (checkpoints.next_after(at) for checkpoints in self._checkpoints.values())
            goal = min(step, at + self._steps_at_once, *stops)
            if to_event and self.views[0].advance_to_event(goal):
                goal = step = self.views[0].run.step
            for view in self.views:
                view.advance_to(goal)
            for checkpoints in self._checkpoints.values():
                checkpoints.save_if_due()
            now = time.perf_counter()
            if goal == step or now > deadline:
                return goal == step
            self._steps_at_once = max(1, int(min(2, 0.004 / (now - began + 1e-6)) * (goal - at)))

    def key_frame(self, settle: bool = True, tell: bool = False, at_event: bool = False) -> Frame:
        """`settle`: the network on screen is far from this step's. `tell`: this very step is of interest."""
        view, self._shown = self.views[0], self.step
        recipe = self.address.recipe
        heading = {
            "address": replace(self.address, step=0, speed=None).query(),
            "model": recipe.model,
            "speed": None if math.isinf(self.speed) else self.speed,
            "length": max(view.model.default_steps for view in self.views),
            "lastStep": None if self.last_step == MAX_STEP else self.last_step,
            "values": {**recipe.parameters, "seed": recipe.seed},
            "changes": [change._asdict() for change in recipe.changes],
            "changeLabels": view.changes,
            "versus": dict(self.address.versus),
            "stops": view.stops,
            "eventName": view.event_name,
            "colour": view.colour,
            "colourChoices": list(view.colour_choices.items()),
            "start": _start_title(self.address, view),
            "panes": [pane.heading() for pane in self.panes],
        }
        updates = [
            pane.update(
                rounds=None if settle else 0,
                beats=[_beat(pane.view, tell or self.speed <= _TOLD_UP_TO)],
                snapshots=True,
            )
            for pane in self.panes
        ]
        if at_event and view.event and view.event_step == self.step:
            updates[0]["beats"] = [plain_beat(view.event)]
        return {"step": self.step, "heading": heading, "panes": updates}

    def seconds_to_show(self) -> float:
        """How long the player takes from the previous frame to the present step."""
        return FLAT_OUT_FRAME_SECONDS if math.isinf(self.speed) else (self.step - self._shown) / self.speed

    def frame(self) -> Frame:
        """The changes since the previous frame, as far as a viewer can take them in at this speed."""
        due, finished, seconds = {}, self.step == self.last_step, self.seconds_to_show()
        for kind, least in _SECONDS_BETWEEN.items():
            waited = self._waited[kind] + seconds
            due[kind] = waited if waited >= least or finished else 0
            self._waited[kind] = 0 if due[kind] else waited
        rounds = min(round(due["positions"] * _LAYOUT_ROUNDS_A_SECOND), _MOST_LAYOUT_ROUNDS)
        told = self.speed <= _TOLD_UP_TO
        return self._frame(
            None if finished else rounds, told, told or bool(due["beats"]), bool(due["snapshots"])
        )

    def full_frame(self) -> Frame:
        """For a viewer who may stop at it, or pass it at any speed."""
        frame = self._frame(_MOST_LAYOUT_ROUNDS, self.step == self._shown + 1, True, True)
        for update, view in zip(frame["panes"], self.views, strict=True):
            update["summary"] = plain_beat(view.summary())
        return frame

    def _frame(self, rounds: int | None, told: bool, beats: bool, snapshots: bool) -> Frame:
        updates = [
            pane.update(
                rounds=rounds,
                beats=pane.view.story() if told else [pane.view.summary()] if beats else None,
                snapshots=snapshots,
            )
            for pane in self.panes
        ]
        frame: Frame = {"step": self.step, "panes": updates}
        if self.views[0].event_step > self._shown:
            frame["event"] = True
        self._shown = self.step
        return frame


def _beat(view: View[Any], tell: bool) -> Beat:
    return view.story()[-1] if tell else view.summary()


def _start_title(address: Address, view: View[Any]) -> str | None:
    if isinstance(address.start, Address):
        return f"The {address.start.recipe.model}'s network at step {address.start.step:,}"
    return None if view.model.given is None else view.model.given.title or "Your network"
