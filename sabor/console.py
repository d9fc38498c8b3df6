"""How commands speak and fail, alike under `sabor` and `cldfbench`."""

import functools
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper

from sabor._util.garbage import rare_collections
from sabor._util.progress import showing_progress
from sabor._util.signals import stoppable
from sabor.errors import SaborError

# A shell's statuses for a program that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def say(*lines: str) -> None:
    """Tell the user something that is not the command's result."""
    for line in lines:
        print(line, file=sys.stderr)


def command(run: Callable[[Namespace], int | None]) -> Callable[[Namespace], int]:
    """Turn a failure into one line and an exit status; cldfbench alone would exit 0 on Ctrl-C."""

    @functools.wraps(run)
    def guarded(args: Namespace) -> int:
        try:
            _refuse_dashes(getattr(args, "command_line", sys.argv))
            with _results(), stoppable(), rare_collections(), showing_progress():
                return run(args) or 0
        except BrokenPipeError:  # the reader of our output has gone, as `head` does
            return PIPE_CLOSED
        except KeyboardInterrupt:
            say("sabor: interrupted")
            return INTERRUPTED
        except SaborError as error:
            cause = str(error)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        except MemoryError:
            cause = "out of memory"
        say("sabor: " + " ".join(cause.split()))
        return 1

    return guarded


def _refuse_dashes(words: Sequence[str]) -> None:
    """Before Python 3.13, argparse drops a value `--` and hands on an empty list in its place."""
    for word in words:
        option, _, value = word.partition("=")
        if option.startswith("-") and value == "--":
            raise SaborError(f"{option} needs a value, and -- is none")
    if words.count("--") > 1:
        raise SaborError("-- is no value; it can stand once, to mark the end of the options")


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
