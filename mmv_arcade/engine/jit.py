"""Compiling with numba, with the machine code cached in the user's cache folder."""

from collections.abc import Callable
from pickle import UnpicklingError
from typing import Any

import numba
import platformdirs

Kernel = Callable[..., Any]


def compile_kernel(function: Kernel, *examples: object) -> Kernel:
    """The function in machine code, for arguments of the same types as the examples and no others."""
    config: Any = numba.config
    if not config.CACHE_DIR:  # which numba reads from NUMBA_CACHE_DIR
        config.CACHE_DIR = str(platformdirs.user_cache_path("mmv-arcade", appauthor=False) / "numba")
    typeof: Any = numba.typeof
    signature = tuple(map(typeof, examples))
    try:
        return numba.njit([signature], cache=True)(function)
    except (RuntimeError, OSError, EOFError, UnpicklingError):
        # No folder is writable (numba also tries __pycache__ and its own), or the cache is full or damaged.
        return numba.njit([signature])(function)
