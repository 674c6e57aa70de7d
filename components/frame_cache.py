"""Frames and checkpoints on disk. Recipes rebuild them, so the cache may vanish or rot at any time."""

import errno
import pickle
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import diskcache

__all__ = ["SIZE_LIMIT", "FrameCache"]

SIZE_LIMIT = 500 * 10**6

_DAMAGE = sqlite3.Error, OSError, diskcache.Timeout, pickle.PickleError, EOFError, ValueError, TypeError


class FrameCache:
    """As much of `diskcache.Cache` as is needed here.

    One thread does all the work, so a process has one connection: its threads do not wait for SQLite's
    locks, and none goes on using files that another has replaced.
    """

    def __init__(self, folder: Path, size_limit: int = SIZE_LIMIT) -> None:
        self.folder, self._size_limit = folder, size_limit
        self._thread = ThreadPoolExecutor(1, "cache")
        self._cache: diskcache.Cache | None = None

    def _opened(self) -> diskcache.Cache:
        if self._cache is None:
            self._cache = diskcache.Cache(
                self.folder,
                timeout=2,
                size_limit=self._size_limit,
                disk_min_file_size=2**19,
                sqlite_synchronous=0,
                sqlite_cache_size=500,
                sqlite_mmap_size=0,
            )
        return self._cache

    def _afresh_if_damaged[T](self, action: Callable[[diskcache.Cache], T]) -> T:
        try:
            return action(self._opened())
        except _DAMAGE:
            if self._cache is not None:
                self._cache.close()
            self._cache = None
            shutil.rmtree(self.folder, ignore_errors=True)
        try:
            return action(self._opened())
        except sqlite3.Error as error:
            raise OSError(errno.EIO, str(error), str(self.folder)) from error

    def use[T](self, action: Callable[[diskcache.Cache], T]) -> T:
        """Raises an OSError only if not even a new cache can be written."""
        return self._thread.submit(self._afresh_if_damaged, action).result()

    def get(self, key: str, default: Any = None) -> Any:
        return self.use(lambda cache: cache.get(key, default))

    def set(self, key: str, value: Any, expire: float | None = None) -> None:
        self.use(lambda cache: cache.set(key, value, expire))

    def delete(self, key: str) -> None:
        self.use(lambda cache: cache.delete(key))

    def has(self, key: str) -> bool:
        return self.use(lambda cache: key in cache)

    def write(self, key: str, content: bytes, expire: float | None = None) -> None:
        self.set(key, _checksum(key, content) + content, expire)

    def read(self, key: str) -> bytes | None:
        """Exactly what was written under this key, or None."""
        stored = self.get(key)
        if isinstance(stored, bytes) and stored[:4] == _checksum(key, stored[4:]):
            return stored[4:]
        return None


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(4)
