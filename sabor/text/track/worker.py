"""Parsing in a process of its own, which a hostile document may exhaust without harm.

A few bytes of XML can unfold into gigabytes, and odd markup can keep a parser busy for hours.
"""

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from functools import cache
from typing import IO, Any, cast

from sabor.errors import SaborError
from sabor.text.track.addresses import Refused
from sabor.text.track.records import Feed

MAX_SECONDS = 60.0  # for one document
MAX_MEMORY = 2_000_000_000  # bytes; enforced on Linux
_UNREADABLE = "too malformed or too complex to read"


def read_feed(body: bytes, url: str, content_type: str) -> Feed:
    return _ask("parse_feed", body, url, content_type)


def read_page(body: bytes, content_type: str, language: str) -> str:
    return _ask("parse_page", body, content_type, language)


def _ask(parser: str, *arguments: object) -> Any:
    if _process().poll() is not None:
        _stop()
    process = _process()
    try:
        _send((parser, arguments, MAX_SECONDS), process.stdin)
        answer = _receive(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        _stop()
        raise Refused(_UNREADABLE) from None
    except BaseException:
        _stop()  # or its next answer would be to this question
        raise
    if isinstance(answer, Refused):
        raise answer
    return answer


@cache
def _process() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the parent, and no fault of the document
    )
    try:
        _receive(process.stdout)
    except EOFError:
        process.communicate()
        raise SaborError("feedparser or trafilatura does not load; reinstall them") from None
    return process


@atexit.register
def _stop() -> None:
    if _process.cache_info().currsize:
        process = _process()
        _process.cache_clear()
        process.kill()
        process.communicate()


def _send(message: object, pipe: IO[bytes] | None) -> None:
    pipe = cast(IO[bytes], pipe)
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _receive(pipe: IO[bytes] | None) -> Any:
    return pickle.load(cast(IO[bytes], pipe))


def _serve() -> None:
    """Answer until the parent closes the pipe or dies."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    from sabor.text.track import parsing

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    _send("ready", answers)
    while True:
        parser, arguments, seconds = _receive(sys.stdin.buffer)
        faulthandler.dump_traceback_later(seconds, exit=True)  # ends even a loop in C
        try:
            answer = getattr(parsing, parser)(*arguments)
        except Refused as refusal:
            answer = refusal
        except Exception:  # the parsers raise all sorts on broken input
            answer = Refused(_UNREADABLE)
        faulthandler.cancel_dump_traceback_later()
        _send(answer, answers)


if __name__ == "__main__":
    _serve()
