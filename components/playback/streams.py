"""The hand-over between a worker and a browser: numbered chunks of frames, pulled by cursor.

A worker stays a little ahead of its viewer, and ends when the pulls do. A browser that finds its
stream gone asks for a new one from the last step it has, so nothing here needs to last.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from netsec_core.errors import InputError

from ..frame_cache import FrameCache

__all__ = ["MAX_VIEWERS", "FullError", "Stream", "Streams"]

MAX_VIEWERS = 50

_STREAMS_A_VISITOR = 8
_CHUNKS_AHEAD = 2
_IDLE_SECONDS = 8  # with no pull, after which the worker ends
_SEAT_SECONDS = 120  # for which a viewer who has paused is not a newcomer
_SECONDS_TO_END = 3
_PULL_SECONDS = 1.0  # the longest that a pull waits for a chunk


class FullError(InputError):
    """There is no room just now; the browser tries again by itself."""


@dataclass(eq=False)
class Stream:
    visitor: str
    key: str
    cache: FrameCache
    admitted: bool = False
    written: int = 0
    wanted: int = 0
    pulled_at: float = field(default_factory=time.monotonic)
    ended: bool = False
    last_word: bytes | None = None  # kept in memory, as it may say that the cache cannot be written
    changed: threading.Condition = field(default_factory=threading.Condition)

    @property
    def abandoned(self) -> bool:
        return self.ended or time.monotonic() - self.pulled_at > _IDLE_SECONDS

    def write(self, chunk: bytes) -> None:
        """Append a chunk, and wait until the viewer is near enough to want another."""
        self.cache.write(f"{self.key}/{self.written}", chunk, expire=30)
        with self.changed:
            self.written += 1
            self.changed.notify_all()
            while self.written > self.wanted + _CHUNKS_AHEAD and not self.abandoned:
                self.changed.wait(_IDLE_SECONDS / 2)

    def end(self, last_word: bytes | None = None) -> None:
        with self.changed:
            self.ended, self.last_word = True, self.last_word or last_word
            self.changed.notify_all()

    def read(self, cursor: int) -> bytes | None:
        """The chunk; nothing if it is not ready yet; None if it never will be."""
        with self.changed:
            self.wanted, self.pulled_at = cursor, time.monotonic()
            self.changed.notify_all()
            self.changed.wait_for(lambda: cursor < self.written or self.ended, _PULL_SECONDS)
            if cursor >= self.written:
                return self.last_word if self.ended else b""
        return self.cache.read(f"{self.key}/{cursor}")


class Streams:
    def __init__(self, cache: FrameCache, max_viewers: int = MAX_VIEWERS) -> None:
        self.cache, self.max_viewers = cache, max_viewers
        self._streams: dict[str, Stream] = {}
        self._workers: set[Stream] = set()
        self._opened = threading.Condition()

    @property
    def running(self) -> list[Stream]:
        return [stream for stream in list(self._streams.values()) if not stream.ended]

    @contextmanager
    def open(self, visitor: str, name: str) -> Iterator[Stream]:
        """`name` is the browser's own for the stream, and means nothing without its cookie."""
        stream = Stream(visitor, f"{visitor}/{name}", self.cache)
        with self._opened:
            now = time.monotonic()
            self._streams = {
                key: other for key, other in self._streams.items() if now - other.pulled_at < _SEAT_SECONDS
            }
            own = [other for other in self.running if other.visitor == visitor]
            for oldest in own[: 1 - _STREAMS_A_VISITOR]:
                oldest.end()
            self._streams[stream.key] = stream
            self._workers.add(stream)
            self._opened.notify_all()
        try:
            yield stream
        finally:
            stream.end()
            self._workers.remove(stream)

    def end_all(self) -> None:
        """Before the server stops, so that no worker asks for threads that are gone."""
        for stream in self.running:
            stream.end()
        deadline = time.monotonic() + _SECONDS_TO_END
        while self._workers and time.monotonic() < deadline:
            time.sleep(0.02)

    def admit(self, stream: Stream) -> None:
        """Raise for a newcomer who would slow everyone."""
        with self._opened:
            seated = [other for other in self._streams.values() if other.admitted]
            watching = {other.visitor for other in seated if not other.ended}
            is_new = all(other.visitor != stream.visitor for other in seated)
            if is_new and len(watching) >= self.max_viewers:
                raise FullError("This server is full. The page will start by itself when somebody leaves.")
            stream.admitted = True

    def pull(self, visitor: str, name: str, cursor: int) -> bytes | None:
        """As `Stream.read`. A first pull may overtake the request that opens its stream."""
        key = f"{visitor}/{name}"
        with self._opened:
            self._opened.wait_for(lambda: key in self._streams, 0 if cursor else 3 * _PULL_SECONDS)
            stream = self._streams.get(key)
        return None if stream is None else stream.read(cursor)
