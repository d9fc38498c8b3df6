"""How commands speak and fail, alike under `sabor` and `cldfbench`."""

import functools
import gc
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper

from sabor._util.progress import showing_progress
from sabor.errors import SaborError


def say(*lines: str) -> None:
    """Tell the user something that is not the command's result."""
    for line in lines:
        print(line, file=sys.stderr)


def command(run: Callable[[Namespace], int | None]) -> Callable[[Namespace], int]:
    """Turn a failure into one line and an exit status; cldfbench alone would exit 0 on Ctrl-C."""

    @functools.wraps(run)
    def guarded(args: Namespace) -> int:
        try:
            with _results(), _tidy_end(), _rare_collections(), showing_progress():
                return run(args) or 0
        except BrokenPipeError:  # the reader of our output has gone, as `head` does
            return 141
        except KeyboardInterrupt:
            say("sabor: interrupted")
            return 130
        except SaborError as error:
            cause = str(error)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        except MemoryError:
            cause = "out of memory"
        say("sabor: " + " ".join(cause.split()))
        return 1

    return guarded


@contextmanager
def _results() -> Iterator[None]:
    """Standard output in UTF-8, as our files are, and written out before the status is known."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python flushes once more as it exits, and would fail aloud.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


@contextmanager
def _tidy_end() -> Iterator[None]:
    """Let `kill` and job schedulers unwind the command, so that its scratch files are removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Lists are millions of objects with no cycles; searching them often costs a fifth of a run."""
    before = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)
        gc.unfreeze()


@contextmanager
def lasting() -> Iterator[None]:
    """What is made here lives until the command ends, so the collector need never look at it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
