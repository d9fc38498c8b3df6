import pytest

from sabor._util.stored import Format
from sabor.errors import SaborError

FORMAT = Format("sabor example", 2, "sabor example")
STATE = {"weights": [0.1, 2e-9], "words": {"ɲaɲa": 1}}


def test_a_state_comes_back_with_its_version():
    assert FORMAT.read("m", FORMAT.dumps(STATE).encode(), dict) == STATE | {"version": 2}


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("0.1", "0.7", "damaged"),
        ("sha256", "sha255", "damaged"),
        ('"state"', '"stale"', "damaged"),
        ("example", "tagger", "damaged"),
        ('"version": 2', '"version": 3', "newer sabor"),
    ],
)
def test_a_changed_file_is_refused(before, after, said):
    text = FORMAT.dumps(STATE).replace(before, after).encode()
    with pytest.raises(SaborError, match=said):
        FORMAT.read("m", text, lambda state: state["weights"])
