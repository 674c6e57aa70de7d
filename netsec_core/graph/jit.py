"""How kernels are compiled and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs

__all__ = ["cache_folder", "inner", "kernel", "sloppy_inner"]


# Numba's type stubs leave out its settings and some of its options.
_config: Any = numba.config
_njit: Any = numba.njit


@cache
def cache_folder() -> Path:
    """The folder of compiled kernels, named after the source of all of them.

    Numba watches only a kernel's own file, and would go on using an outdated copy of a
    kernel that it calls.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        source = path.read_bytes()
        if b"jit import" in source:
            digest.update(source)
    base = _config.CACHE_DIR or platformdirs.user_cache_dir("netsec")
    return Path(base, "kernels", digest.hexdigest()[:16])


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It allocates nothing, and frees the interpreter's lock."""
    # Numba reads this setting while it decorates; other packages' kernels must not see ours.
    users_folder, _config.CACHE_DIR = _config.CACHE_DIR, str(cache_folder())
    try:
        return _compiler(nogil=True, cache=True)(function)
    finally:
        _config.CACHE_DIR = users_folder


def _compiler[Function: Callable[..., Any]](**options: bool) -> Callable[[Function], Function]:
    # Without Numba's runtime, a call does not count references to each array that it is passed.
    decorate = _njit(_nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)
    return cast(Callable[[Function], Function], decorate)


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only kernels may call, and that allocates nothing."""
    return _compiler(no_cpython_wrapper=True)(function)


def sloppy_inner[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `inner`, but sums of floats may be reordered. Never for anything that is a result."""
    return _compiler(no_cpython_wrapper=True, fastmath=True)(function)
