import signal
import time
from contextlib import suppress

import pytest

from sabor._util.signals import stoppable


@pytest.fixture(autouse=True)
def _in_the_foreground():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_in_a_finalizer_still_stops_the_work(capsys):
    class Unlucky:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    steps = 0
    with pytest.raises(KeyboardInterrupt), stoppable():
        Unlucky()
        while (steps := steps + 1) < 1000:
            time.sleep(0.01)
    assert steps < 1000 and capsys.readouterr().err == ""


def test_ctrl_c_that_a_library_catches_is_no_success():
    with pytest.raises(KeyboardInterrupt), stoppable(), suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


def test_ctrl_c_that_a_library_turns_into_an_error_is_still_ctrl_c():
    with pytest.raises(KeyboardInterrupt), stoppable():
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise ImportError from None
