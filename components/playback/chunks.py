"""What a player orders, and the frames that answer it, in chunks and in short slices of work."""

import math
import time
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from netsec_core.graph.arrays import Floats

from ..addresses import Address
from ..frame_cache import FrameCache
from .pane import LIVE_NODES, POSITION_UNIT
from .reel import FLAT_OUT_FRAME_SECONDS, Reel, encode

__all__ = ["Request", "chunks"]

_FRAMES_A_SECOND = 60
_CHUNK_SECONDS = 1.0  # on screen
_SLICE_SECONDS = 0.03
_SAMPLES_TO_SEARCH = 5000  # for an event

_Coordinates = Annotated[list[Annotated[int, Field(ge=-(10**6), le=10**6)]], Field(max_length=2 * LIVE_NODES)]


class Request(BaseModel):
    """From the player. See `Order` in `assets/player/types.d.ts`."""

    address: str
    edit: dict[str, Any] = Field({}, max_length=20)
    positions: list[_Coordinates] = Field([], max_length=2)
    settle: bool = True
    tell: bool = False
    to_event: bool = Field(False, alias="toEvent")

    @property
    def places(self) -> list[Floats | None]:
        return [np.reshape(flat[: len(flat) // 2 * 2], (-1, 2)) * POSITION_UNIT for flat in self.positions]


def chunks(cache: FrameCache, address: Address, order: Request) -> Iterator[bytes]:
    """Each `next` is a short slice of work, which gives an empty chunk if it has nothing to show."""
    reel = Reel(address, cache, order.places)
    reel.skip_towards(address.step)
    yield from _reach(reel, address.step, "Working out step {goal:,}: {share:.0%}")
    if order.to_event:
        limit = reel.step + _SAMPLES_TO_SEARCH * reel.views[0].run.every
        yield from _reach(reel, limit, f"Looking for the next {reel.views[0].event_name} …", to_event=True)
    frames = [reel.key_frame(order.settle, order.tell or order.to_event, order.to_event)]

    stride = reel.last_step if math.isinf(reel.speed) else max(1, round(reel.speed / _FRAMES_A_SECOND))
    # In a heavy run the first chunks are cut short, so that the viewer need not wait for them.
    patience = 2 * _SLICE_SECONDS
    while reel.step < reel.last_step:
        yield encode({"frames": frames})
        frames, shown, worked, turn_began = [], 0.0, 0.0, time.perf_counter()
        while reel.step < reel.last_step and shown < _CHUNK_SECONDS and worked < patience:
            reel.advance(reel.step + stride, FLAT_OUT_FRAME_SECONDS)
            shown += reel.seconds_to_show()
            frames.append(reel.frame())
            if (turn := time.perf_counter() - turn_began) > _SLICE_SECONDS:
                worked += turn
                yield b""
                turn_began = time.perf_counter()
        patience = min(2 * patience, _CHUNK_SECONDS / 2)
    yield encode({"frames": frames, "finished": True})


def _reach(reel: Reel, goal: int, status: str, to_event: bool = False) -> Iterator[bytes]:
    told = time.perf_counter()
    while not reel.advance(goal, _SLICE_SECONDS, to_event):
        if time.perf_counter() - told < 0.4:
            yield b""
        else:
            yield encode({"status": status.format(goal=goal, share=reel.step / goal)})
            told = time.perf_counter()
