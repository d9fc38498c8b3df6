"""Which links may be followed, and to which network addresses."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from urllib3.util import parse_url

MAX_URL = 4000  # characters
_PORTS = {"http": 80, "https": 443}
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Special-purpose ranges on which versions of Python disagree.
_SPECIAL = [ip_network(net) for net in ("192.0.0.0/24", "2001::/23", "3fff::/20")]
_TRACKING = ("utm_", "at_", "ns_", "fbclid", "gclid", "xtor", "mc_cid", "mc_eid")


class Refused(Exception):
    """This cannot be had, and asking again would not help."""


class Target(NamedTuple):
    """A link, taken apart once, so that what is checked is what is used."""

    scheme: str
    host: str  # in ASCII; an IPv6 address has no brackets
    port: int
    path: str  # with the query, percent-encoded

    @property
    def site(self) -> str:
        """Host and port as the Host header has them."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.site}{self.path}"

    @property
    def key(self) -> str:
        """What stays the same when a link comes again with another scheme or campaign tag."""
        path, _, query = self.path.partition("?")
        fields = parse_qsl(query, keep_blank_values=True, encoding="latin-1")
        kept = sorted(field for field in fields if not field[0].lower().startswith(_TRACKING))
        return f"{self.site.removeprefix('www.')}{path.rstrip('/')}?{urlencode(kept)}"


def target_of(url: str) -> Target:
    """Take an http or https link apart; refuse any other."""
    if len(url) > MAX_URL:
        raise Refused(f"the link is longer than {MAX_URL:,} characters")
    try:
        parts = parse_url(url.strip())
        host = (parts.host or "").removeprefix("[").removesuffix("]")
        host.encode("idna")  # fails on an empty or overlong label
    except ValueError:
        raise Refused("not a valid link") from None
    if parts.scheme not in _PORTS:
        raise Refused("only http:// and https:// links are followed")
    if not (_literal(host) or _is_name(host)):
        raise Refused("not a valid link")
    if parts.auth is not None:
        raise Refused("links with a user name or password are not followed")
    return Target(parts.scheme, host, parts.port or _PORTS[parts.scheme], parts.request_uri)


def is_public(address: str) -> bool:
    """Whether an IP address is on the open internet, also where it wraps an IPv4 address."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        inner = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped
        if inner := inner or ip.sixtofour:
            return is_public(str(inner))
        if ip not in _GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _SPECIAL)


def is_plainly_private(host: str) -> bool:
    """Whether whoever typed this host must have meant a machine of their own."""
    return host == "localhost" or (_literal(host) and not is_public(host))


def resolve(target: Target, *, private: bool) -> list[str]:
    """The addresses to connect to. Unless `private`, every one of them must be public."""
    found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not private and not all(map(is_public, addresses)):
        raise Refused(f"{target.host} is at a private address")
    return addresses


def _literal(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return "%" not in host


def _is_name(host: str) -> bool:
    return host.isascii() and host.replace(".", "").replace("-", "").replace("_", "").isalnum()
