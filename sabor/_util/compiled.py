"""Loops that numba compiles on first use, and keeps on disk for later runs."""

import functools
import threading
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_tb
from typing import Any

# Importing numba takes a tenth of a second, so it is told of the kernels when the first one runs.
_unregistered: list[tuple[Callable, Callable, dict[str, Any]]] = []
_registering = threading.Lock()


def kernel(**options: Any) -> Callable[[Callable], Any]:
    """`numba.njit(cache=True, **options)`, but the cache only ever saves time.

    With numba alone, a damaged cache file or a full disk would stop every run. A kernel can be
    called from Python and from other kernels.
    """

    def compile_on_use(function: Callable) -> Callable:
        compiled = None

        @functools.wraps(function)
        def run(*arguments: Any, **named: Any) -> Any:
            nonlocal compiled
            compiled = tried = compiled or _with_cache(function, options)
            try:
                return tried(*arguments, **named)
            except Exception as error:  # a damaged pickle can raise anything
                if not _is_from_cache(error):
                    raise
            with suppress(OSError):
                tried.recompile()  # this empties its cache, for the next run to fill
            compiled = _jit(function, options)
            return compiled(*arguments, **named)

        _unregistered.append((run, function, options))
        return run

    return compile_on_use


def _is_from_cache(error: Exception) -> bool:
    """Whether it arose in numba's Python code, and is no complaint about the kernel's source."""
    from numba import NumbaError

    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    return any(name.startswith("numba.") for name in modules) and not isinstance(error, NumbaError)


def _with_cache(function: Callable, options: dict[str, Any]) -> Any:
    try:
        return _jit(function, options | {"cache": True})
    except RuntimeError:  # numba has found no folder that it can write to
        return _jit(function, options)


def _jit(function: Callable, options: dict[str, Any]) -> Any:
    from numba import njit

    with _registering:
        while _unregistered:
            _call_from_kernels(*_unregistered.pop())
    return njit(**options)(function)


def _call_from_kernels(run: Callable, function: Callable, options: dict[str, Any]) -> None:
    from numba.extending import overload

    jit_options: Any = {name: value for name, value in options.items() if name != "inline"}
    register = overload(run, jit_options, strict=False, inline=options.get("inline", "never"))
    register(lambda *arguments, **named: function)
