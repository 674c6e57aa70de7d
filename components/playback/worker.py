"""The background work behind one stream: reach the step asked for, then stay ahead of the viewer."""

import logging
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import Any

from pydantic import ValidationError

from netsec_core.errors import InputError, ParameterError

from ..addresses import Address, read_address, seconds_to_begin, size_of
from ..edits import edited
from ..problems import sentence_for
from ..site import Site
from .annex import in_annex, place_for
from .chunks import Request, chunks
from .lanes import Turns
from .pane import LIVE_EDGES, LIVE_NODES
from .reel import encode
from .streams import FullError, Stream

__all__ = ["work"]

_SECONDS_A_SIZE = 4e-6  # a first guess at a slice, for each node or link
_SMALL = 3000  # nodes and links
_HUGE_RUNS = threading.BoundedSemaphore(2)  # each may take hundreds of megabytes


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
    size = size_of(address.recipe)
    turns = Turns(_SECONDS_A_SIZE * size, seconds_to_begin(address.recipe))

    def here() -> Generator[bytes]:
        own = chunks(site.cache, address, order)
        yield from iter(lambda: turns.take(lambda: None if stream.abandoned else next(own, None)), None)

    with (
        place_for(size <= _SMALL and not seconds_to_begin(address.recipe)) as place,
        closing(in_annex(site.cache.folder, address, order) if place == "annex" else here()) as slices,
    ):
        for chunk in slices:
            if chunk:
                stream.write(chunk)
            if stream.abandoned:
                return
