"""Getting dictionaries, from a server on loopback."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from sabor._util import downloads
from sabor.lexicons import fetching
from sabor.lexicons.donors import all_donors, named
from sabor.lexicons.entries import entries


class Upstream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(name := unquote(self.path).rpartition("/")[2])
        if name not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.files[name])

    def log_message(self, *_):
        pass


@pytest.fixture
def upstream(monkeypatch, tmp_path, pin):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Upstream)
    server.asked, server.files, server.donors = [], {}, []
    for name in ("Tày", "Cebuano"):
        donor, (_, path), content = pin(name, [("ma", {"noun": ["dog"]}, [])])
        server.files[path] = content
        server.donors.append(donor)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(downloads, "UPSTREAM", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.delenv("SABOR_MIRROR", raising=False)
    monkeypatch.delenv("SABOR_OFFLINE", raising=False)
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_dictionaries_are_fetched_once(upstream):
    assert not any(map(fetching.at_hand, upstream.donors))
    assert fetching.get(upstream.donors) == fetching.get(upstream.donors) == []
    assert upstream.asked == list(upstream.files)
    assert [entry.gloss for entry in entries(upstream.donors[0], dictionaries=True)] == ["dog"]


@pytest.mark.parametrize("content", [None, b"something else"])
def test_one_bad_file_costs_only_its_donor(upstream, content):
    first = next(iter(upstream.files))
    del upstream.files[first]
    if content:
        upstream.files[first] = content
    assert fetching.get(upstream.donors) == upstream.donors[:1]


@pytest.mark.parametrize("variable", ["SABOR_OFFLINE", "SABOR_MIRROR"])
def test_no_host_is_tried_offline_or_with_a_mirror(upstream, monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    assert fetching.get(upstream.donors) == upstream.donors
    assert upstream.asked == []
    assert variable in fetching.obstacle()


def test_without_a_network_only_one_file_is_tried(upstream, monkeypatch):
    tried, fetch = [], downloads.fetch
    monkeypatch.setattr(downloads, "fetch", lambda *what: (tried.append(what), fetch(*what)))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(downloads, "UPSTREAM", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert fetching.get(all_donors()) == [donor for donor in all_donors() if donor.files]
    assert len(tried) == 1


def test_a_host_that_never_answers_is_waited_for_once(upstream, monkeypatch):
    monkeypatch.setattr(downloads, "FIRST_ANSWER", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        monkeypatch.setattr(downloads, "UPSTREAM", f"http://127.0.0.1:{mute.getsockname()[1]}")
        assert fetching.get(upstream.donors) == fetching.get(upstream.donors) == upstream.donors
        mute.settimeout(10)
        mute.accept()[0].close()
        mute.setblocking(False)
        with pytest.raises(BlockingIOError):
            mute.accept()


@pytest.mark.parametrize("damage", [lambda content: content[:20], lambda content: content[::-1]])
def test_a_damaged_file_is_fetched_again(upstream, damage):
    donor = upstream.donors[0]
    fetching.get([donor])
    path = fetching.path_of(donor.files[0])
    path.write_bytes(damage(path.read_bytes()))
    assert fetching.get([donor]) == []
    assert [entry.word for entry in entries(donor, dictionaries=True)] == ["ma"]


def test_the_command_says_what_it_fetches(upstream, sabor):
    outcome = sabor("donors", "Cebuano")
    assert outcome.err == "Fetching the dictionaries of 1 donor (0.1 MB).\n"
    assert "'dog'" in outcome.out


def test_a_list_needs_its_neighbours_and_those_who_lend_far():
    andes = fetching.needed([(-13.5, -72.0), (-25.3, -57.6)], ["quec1387", "tupi1275"])
    assert {"Spanish", "Portuguese", "Quechua", "Guaraní"} <= {donor.name for donor in andes}
    assert sum(map(fetching.download_size, andes)) < 20e6
    caucasus = {donor.name for donor in fetching.needed([(42.1, 46.1)], ["nakh1245"])}
    assert {"Avar", "Georgian", "Chechen", "Arabic", "Persian", "Russian"} <= caucasus
    assert not {"Quechua", "Welsh"} & caucasus


def test_a_list_from_nowhere_needs_all_who_lend_far():
    found = fetching.needed([], ["ural1272"])
    assert {named(name)[0] for name in ("Arabic", "Quechua", "Proto-Finnic")} <= set(found)
    assert named("Welsh")[0] not in found


def test_the_pins_are_those_of_the_mirror(dictionaries):
    for file in {file for donor in all_donors() for file in donor.files}:
        found = hashlib.sha256(fetching.path_of(file).read_bytes()).hexdigest()
        assert found == fetching.checksum(file), file
