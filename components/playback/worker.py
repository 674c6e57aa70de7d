"""The background work behind one stream: reach the step asked for, then stay ahead of the viewer."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from netsec_core.errors import InputError, ParameterError
from netsec_core.graph.arrays import Floats

from ..addresses import Address, read_address, seconds_to_begin, size_of
from ..edits import edited
from ..problems import sentence_for
from ..site import Site
from .lanes import Turns
from .pane import LIVE_EDGES, LIVE_NODES, POSITION_UNIT
from .reel import FLAT_OUT_FRAME_SECONDS, Reel, encode
from .streams import FullError, Stream

__all__ = ["Request", "work"]

_FRAMES_A_SECOND = 60
_CHUNK_SECONDS = 0.5  # on screen
_SLICE_SECONDS = 0.02
_SECONDS_A_SIZE = 4e-6  # a first guess at a slice, for each node or link
_SAMPLES_TO_SEARCH = 5000  # for an event
_HUGE_RUNS = threading.BoundedSemaphore(2)  # each may take hundreds of megabytes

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


def work(site: Site, stream: Stream, request: Any) -> None:
    """Returns when the run is over or nobody watches. Whatever goes wrong is told to the viewer."""
    try:
        site.streams.admit(stream)
        order = _checked(request)
        while not site.compiled.wait(0.7) and not stream.abandoned:
            stream.write(
                encode({"status": "Compiling the models. This happens once, and takes a little while."})
            )
        address = read_address(order.address, site.shelf, stream.visitor)
        if order.edit:
            address = edited(address, order.edit, site.shelf, stream.visitor)
        with _room_for(address):
            _play(site, stream, address, order)
    except Exception as error:
        if not isinstance(error, InputError):
            logging.getLogger("netsec").error("%s", error, exc_info=not isinstance(error, OSError))
        kind = (
            "full"
            if isinstance(error, FullError)
            else "refused"
            if isinstance(error, InputError)
            else "failed"
        )
        problems = error.problems if isinstance(error, ParameterError) else {}
        stream.end(encode({"error": {"kind": kind, "message": sentence_for(error), "problems": problems}}))


def _checked(request: Any) -> Request:
    try:
        return Request.model_validate(request)
    except ValidationError:
        raise InputError("The server cannot read this request. Reload the page.") from None


@contextmanager
def _room_for(address: Address) -> Iterator[None]:
    huge = size_of(address.recipe) > 2 * (LIVE_NODES + LIVE_EDGES)
    if huge and not _HUGE_RUNS.acquire(timeout=3):
        raise FullError("The server is busy with other very large runs. This one starts when they pause.")
    try:
        yield
    finally:
        if huge:
            _HUGE_RUNS.release()


def _play(site: Site, stream: Stream, address: Address, order: Request) -> None:
    turns = Turns(_SECONDS_A_SIZE * size_of(address.recipe), seconds_to_begin(address.recipe))
    chunks = _chunks(site, address, order)
    while not stream.abandoned:
        chunk = turns.take(lambda: None if stream.abandoned else next(chunks, None))
        if chunk is None:
            return
        if chunk:
            stream.write(chunk)


def _chunks(site: Site, address: Address, order: Request) -> Iterator[bytes]:
    """Each `next` is a short slice of work, which gives an empty chunk if it has nothing to show."""
    reel = Reel(address, site.cache, order.places)
    reel.skip_towards(address.step)
    yield from _reach(reel, address.step, "Working out step {goal:,}: {share:.0%}")
    if order.to_event:
        limit = reel.step + _SAMPLES_TO_SEARCH * reel.views[0].run.every
        yield from _reach(reel, limit, f"Looking for the next {reel.views[0].event_name} …", to_event=True)
    frames = [reel.key_frame(order.settle, order.tell or order.to_event, order.to_event)]

    stride = reel.last_step if math.isinf(reel.speed) else max(1, round(reel.speed / _FRAMES_A_SECOND))
    # The first chunks are short, so that the viewer need not wait for them.
    span = _CHUNK_SECONDS / 4
    while reel.step < reel.last_step:
        yield encode({"frames": frames})
        frames, shown, began = [], 0.0, time.perf_counter()
        turn_began = began
        while reel.step < reel.last_step and shown < span and time.perf_counter() - began < span:
            reel.advance(reel.step + stride, FLAT_OUT_FRAME_SECONDS)
            shown += reel.seconds_to_show()
            frames.append(reel.frame())
            if time.perf_counter() - turn_began > _SLICE_SECONDS:
                yield b""
                turn_began = time.perf_counter()
        span = min(2 * span, _CHUNK_SECONDS)
    yield encode({"frames": frames, "finished": True})


def _reach(reel: Reel, goal: int, status: str, to_event: bool = False) -> Iterator[bytes]:
    told = time.perf_counter()
    while not reel.advance(goal, _SLICE_SECONDS, to_event):
        if time.perf_counter() - told < 0.4:
            yield b""
        else:
            yield encode({"status": status.format(goal=goal, share=reel.step / goal)})
            told = time.perf_counter()
