"""Trains a stack of networks, each on its own words, in batches of words of like length."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from math import ceil, log

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sabor.monolingual.networks import Classifier, Recurrent, Transformer
from sabor.wordlist import Segments

PAD, START, END = range(3)
BATCH = 64
EPOCHS = 8
LEAST_STEPS = 80  # a short list gets smaller batches, not fewer
RATE = 0.02
DECAY = 0.1
SMOOTHING = 0.01


class _Words:
    """Words as rows of numbers. One more row, the last, is all padding and fills up batches."""

    def __init__(self, words: Sequence[Segments]) -> None:
        sounds = sorted(set(chain.from_iterable(words)))
        number = {sound: at for at, sound in enumerate(sounds, END + 1)}
        self.symbols = len(sounds) + END + 1
        self.lengths = np.array([*(len(word) + 2 for word in words), 0])
        self.table = np.zeros((len(words) + 1, self.lengths.max()), np.int64)
        for row, word in zip(self.table, words, strict=False):
            row[: len(word) + 2] = START, *map(number.__getitem__, word), END

    def __getitem__(self, rows: np.ndarray) -> Tensor:
        return torch.from_numpy(self.table[rows, : self.lengths[rows].max()])

    def epoch(self, members: Sequence[np.ndarray], batches: int) -> Iterator[np.ndarray]:
        """Batches of rows, networks by words; every network has its short words in the same."""
        size = ceil(max(map(len, members)) / batches)
        rows = np.full((len(members), size * batches), -1)
        rough = self.lengths + 2 * torch.rand(len(self.lengths)).numpy()
        for row, own in zip(rows, members, strict=True):
            row[np.arange(len(own)) * len(row) // len(own)] = own[np.argsort(rough[own])]
        for batch in torch.randperm(batches).tolist():
            yield rows[:, batch * size : (batch + 1) * size]

    def apply(self, function: Callable[[Tensor], Tensor], size: int, networks: int) -> np.ndarray:
        """Words by networks: what a function of a batch says of the first `size` words."""
        found = np.zeros((size, networks))
        with torch.no_grad():
            for rows in np.array_split(np.argsort(self.lengths[:size]), ceil(size / 128)):
                found[rows] = function(self[rows].expand(networks, -1, -1)).T.numpy()
        return found


@contextmanager
def repeatable() -> Iterator[None]:
    """The same random numbers every time, leaving the caller's own as they were."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        yield


@contextmanager
def _on_one_thread() -> Iterator[None]:
    """More threads gain nothing at this size, and would make the sums depend on the machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _train(
    stack: nn.Module,
    loss: Callable[[np.ndarray], Tensor],
    words: _Words,
    members: Sequence[np.ndarray],
    rate: float,
) -> None:
    largest = max(map(len, members))
    batches = min(max(ceil(largest / BATCH), ceil(LEAST_STEPS / EPOCHS)), largest)
    # Adam scales each weight's steps by itself, so the networks do not affect one another.
    optimiser = torch.optim.AdamW(stack.parameters(), rate, weight_decay=DECAY, fused=True)
    steps = EPOCHS * batches
    epochs = chain.from_iterable(words.epoch(members, batches) for _ in range(EPOCHS))
    for step, rows in enumerate(epochs):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 5, 1 - step / steps)
        optimiser.zero_grad()
        loss(rows).backward()
        optimiser.step()
    stack.eval()


@_on_one_thread()
def cross_entropies(
    kind: str, corpora: Sequence[Sequence[Segments]], asked: Sequence[Segments]
) -> np.ndarray:
    """Words by corpora: bits a sound under a `recurrent` or `transformer` model of each corpus."""
    every = [*asked, *sorted(set(chain.from_iterable(corpora)) - set(asked))]
    words, row = _Words(every), {word: at for at, word in enumerate(every)}

    def nats(symbols: Tensor, smoothing: float = 0.0) -> Tensor:
        following = symbols[..., 1:]
        logits = stack(symbols[..., :-1]).flatten(0, 2)
        return F.cross_entropy(
            logits,
            following.flatten(),
            ignore_index=PAD,
            reduction="none",
            label_smoothing=smoothing,
        ).view(following.shape)

    with repeatable():
        stack = (Recurrent if kind == "recurrent" else Transformer)(len(corpora), words.symbols)
        members = [np.array([row[word] for word in corpus]) for corpus in corpora]
        _train(stack, lambda rows: nats(words[rows], SMOOTHING).sum(), words, members, RATE)
    totals = words.apply(lambda symbols: nats(symbols).sum(-1), len(asked), len(corpora))
    return totals / (words.lengths[: len(asked), None] - 1) / log(2)


@_on_one_thread()
def classify(asked: Sequence[Segments], loan: np.ndarray, taught: np.ndarray) -> np.ndarray:
    """Words by networks: the log-odds of a loan, were loans and inherited words equally many."""
    words, answers = _Words(asked), torch.tensor([*loan, 0], dtype=torch.float32)
    rarity = torch.tensor(taught[~loan].sum(axis=0) / taught[loan].sum(axis=0)).float()[:, None]

    def loss(rows: np.ndarray) -> Tensor:
        real = torch.from_numpy(rows >= 0).float()
        return F.binary_cross_entropy_with_logits(
            stack(words[rows]), answers[rows], real, reduction="sum", pos_weight=rarity
        )

    with repeatable():
        stack = Classifier(taught.shape[1], words.symbols)
        _train(stack, loss, words, [np.flatnonzero(column) for column in taught.T], RATE / 2)
    return words.apply(stack, len(asked), taught.shape[1])
