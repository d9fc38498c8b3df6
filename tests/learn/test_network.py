import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from sabor.learn.network import fit_whole


def test_ctrl_c_while_a_network_trains_is_not_swallowed(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(MLPClassifier, "_backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fit_whole(MLPClassifier(), np.eye(2), np.array([0, 1]))
