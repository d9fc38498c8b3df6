"""One HTTP request to an address that has been checked, within limits of time and size."""

import socket
import ssl
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from http import HTTPStatus
from time import monotonic
from typing import NamedTuple

import certifi
from urllib3 import HTTPHeaderDict
from urllib3.connection import HTTPConnection

from sabor import __version__
from sabor.text.track.addresses import Target

AGENT = "sabor"
_HEADERS = {
    "User-Agent": f"{AGENT}/{__version__} (counts loanwords in the news)",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}
_MOST_ADDRESSES = 3


class Reply(NamedTuple):
    status: int
    headers: HTTPHeaderDict
    body: bytes  # unpacked, and cut one byte past the limit; empty unless the status is 200


def exchange(
    target: Target, addresses: Sequence[str], headers: Mapping[str, str], size: int, seconds: float
) -> Reply:
    """GET `target` from one of `addresses`: the name is not looked up again, no proxy is used."""
    deadline = monotonic() + seconds
    with closing(HTTPConnection(target.host, target.port, timeout=seconds)) as connection:
        connection.sock = _connect(target, addresses[:_MOST_ADDRESSES], seconds)
        with _cut_off(connection.sock, deadline - monotonic()):
            sent = {"Host": target.site, **_HEADERS, **headers}
            connection.request("GET", target.path, headers=sent, preload_content=False)
            with closing(connection.getresponse()) as response:
                body = response.read(size + 1) if response.status == HTTPStatus.OK else b""
                if response.status == HTTPStatus.OK and len(body) <= size:
                    response.read(1)  # fails where the connection was cut before the end
                return Reply(response.status, response.headers, body)


def _connect(target: Target, addresses: Sequence[str], seconds: float) -> socket.socket:
    *first, last = addresses
    share = seconds / len(addresses)
    for address in first:
        with suppress(OSError):
            return _open(target, address, share)
    return _open(target, last, share)


def _open(target: Target, address: str, seconds: float) -> socket.socket:
    plain = socket.create_connection((address, target.port), seconds)
    if target.scheme == "http":
        return plain
    return _tls().wrap_socket(plain, server_hostname=target.host.rstrip("."))


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # some builds of Python find no others
    return context


@contextmanager
def _cut_off(connected: socket.socket, seconds: float) -> Iterator[None]:
    """End a connection at its deadline; a timeout alone lets a server drip bytes for ever."""
    late = threading.Event()

    def cut() -> None:
        late.set()
        with suppress(OSError):
            socket.socket.shutdown(connected, socket.SHUT_RDWR)  # beneath TLS, if any

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if late.is_set():
            raise TimeoutError
