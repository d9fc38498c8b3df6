"""How commands speak and fail, alike under `sabor` and `cldfbench`."""

import functools
import os
import sys
from argparse import Namespace
from collections.abc import Callable

from sabor.errors import SaborError
from sabor.progress import showing_progress


def say(*lines: str) -> None:
    """Tell the user something that is not the command's result."""
    for line in lines:
        print(line, file=sys.stderr)


def command(run: Callable[[Namespace], int | None]) -> Callable[[Namespace], int]:
    """Turn a failure into one line and an exit status; cldfbench alone would exit 0 on Ctrl-C."""

    @functools.wraps(run)
    def guarded(args: Namespace) -> int:
        try:
            with showing_progress():
                return run(args) or 0
        except BrokenPipeError:
            # The reader of our output has gone, as `head` does; keep Python's last flush quiet.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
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
