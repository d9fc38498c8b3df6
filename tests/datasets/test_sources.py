"""The real download path, against a server on loopback."""

import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sabor._util import downloads
from sabor.datasets import sources
from sabor.errors import SaborError

CONTENT = b"ID,Form\n" + b"1,kawallu\n" * 20_000
PINNED, UNPINNED = "cldf/languages.csv", "cldf/forms.csv"


class Upstream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        mood = self.server.moods.get(self.path.partition("v4.1/")[2], "fine")
        if mood == "missing":
            return self.send_error(404)
        body = {"moved": b"see elsewhere", "changed": b"other"}.get(mood, CONTENT)
        self.send_response(302 if mood == "moved" else 200)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if mood == "silent":
            return self.server.finished.wait()
        self.wfile.write(body[:1000] if mood == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def upstream(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Upstream)
    server.asked, server.moods, server.finished = [], {}, threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    files = {PINNED: hashlib.sha256(CONTENT).hexdigest(), UNPINNED: ""}
    monkeypatch.setattr(downloads, "UPSTREAM", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(sources, "checksums", lambda name: files)
    monkeypatch.delenv("SABOR_MIRROR", raising=False)
    monkeypatch.delenv("SABOR_OFFLINE", raising=False)
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


def test_a_release_is_downloaded_once(upstream, capfd):
    folder = sources.fetch("wold")
    assert sources.fetch("wold") == folder
    assert (folder / PINNED).read_bytes() == (folder / UNPINNED).read_bytes() == CONTENT
    assert upstream.asked == [f"/lexibank/wold/v4.1/{path}" for path in (PINNED, UNPINNED)]
    assert capfd.readouterr() == ("", "")


def test_redirects_are_followed(upstream):
    upstream.moods = {PINNED: "moved", UNPINNED: "moved"}
    assert (sources.fetch("wold") / UNPINNED).read_bytes() == CONTENT
    assert upstream.asked.count("/elsewhere") == 2


@pytest.mark.parametrize(
    ("path", "mood", "cause"),
    [
        (UNPINNED, "missing", "answered 404"),
        (UNPINNED, "cut", "connection was cut"),
        (UNPINNED, "silent", "no connection"),
        (PINNED, "changed", "not the pinned file"),
    ],
)
def test_a_failed_download_leaves_nothing_behind(
    upstream, tmp_path, monkeypatch, path, mood, cause
):
    upstream.moods = {path: mood}
    with monkeypatch.context() as patch, pytest.raises(SaborError, match=f"{cause}.*SABOR_MIRROR"):
        patch.setattr(downloads, "TIMEOUT", 0.5 if mood == "silent" else 30)
        sources.fetch("wold")
    kept = [file for file in tmp_path.rglob("cldf/*") if not str(file).endswith(PINNED)]
    assert kept == []
    upstream.moods = {}
    assert (sources.fetch("wold") / path).read_bytes() == CONTENT


def test_without_a_network_both_ways_out_are_named(upstream, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(downloads, "UPSTREAM", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(SaborError, match=r"no connection.*network.*SABOR_MIRROR"):
            sources.fetch("wold")


@pytest.mark.parametrize("damaged", [PINNED, UNPINNED, f"{UNPINNED}.sha256"])
def test_a_damaged_cache_is_mended(upstream, damaged):
    folder = sources.fetch("wold")
    (folder / damaged).write_bytes(b"\xff")
    sources.fetch("wold")
    assert (folder / PINNED).read_bytes() == (folder / UNPINNED).read_bytes() == CONTENT
    assert len(upstream.asked) == 3


def test_first_runs_at_once_download_once(upstream):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(sources.fetch, ["wold"] * 4))) == 1
    assert len(upstream.asked) == 2


def test_offline_uses_the_cache_and_asks_no_host(upstream, monkeypatch):
    folder = sources.fetch("wold")
    monkeypatch.setenv("SABOR_OFFLINE", "1")
    assert sources.fetch("wold") == folder
    with pytest.raises(SaborError, match="SABOR_OFFLINE is set"):
        sources.fetch("coalas")
    assert len(upstream.asked) == 2


def test_a_mirror_stands_in_for_upstream(upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("SABOR_MIRROR", str(tmp_path))
    with pytest.raises(SaborError, match=r"no such folder in SABOR_MIRROR; put lirondos/coalas"):
        sources.fetch("coalas")
    (tmp_path / "text" / "coalas").mkdir(parents=True)
    assert sources.fetch("coalas") == tmp_path / "text" / "coalas"
    assert upstream.asked == []


@pytest.mark.parametrize("name", sources.RELEASES)
def test_the_pins_are_those_of_the_mirror(mirror, name):
    pinned = sources.checksums(name)
    assert pinned
    for path, checksum in pinned.items():
        # The pins are of what GitHub serves. A checkout may have changed the line ends.
        stored = (sources.fetch(name) / path).read_bytes()
        variants = stored, stored.replace(b"\r\n", b"\n")
        assert checksum in ("", *(hashlib.sha256(one).hexdigest() for one in variants)), path
