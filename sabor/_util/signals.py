"""Ctrl-C and `kill` end a command wherever it is, and let it remove its scratch files first."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_RETRY_SECONDS = 0.05


@contextmanager
def stoppable() -> Iterator[None]:
    """After Ctrl-C the block ends in KeyboardInterrupt; after `kill`, in SystemExit.

    Python alone does not see to that. It drops an exception that is raised in a finalizer or in
    a callback from C, as while numba compiles, and an import may turn it into an error of its own.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    active = True

    def stop(number: int, _: object = None) -> None:
        received.append(number)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    def repeat() -> None:
        if active:
            _thread.interrupt_main(signal.Signals(received[0]))

    def dropped(unraisable: Any) -> None:
        if not received:
            usual_hook(unraisable)
        elif isinstance(unraisable.exc_value, KeyboardInterrupt | SystemExit):
            threading.Timer(_RETRY_SECONDS, repeat).start()

    # A signal that was ignored stays so, as Ctrl-C is for a job in the background.
    heeded = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN]
    usual_handlers = {number: signal.signal(number, stop) for number in heeded}
    usual_hook, sys.unraisablehook = sys.unraisablehook, dropped
    try:
        yield
    finally:
        active = False
        sys.unraisablehook = usual_hook
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
        if received:
            stop(received[0])
