"""The second stage: a linear-chain CRF that joins words into borrowings.

CRFsuite fits it. Its weights are then read out and used here, because CRFsuite gives no
probability for a span and can crash the process on a damaged model file.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

Attributes = Mapping[str, float]
OUTSIDE = 0
_SETTINGS = {
    "c1": 0.05,
    "c2": 1.0,
    "max_iterations": 200,
    "feature.possible_states": True,
    "feature.possible_transitions": True,
    # By default CRFsuite drops a feature whose values sum to less than 0, as log-odds do.
    "feature.minfreq": -1e12,
}
_NEVER = -1e9
_ABSENT = -30.0  # the bias of a state that the corpus lacks
_LONGEST = 12  # tokens in a borrowing


def begins(source: int) -> int:
    """The state of a borrowing's first token. The state after it is that of the others."""
    return 2 * source + 1


@dataclass(frozen=True)
class Crf:
    weights: dict[str, np.ndarray]  # of each attribute, for each state
    transitions: np.ndarray

    @classmethod
    def fit(
        cls, sequences: Iterable[tuple[Sequence[Attributes], Sequence[int]]], sources: int
    ) -> "Crf":
        import pycrfsuite

        trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
        # CRFsuite's report is parsed by pattern, so it gets numbers in place of users' words.
        numbers: dict[str, str] = {}
        for items, states in sequences:
            numbered = [
                {numbers.setdefault(name, str(len(numbers))): value for name, value in item.items()}
                for item in items
            ]
            trainer.append(numbered, [str(state) for state in states])
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(path := str(Path(folder, "crf")))
            tagger = pycrfsuite.Tagger()
            with tagger.open(path):
                fitted = tagger.info()

        size, names = begins(sources), list(numbers)
        weights: dict[str, np.ndarray] = {}
        # A state that the corpus lacks has no weights, which alone would not rule it out.
        weights["bias"] = np.array(
            [0.0 if str(s) in fitted.labels else _ABSENT for s in range(size)]
        )
        for (number, state), weight in fitted.state_features.items():
            weights.setdefault(names[int(number)], np.zeros(size))[int(state)] = weight
        transitions = np.zeros((size, size))
        for (before, after), weight in fitted.transitions.items():
            transitions[int(before), int(after)] = weight
        return cls(weights, transitions)

    def spans(
        self, items: Sequence[Attributes], least: float
    ) -> Iterator[tuple[int, int, int, float]]:
        """Start, end, source and probability of every span that is at least this probable.

        The probability is the share of all well-formed labellings that hold exactly that span.
        """
        scores, moves = self._scores(items), self._moves()
        forward, backward = _sweep(scores, moves), _sweep(scores[::-1], moves.T)[::-1]
        total = np.logaddexp.reduce(forward[-1])
        starts = np.exp(forward + backward - scores - total)[:, 1::2]
        for start, source in np.argwhere(starts >= least).tolist():
            state, inside = begins(source), begins(source) + 1
            path = forward[start, state] - total
            for end in range(start + 1, min(start + _LONGEST, len(items)) + 1):
                if end == len(items):
                    rest = 0.0
                else:
                    onward = moves[state] + backward[end]
                    onward[inside] = _NEVER
                    rest = np.logaddexp.reduce(onward)
                if (probability := float(np.exp(min(path + rest, 0.0)))) >= least:
                    yield start, end, source, probability
                if end < len(items):
                    path, state = path + moves[state, inside] + scores[end, inside], inside

    def _scores(self, items: Sequence[Attributes]) -> np.ndarray:
        scores = np.zeros((len(items), len(self.transitions)))
        for at, item in enumerate(items):
            if known := [name for name in item if name in self.weights]:
                scores[at] = np.dot([item[n] for n in known], [self.weights[n] for n in known])
        scores[0, 2::2] = _NEVER
        return scores

    def _moves(self) -> np.ndarray:
        """The transitions, with no way into a borrowing but through its beginning."""
        moves = self.transitions.copy()
        for inside in range(2, len(moves), 2):
            moves[: inside - 1, inside] = moves[inside + 1 :, inside] = _NEVER
        return moves


def _sweep(scores: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """For each token and state, the log of the summed weight of the paths that end there."""
    sums = scores.copy()
    for at in range(1, len(sums)):
        sums[at] += np.logaddexp.reduce(sums[at - 1][:, None] + moves, axis=0)
    return sums
