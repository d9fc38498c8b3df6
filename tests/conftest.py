import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from sabor.cli import main

MIRROR = os.environ.get("SABOR_MIRROR") and Path(os.environ["SABOR_MIRROR"]).resolve()
settings.register_profile("sabor", derandomize=True, deadline=None, database=None)
settings.load_profile("sabor")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def mirror():
    """The folder of public data sets; tests that need it are skipped without it."""
    if not MIRROR:
        pytest.skip("needs the public data sets: set SABOR_MIRROR")
    return MIRROR


@pytest.fixture
def dictionaries(mirror, monkeypatch):
    """The donors' dictionaries. Other tests do without, and so run alike on every machine."""
    monkeypatch.setenv("SABOR_MIRROR", str(mirror))


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory, worker_id):
    """Keep tests out of the user's own cache, but build the lexicons' indexes only once."""
    cache, run = tmp_path_factory.mktemp("cache"), tmp_path_factory.getbasetemp()
    shared = Path(os.environ.get("SABOR_CACHE") or (run if worker_id == "master" else run.parent))
    for name in ("indexes", "closeness"):
        (shared / name).mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # Windows may allow no links
            (cache / name).symlink_to((shared / name).resolve())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABOR_CACHE", str(cache))
        patch.setenv("SABOR_OFFLINE", "1")  # reading a list would otherwise fetch Glottolog
        if MIRROR:
            patch.setenv("SABOR_MIRROR", str(folder := tmp_path_factory.mktemp("mirror")))
            for path in MIRROR.iterdir():
                if path.name != "dictionaries":
                    (folder / path.name).symlink_to(path)
        yield


@pytest.fixture
def sabor(tmp_path, monkeypatch, capsys):
    """Run a command in this process, in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run
