"""The thesis's small networks, as stacks: one network for each fold, all run as one.

A single network of 10,000 weights spends its time in PyTorch's overhead. Here each weight has a
first axis that runs over the networks, and so has each input: networks, words, places.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

WIDTH = 32
HEADS = 2
PLACES = 32  # later places share the last one's position


class Linear(nn.Module):
    def __init__(self, networks: int, inputs: int, outputs: int, spread: float = 0.0) -> None:
        super().__init__()
        # All networks start alike, so that a fold's result does not hang on its place in the stack.
        first = torch.randn(1, inputs, outputs) * (spread or (2 * inputs) ** -0.5)
        self.weight = nn.Parameter(first.repeat(networks, 1, 1))
        self.bias = nn.Parameter(torch.zeros(networks, 1, outputs))

    def forward(self, values: Tensor) -> Tensor:
        flat = torch.baddbmm(self.bias, values.flatten(1, -2), self.weight)
        return flat.view(*values.shape[:-1], -1)


class Embedding(Linear):
    def __init__(self, networks: int, symbols: int, spread: float = 0.5) -> None:
        super().__init__(networks, symbols, WIDTH, spread)

    def forward(self, symbols: Tensor) -> Tensor:
        # For an alphabet this small, a product is quicker to differentiate than a look-up.
        hot = torch.zeros(*symbols.shape, self.weight.shape[1]).scatter_(-1, symbols[..., None], 1)
        return super().forward(hot)


class Dropout(nn.Dropout):
    """One mask serves the whole stack: drawing random numbers costs more than the products."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        return values * ((torch.rand(values.shape[1:]) >= self.p) / (1 - self.p))


class Recurrent(nn.Module):
    """A GRU whose state, merged with the last sound's embedding, predicts the next sound."""

    def __init__(self, networks: int, symbols: int) -> None:
        super().__init__()
        self.embed = Embedding(networks, symbols)
        self.read = Linear(networks, WIDTH, 3 * WIDTH)
        self.recur = Linear(networks, WIDTH, 3 * WIDTH)
        self.drop = Dropout(0.2)
        self.predict = Linear(networks, 2 * WIDTH, symbols)

    def forward(self, symbols: Tensor) -> Tensor:
        embedded = self.embed(symbols)
        state, states = torch.zeros(*symbols.shape[:2], WIDTH), []
        for inputs in self.read(embedded).unbind(2):
            read_gates, read = inputs.split(2 * WIDTH, -1)
            kept_gates, kept = self.recur(state).split(2 * WIDTH, -1)
            reset, update = (read_gates + kept_gates).sigmoid().chunk(2, -1)
            state = torch.lerp(torch.addcmul(read, reset, kept).tanh(), state, update)
            states.append(state)
        return self.predict(self.drop(torch.cat([torch.stack(states, 2), embedded], -1)))


class Encoder(nn.Module):
    """One Transformer layer in which a sound sees only those before it."""

    def __init__(self, networks: int, symbols: int, dropout: float) -> None:
        super().__init__()
        self.embed = Embedding(networks, symbols)
        self.position = Embedding(networks, PLACES, spread=0.2)
        self.project = Linear(networks, WIDTH, 3 * WIDTH)
        self.merge = Linear(networks, WIDTH, WIDTH)
        self.widen = Linear(networks, WIDTH, WIDTH)
        self.narrow = Linear(networks, WIDTH, WIDTH)
        self.drop_embedding, self.drop = Dropout(0.3), Dropout(dropout)
        # Each head favours near sounds at its own rate (Press et al. 2022), which a network
        # would otherwise spend most of a short training on finding out.
        self.slopes = torch.tensor([1.0, 0.25])[:, None, None]

    def forward(self, symbols: Tensor) -> Tensor:
        values = self.drop_embedding(self.embed(symbols) + self.position(places(symbols)))
        values = F.layer_norm(values + self.drop(self._attend(values)), (WIDTH,))
        return F.layer_norm(values + self.drop(self.narrow(self.widen(values).relu())), (WIDTH,))

    def _attend(self, values: Tensor) -> Tensor:
        networks, words, length, _ = values.shape
        heads = self.project(values).view(networks * words, length, 3, HEADS, -1)
        query, key, value = heads.permute(2, 0, 3, 1, 4).unbind()
        back = torch.arange(length)[:, None] - torch.arange(length)
        bias = (-self.slopes * (back - 1).abs()).masked_fill(back < 0, -torch.inf)
        mixed = F.scaled_dot_product_attention(query, key, value, bias[None])
        return self.merge(mixed.transpose(1, 2).reshape(values.shape))


def places(symbols: Tensor) -> Tensor:
    return torch.arange(symbols.shape[2]).clamp(max=PLACES - 1).expand(len(symbols), 1, -1)


class Transformer(nn.Sequential):
    """Predicts the next sound."""

    def __init__(self, networks: int, symbols: int) -> None:
        super().__init__(Encoder(networks, symbols, 0.1), Linear(networks, WIDTH, symbols))


class Classifier(nn.Module):
    """The encoder's output, flattened, gives the log-odds of a loan."""

    def __init__(self, networks: int, symbols: int) -> None:
        super().__init__()
        self.encode = Encoder(networks, symbols, 0.3)
        self.weigh = Embedding(networks, PLACES, spread=0.02)

    def forward(self, symbols: Tensor) -> Tensor:
        by_place = (self.encode(symbols) * self.weigh(places(symbols))).sum(-1)
        return (by_place * (symbols > 0)).sum(-1) / 4
