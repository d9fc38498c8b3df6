import os
import subprocess
import sys

import numpy as np
import pytest

from sabor._util.compiled import kernel

SCRIPT = """
from sabor._util.compiled import kernel
@kernel(inline="always")
def add(x, y): return x + y
@kernel(nogil=True)
def double(x): return add(x, x)
print(double(21))
"""


@pytest.fixture
def run(tmp_path):
    """Whether a new process, which must get the right answer, found the kernel in the cache."""
    (tmp_path / "double.py").write_text(SCRIPT)
    variables = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DEBUG_CACHE": "1"}

    def run(**options):
        words = [sys.executable, tmp_path / "double.py"]
        said = subprocess.check_output(words, env=os.environ | variables, text=True, **options)
        assert said.split()[-1] == "42"
        return "data loaded" in said

    return run


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_made_again(tmp_path, run, files):
    assert not run()
    for path in (tmp_path / "cache").rglob(files):
        path.write_bytes(path.read_bytes()[:40])
    assert [run(), run(), run()] == [False, False, True]


def test_a_full_disk_stops_nothing(run):
    resource = pytest.importorskip("resource")
    assert not run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)))


def test_a_kernel_with_nowhere_to_be_cached_runs():
    names = {}
    exec(SCRIPT, names)
    assert names["double"](4) == 8


def test_a_kernel_that_fails_is_not_run_twice():
    @kernel()
    def count_and_fail(calls):
        calls[0] += 1
        raise ValueError("as asked")

    calls = np.zeros(1)
    with pytest.raises(ValueError, match="as asked"):
        count_and_fail(calls)
    assert calls[0] == 1
