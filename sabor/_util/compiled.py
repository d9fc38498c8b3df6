"""Loops that numba compiles on first use, and keeps on disk for later runs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache


class _ForgivingCache(FunctionCache):
    """With numba's own cache, a damaged file or a full disk would stop every run."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def kernel(**options: Any) -> Callable[[Callable], Any]:
    """`numba.njit(cache=True, **options)`, but the cache only ever saves time."""

    def compile_on_use(function: Callable) -> Any:
        dispatcher = njit(**options)(function)
        if dispatcher is not function:  # as it is under NUMBA_DISABLE_JIT
            with suppress(RuntimeError):  # numba has found no folder that it can write to
                dispatcher._cache = _ForgivingCache(function)
        return dispatcher

    return compile_on_use
