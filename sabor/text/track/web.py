"""A polite client: it obeys robots.txt and Retry-After, and pauses between requests."""

import re
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http import HTTPStatus
from http.client import HTTPException, responses
from typing import NamedTuple
from urllib.parse import quote, urljoin

from protego import Protego
from urllib3.exceptions import HTTPError, InvalidHeader, ReadTimeoutError
from urllib3.util import Retry

from sabor.text.track.addresses import Refused, Target, resolve, target_of
from sabor.text.track.exchange import AGENT, Reply, exchange

MAX_FEED = 20_000_000  # bytes, unpacked
MAX_PAGE = 10_000_000
MAX_ROBOTS = 512_000  # the rest is ignored, as RFC 9309 allows
MAX_REDIRECTS = 5
_LONGEST_PAUSE = 60  # seconds; a longer one is left to a later run
_LONGEST_REST = 7 * 86400
_USUAL_REST = 3600  # after "too many requests" with no Retry-After
_STRIKES = 3  # failures in a row after which a site is left to a later run
_REDIRECTS = (301, 302, 303, 307, 308)
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_AGENT_LINE = re.compile(r"(?im)^[ \t]*user[- ]?agent[ \t:]+(?P<name>[\w-]+|[^\s#]*).*")


class Later(Exception):
    """This cannot be had now; a later run may get it."""


class Document(NamedTuple):
    target: Target  # where the redirects ended
    reply: Reply
    home: str  # the host that links in it may reach at a private address, if any


@dataclass
class _Site:
    ready: float = 0.0  # when our own pause ends
    strikes: int = 0
    robots: dict[str, Protego | Later] = field(default_factory=dict)  # by scheme


class Client:
    """Fetches for one run. `rests` holds, by site, the time before which it wants no request."""

    def __init__(self, rests: Mapping[str, float], *, pause: float, timeout: float):
        self.rests = dict(rests)
        self.pause = pause
        self.timeout = timeout
        self._sites: defaultdict[str, _Site] = defaultdict(_Site)

    def ready(self, site: str) -> float:
        """When a request to a site would be made, or turned down, without waiting."""
        ready = max(self._sites[site].ready, self.rests.get(site, 0.0))
        return ready if ready - time.time() <= _LONGEST_PAUSE else 0.0

    def get(
        self, url: str, *, home: str, size: int, headers: Mapping[str, str] | None = None
    ) -> Document:
        """Fetch a link. Only the host `home` may be at a private address.

        The status is 200, or 304 where `headers` make the request conditional.
        """
        document = self._follow(target_of(url), home, size, headers or {}, obey=True)
        status = document.reply.status
        if status != HTTPStatus.OK and not (status == HTTPStatus.NOT_MODIFIED and headers):
            raise Refused(_answered(status))
        if len(document.reply.body) > size:
            raise Refused(f"larger than {size // 1_000_000} MB")
        return document

    def _follow(
        self, target: Target, home: str, size: int, headers: Mapping[str, str], *, obey: bool
    ) -> Document:
        for _ in range(MAX_REDIRECTS + 1):
            if target.host != home:
                home = ""  # once a stranger has spoken, there is no way back in
            delay = self._consult_robots(target, home) if obey else 0.0
            reply = self._request(target, bool(home), size, headers, delay)
            if reply.status not in _REDIRECTS or "Location" not in reply.headers:
                return Document(target, reply, home)
            target = _redirected(target, reply.headers["Location"])
        raise Refused(f"more than {MAX_REDIRECTS} redirects")

    def _consult_robots(self, target: Target, home: str) -> float:
        """Refuse what robots.txt forbids; return the seconds that it asks between requests."""
        known = self._sites[target.site].robots
        if target.scheme not in known:
            known[target.scheme] = self._read_robots(target._replace(path="/robots.txt"), home)
        robots = known[target.scheme]
        if isinstance(robots, Later):
            raise robots.with_traceback(None)
        if not robots.can_fetch(target.url, AGENT):
            raise Refused("forbidden by robots.txt")
        delay = robots.crawl_delay(AGENT) or 0.0
        return min(delay, _LONGEST_REST) if delay > 0 else 0.0

    def _read_robots(self, target: Target, home: str) -> Protego | Later:
        """After RFC 9309: a missing file allows everything, and a failing server nothing."""
        try:
            reply = self._follow(target, home, MAX_ROBOTS, {}, obey=False).reply
        except Later as error:
            return error
        except Refused as refusal:
            raise Refused(f"robots.txt cannot be read: {refusal}") from None
        return Protego.parse(_whole_names(reply.body.decode("utf-8-sig", "replace")))

    def _request(
        self, target: Target, private: bool, size: int, headers: Mapping[str, str], delay: float
    ) -> Reply:
        site = self._sites[target.site]
        self._wait_for(target.site)
        try:
            addresses = resolve(target, private=private)
            reply = exchange(target, addresses, headers, size, self.timeout)
        except (OSError, ValueError, HTTPError, HTTPException) as error:
            site.strikes += 1
            raise Later(self._explain(error)) from None
        finally:
            site.ready = time.time() + self.pause
            if delay:
                self.rests[target.site] = time.time() + delay
        if reply.status in _BUSY or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            site.strikes += 1
            if rest := _asked_rest(reply):
                self.rests[target.site] = time.time() + max(rest, delay)
            raise Later(_answered(reply.status))
        site.strikes = 0
        return reply

    def _wait_for(self, site: str) -> None:
        if self._sites[site].strikes >= _STRIKES:
            raise Later(f"{site} failed {_STRIKES} times in a row")
        rest = self.rests.get(site, 0.0)
        if rest - time.time() > _LONGEST_PAUSE:
            until = datetime.fromtimestamp(rest, UTC)
            raise Later(f"{site} asked for no requests until {until:%Y-%m-%d %H:%M} UTC")
        time.sleep(max(0.0, max(rest, self._sites[site].ready) - time.time()))

    def _explain(self, error: Exception) -> str:
        if isinstance(error, TimeoutError | ReadTimeoutError):
            return f"no whole answer within {self.timeout:g} seconds"
        if isinstance(error, OSError) and error.strerror:
            return f"no connection: {error.strerror}"
        return "the answer broke off or was malformed"


def _whole_names(robots: str) -> str:
    """With every other crawler renamed, since Protego would take a group for `sa` as ours."""

    def rename(line: re.Match[str]) -> str:
        name = line["name"].lower()
        return f"User-agent: {name if name in (AGENT, '*') else 'other'}"

    return _AGENT_LINE.sub(rename, "\n".join(robots.splitlines()))


def _redirected(target: Target, location: str) -> Target:
    # Headers are read as Latin-1; this gives a server's unescaped UTF-8 back byte by byte.
    location = quote(location, safe="%/:?#[]@!$&'()*+,;=", encoding="latin-1", errors="replace")
    try:
        return target_of(urljoin(target.url, location))
    except ValueError:
        raise Refused("redirected to an invalid link") from None


def _asked_rest(reply: Reply) -> float:
    try:
        return Retry(retry_after_max=_LONGEST_REST).parse_retry_after(reply.headers["Retry-After"])
    except (KeyError, InvalidHeader, ValueError, OverflowError):
        return _USUAL_REST if reply.status == HTTPStatus.TOO_MANY_REQUESTS else 0.0


def _answered(status: int) -> str:
    return f"the server answered {status} {responses.get(status, '')}".strip()
