import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from sabor.cli import main

settings.register_profile("sabor", derandomize=True, deadline=None, database=None)
settings.load_profile("sabor")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def mirror():
    """The folder of public data sets; tests that need it are skipped without it."""
    if not os.environ.get("SABOR_MIRROR"):
        pytest.skip("needs the public data sets: set SABOR_MIRROR")
    return Path(os.environ["SABOR_MIRROR"])


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Keep tests out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABOR_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("SABOR_OFFLINE", "1")  # reading a list would otherwise fetch Glottolog
        if os.environ.get("SABOR_MIRROR"):
            patch.setenv("SABOR_MIRROR", str(Path(os.environ["SABOR_MIRROR"]).resolve()))
        yield


@pytest.fixture
def sabor(tmp_path, monkeypatch, capsys):
    """Run a command in this process, in an empty working directory."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run
