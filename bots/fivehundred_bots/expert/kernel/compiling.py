"""How the kernel is compiled."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable

from ... import expert_cache

P = ParamSpec("P")
R = TypeVar("R")

# Counting references to arrays would cost more than the work itself, and nothing here divides by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_ALIGNMENT = 64


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a function that only other compiled functions call."""
    cast(Any, register_jitable)(**_OPTIONS)(function)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """Like `compiled`, for a short function that calls long ones. Compiled apart, it would optimise them all again."""
    return cast(Callable[P, R], numba.njit(inline="always", **_OPTIONS)(function))


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a function that Python calls. It is compiled on first use, with all that it calls, and kept on disk.

    It lets go of the GIL, so that training can use threads.
    """
    config: Any = numba.config
    folder, usual = cache_folder(), config.CACHE_DIR
    config.CACHE_DIR = str(folder or "")
    try:
        return cast(Callable[P, R], numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = usual


@cache
def cache_folder() -> Path | None:
    """Where this process keeps its machine code, cleared of anything that cannot be loaded. Old caches go too."""
    if folder := expert_cache.find_folder():
        expert_cache.discard_damaged(folder)
        expert_cache.prune_beside(folder)
    return folder


def blank(kind: type[R]) -> R:
    """A zeroed record with the fields of this class. Compiled code takes it by reference."""
    layout = _layout(cast(Any, kind))
    memory = np.zeros(layout.itemsize + _ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % _ALIGNMENT
    return cast(R, memory[start : start + layout.itemsize].view(layout).view(np.recarray)[0])


@cache
def _layout(kind: Any) -> np.dtype[Any]:
    return np.dtype([_field(name, hint) for name, hint in get_type_hints(kind, include_extras=True).items()])


def _field(name: str, hint: Any) -> tuple[Any, ...]:
    if get_origin(hint) is not Annotated:
        return name, hint
    array, *shape = get_args(hint)
    return name, get_args(get_args(array)[-1])[0], tuple(shape)
