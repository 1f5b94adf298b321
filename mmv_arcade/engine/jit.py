"""Kernels: functions that numba compiles on first use, with the machine code cached in the user's folder.

numba is imported only then. A kernel allocates nothing, so its caller passes in any room that it needs.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from enum import EnumType
from functools import partial
from pickle import UnpicklingError
from threading import Lock, get_ident
from types import FunctionType
from typing import Annotated, Any, Generic, NamedTuple, ParamSpec, TypeVar, get_type_hints

import numpy as np
import platformdirs
from numpy.typing import DTypeLike, NDArray

P = ParamSpec("P")
R = TypeVar("R")

Records = NDArray[Any]
Record = Any  # one row of them, which writes through


class ArrayType(NamedTuple):
    """Annotates an array that a kernel takes."""

    dtype: DTypeLike
    dimensions: int = 1
    written: bool = True  # if so it must be contiguous; if not it may be a strided or read-only view


Column = Annotated[NDArray[np.int64], ArrayType(np.int64, written=False)]
Matrix = Annotated[NDArray[np.int64], ArrayType(np.int64, 2, written=False)]
Scratch = Annotated[NDArray[np.int64], ArrayType(np.int64)]

# Without reference counting, a kernel compiles sooner and passes its arrays on for nothing.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True}
_compiling = Lock()
_registered: set[FunctionType] = set()


class Kernel(Generic[P, R]):
    """Decorates a function, to be compiled for the types that annotate it, with the functions it calls."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.source = function
        self.compiled: Callable[P, R] | None = None

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        return (self.compiled or self.compile())(*arguments, **keywords)

    def compile(self, progress: Callable[[float], None] = lambda share: None) -> Callable[P, R]:
        """Or load it from the cache, reporting the share done. Any thread may call this."""
        with _compiling:
            if not self.compiled:
                self.compiled = _compile(self.source, progress)
            return self.compiled


def compile_all(kernels: Mapping[Kernel[..., Any], float], progress: Callable[[float], None]) -> None:
    """Compile or load kernels, each with its share of the time. Any thread may call this."""
    done = 0.0
    for kernel, share in kernels.items():
        if not kernel.compiled:
            progress(done)
            kernel.compile(partial(_report, progress, done, share))
        done += share
    progress(1.0)


def record_type(*names: str) -> np.dtype[Any]:
    """A row of int64, whose fields are attributes."""
    return np.dtype((np.record, [(name, np.int64) for name in names]))


def fingerprint(function: Any) -> str:
    """Of all that is compiled into a kernel from outside it, and of the classes that its cache pickles."""
    classes = [hint for hint in get_type_hints(function).values() if hasattr(hint, "_fields")]
    return hashlib.sha256(repr([*map(_content, _globals_used(function)), *classes]).encode()).hexdigest()[:16]


def _report(progress: Callable[[float], None], done: float, share: float, part: float) -> None:
    progress(done + share * part)


def _compile(function: Any, progress: Callable[[float], None]) -> Any:
    import numba.core.event
    import numba.extending

    library: Any = numba
    helpers = {value for value in _globals_used(function) if isinstance(value, FunctionType)}
    for helper in helpers - _registered:
        library.extending.register_jitable(**_OPTIONS)(helper)
        _registered.add(helper)
    # numba's cache notices changes to the kernel's own file only. It names its files after the function.
    function.__qualname__ += "_" + fingerprint(function)

    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(library, hint) for name, hint in hints.items() if name != "return")
    with library.core.event.install_listener("numba:compile", _listener(library, helpers, progress)):
        return _cached(library, function, signature, **_OPTIONS)


def _cached(numba: Any, function: Any, signature: tuple[object, ...], **options: bool) -> Any:
    if not numba.config.CACHE_DIR:  # which numba reads from NUMBA_CACHE_DIR
        numba.config.CACHE_DIR = str(platformdirs.user_cache_path("mmv-arcade", appauthor=False) / "numba")
    try:
        return numba.njit([signature], cache=True, **options)(function)
    except (RuntimeError, OSError, EOFError, UnpicklingError):
        # No folder is writable (numba also tries __pycache__ and its own), or the cache is full or damaged.
        return numba.njit([signature], **options)(function)


def _listener(numba: Any, helpers: set[FunctionType], progress: Callable[[float], None]) -> object:
    """Reports as each function is compiled, but only to the thread that asked."""
    thread, waiting = get_ident(), set(helpers)

    class Listener(numba.core.event.Listener):  # type: ignore[misc]
        def on_start(self, event: Any) -> None:
            pass

        def on_end(self, event: Any) -> None:
            if get_ident() == thread and event.data["dispatcher"].py_func in waiting:
                waiting.remove(event.data["dispatcher"].py_func)
                progress(1 - (len(waiting) + 1) / (len(helpers) + 1))

    return Listener()


def _globals_used(function: FunctionType) -> Iterator[object]:
    """The numbers, enums and functions that it names, and those that they name."""
    for name in function.__code__.co_names:
        if isinstance(value := function.__globals__.get(name), FunctionType):
            yield from _globals_used(value)
        if isinstance(value, FunctionType | EnumType | int | float):
            yield value


def _content(value: object) -> object:
    if isinstance(value, FunctionType):
        return value.__code__.co_code, value.__code__.co_consts, value.__code__.co_names
    return list(value.__members__.items()) if isinstance(value, EnumType) else value


def _numba_type(numba: Any, hint: Any) -> Any:
    if hint in (int, bool):
        return numba.int64 if hint is int else numba.boolean
    if hasattr(hint, "_fields"):  # a named tuple of the others
        fields = get_type_hints(hint, include_extras=True).values()
        return numba.types.BaseTuple.from_types([_numba_type(numba, field) for field in fields], hint)
    dtype, dimensions, written = hint.__metadata__[0]
    item = numba.from_dtype(np.dtype(dtype))
    return numba.types.Array(item, dimensions, "C" if written else "A", readonly=not written)
