"""A Dask cluster as a pool. The scheduler redoes the jobs of a worker that dies."""

import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from ..errors import InputError, ParameterError
from .pools import Pool

__all__ = ["ClusterPool"]

_PATIENCE_SECONDS = 10


class ClusterPool(Pool):
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise ParameterError({"scheduler": "This needs Dask: pip install 'dask[distributed]'."}) from None
        self._dask: Any = distributed
        try:
            self._dask.comm.get_address_host_port(address)
        except ValueError, NotImplementedError:
            raise ParameterError({"scheduler": "Give its address, such as tcp://127.0.0.1:8786."}) from None
        try:
            self._client = self._dask.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
        except OSError, ValueError:
            raise ParameterError({"scheduler": f"No Dask scheduler answers at {address}."}) from None
        self._executor: Executor = self._client.get_executor(pure=False)
        self._count_workers()

    def _count_workers(self) -> None:
        self.size, self._counted = sum(self._client.nthreads().values()), time.monotonic()

    def _room(self, busy: list[Executor], seconds: float) -> Executor | None:
        if time.monotonic() - self._counted > 1:
            self._count_workers()
        # A second job in each queue hides the round trip.
        return self._executor if len(busy) < 2 * max(self.size, 1) else None

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except self._dask.KilledWorker:
            raise InputError("One run killed several workers in turn, perhaps for lack of memory.") from None
        except CancelledError, OSError, self._dask.client.ClosedClientError:
            raise InputError("The connection to the Dask scheduler was lost.") from None
        except ImportError as error:
            raise InputError(f"The cluster lacks {error.name}. Install netsec on all its machines.") from None

    def close(self) -> None:
        self._client.close()
