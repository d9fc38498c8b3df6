import os
import signal
import subprocess
import sys
import threading
import time
import warnings

import joblib
import pytest
from threadpoolctl import threadpool_info

from sabor._util.parallel import Workers
from sabor.errors import SaborError

EVERY = [Workers(1, False), Workers(2, False), Workers(2, True)]


@pytest.mark.parametrize("workers", EVERY)
@pytest.mark.parametrize("size", [0, 1, 205])
def test_each_item_comes_with_its_result_in_order(workers, size):
    found = workers.map(pow, range(size), lambda n: (n, 2), "Squaring")
    assert list(found) == [(n, n * n) for n in range(size)]


@pytest.mark.parametrize(("jobs", "here"), [(-1, True), (2, False)])
def test_threads_that_do_not_pay_are_used_only_on_request(jobs, here):
    workers = Workers(jobs, processes=False, threads=False)
    found = workers.map(threading.get_ident, range(8), lambda _: (), "Asking")
    assert ({ident for _, ident in found} == {threading.get_ident()}) == here


def test_tasks_are_made_as_they_are_needed():
    made = []
    found = Workers(1, False).map(abs, range(100), lambda n: made.append(n) or (n,), "Counting")
    assert next(found) == (0, 0)
    assert len(made) < 20


@pytest.mark.parametrize("workers", EVERY)
def test_a_refusal_in_a_worker_reaches_the_caller(workers):
    def refuse():
        raise SaborError("too few labels")

    with pytest.raises(SaborError, match="too few labels"):
        list(workers.map(refuse, "ab", lambda _: (), "Refusing"))


@pytest.mark.parametrize("workers", EVERY)
def test_sums_are_made_on_one_thread(workers):
    with joblib.parallel_config("loky", inner_max_num_threads=2):
        found = list(workers.map(threadpool_info, "ab", lambda _: (), "Asking"))
    blas = [each for _, pools in found for each in pools if each["user_api"] == "blas"]
    assert {each["num_threads"] for each in blas} == {1}


def test_results_may_be_left_unused_in_silence():
    with warnings.catch_warnings(record=True, action="always") as said:
        found = Workers(2, False).map(abs, range(100), lambda n: (n,), "Counting")
        next(found)
        found.close()
    assert said == []


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_killed_worker_is_one_line():
    dying = Workers(2, True).map(signal.raise_signal, "ab", lambda _: (signal.SIGKILL,), "Dying")
    with pytest.raises(SaborError, match="fewer --jobs"):
        list(dying)


@pytest.fixture
def busy():
    """A command whose two worker processes sleep, at the moment at which it prints a line."""
    script = """
import signal, sys, time
from sabor._util.parallel import Workers
from sabor.console import command
signal.signal(signal.SIGINT, signal.default_int_handler)
def task(n):
    if n == int(sys.argv[1]):
        print("now", flush=True)
        time.sleep(0.3)  # so that the signal comes while tasks are being made
    return (0 if n < 2 else 600,)
sys.exit(command(lambda _: list(Workers(2, True).map(time.sleep, range(9), task, "")))(None))
"""
    started = []

    def start(moment):
        words, pipe = [sys.executable, "-c", script, str(moment)], subprocess.PIPE
        started.append(subprocess.Popen(words, stdout=pipe, stderr=pipe, start_new_session=True))
        assert started[0].stdout.readline() == b"now\n"
        return started[0]

    yield start
    if started[0].returncode is None:
        os.killpg(started[0].pid, signal.SIGKILL)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("moment", [0, 4], ids=["starting", "working"])
def test_workers_end_with_a_killed_parent(busy, moment):
    parent = busy(moment)
    parent.kill()
    parent.communicate(timeout=60)  # the pipes stay open as long as any worker lives
    assert parent.returncode == -signal.SIGKILL


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("moment", [0, 4], ids=["starting", "working"])
def test_ctrl_c_reaches_all_processes_and_is_one_line(busy, moment):
    parent = busy(moment)
    time.sleep(0.05)  # into the workers' imports
    os.killpg(parent.pid, signal.SIGINT)
    assert parent.communicate(timeout=60)[1].decode() == "sabor: interrupted\n"
    assert parent.returncode == 130


def test_worker_processes_follow_a_change_of_the_mirror(monkeypatch):
    for folder in ("first", "second"):
        monkeypatch.setenv("SABOR_MIRROR", folder)
        seen = Workers(2, True).map(os.getenv, range(2), lambda _: ("SABOR_MIRROR",), "")
        assert [value for _, value in seen] == [folder, folder]
