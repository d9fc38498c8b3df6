import pytest

from sabor.sounds.espeak import transcribe


@pytest.mark.parametrize("sign", ["'", "’", "-"])
def test_a_sign_that_stands_alone_is_no_word(sign):
    assert transcribe([f"sol {sign} sal", sign], "es") == [tuple("sol_sal"), ()]
