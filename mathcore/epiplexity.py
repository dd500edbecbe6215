"""A small learner that really trains, and the estimate of epiplexity from its learning curve.

The learner is a table of logits with one row for each previous symbol, trained by gradient descent on
one symbol at a time. The estimate is that of Finzi, Wilson and others, "From Entropy to Epiplexity".
"""

from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from mathcore.information import Array, log_softmax, softmax

Symbols = NDArray[np.intp]

PERIOD = 2
SUCCESSORS = 4
HELD_OUT = 20_000
"""The fewest fresh symbols on which the final loss is measured."""
_FAVOURED = 0.07


def noise(rng: np.random.Generator, symbols: int, length: int) -> Symbols:
    return rng.integers(symbols, size=length)


def repetition(rng: np.random.Generator, symbols: int, length: int) -> Symbols:
    return rng.choice(symbols, PERIOD, replace=False)[np.arange(length) % PERIOD]


def rules(rng: np.random.Generator, symbols: int, length: int) -> Symbols:
    """A sparse Markov chain. One successor of each symbol lies on a cycle through all, so none is cut off."""
    cycle, successors = rng.permutation(symbols), {}
    for place, symbol in enumerate(cycle.tolist()):
        leaps = [1, *rng.choice(np.arange(2, symbols), SUCCESSORS - 1, replace=False)]
        successors[symbol] = cycle[(place + np.array(leaps)) % symbols].tolist()
    choices = rng.integers(SUCCESSORS, size=length - 1).tolist()
    return np.array(list(accumulate(choices, lambda symbol, choice: successors[symbol][choice], initial=0)))


def train(logits: Array, previous: Symbols, following: Symbols, rate: float) -> Array:
    """Take one step on each pair in turn, changing `logits` in place. Returns each loss before its step.

    A step touches only the row of its previous symbol, so all rows take their n-th step at once.
    """
    visits = np.bincount(previous, minlength=len(logits))
    by_row, busiest = np.argsort(previous, kind="stable"), np.argsort(-visits, kind="stable")
    turn = np.arange(len(previous)) - np.repeat(np.cumsum(visits) - visits, visits)
    seat = np.argsort(busiest)[previous[by_row]]
    order = np.lexsort((seat, turn))
    steps = by_row[order]
    cells = seat[order] * logits.shape[1] + following[steps]
    rows = logits[busiest]
    flat, odds, sums = rows.reshape(-1), np.empty(len(steps)), np.empty(len(steps))
    for start, end in pairwise([0, *np.cumsum(np.bincount(turn)).tolist()]):
        active, seen = rows[: end - start], cells[start:end]
        active -= active.max(axis=1, keepdims=True)
        weights = np.exp(active)
        total = weights.sum(axis=1, keepdims=True)
        odds[start:end], sums[start:end] = flat[seen], total[:, 0]
        active -= weights * (rate / total)
        flat[seen] += rate
    logits[busiest] = rows
    return (np.log(sums) - odds)[np.argsort(steps)]


@dataclass(frozen=True)
class Guesses:
    """The entries of a table whose probability is clearly above an even guess."""

    previous: Symbols
    following: Symbols
    probability: Array

    @classmethod
    def of(cls, logits: Array) -> "Guesses":
        table = softmax(logits)
        previous, following = np.nonzero(table > 1 / table.shape[1] + _FAVOURED)
        return cls(previous, following, table[previous, following])


@dataclass(frozen=True)
class Run:
    stream: Symbols
    """What was trained on: one symbol more than there are steps."""
    losses: Array
    """Lᵢ: the loss on first sight, before the update."""
    final_loss: float
    """L_M: the trained table's mean loss on held-out symbols."""
    guesses: list[Guesses]
    """At each checkpoint."""

    @property
    def epiplexity(self) -> float:
        """S ≈ Σ(Lᵢ − L_M). It is negative if the learner ends up worse than it was on average."""
        return float(np.sum(self.losses - self.final_loss))

    @property
    def time_bounded_entropy(self) -> float:
        return self.final_loss * len(self.losses)

    def mean_losses(self, edges: Symbols) -> Array:
        """The mean loss between each two of these steps."""
        return np.add.reduceat(self.losses, edges[:-1]) / np.diff(edges)


def checkpoints(steps: int, count: int) -> Symbols:
    """Steps from 0 to `steps`, closer together at first, where learning is fast."""
    return np.unique(np.ceil(steps * np.linspace(0, 1, count + 1) ** 2).astype(np.intp))


def learn(streams: list[Symbols], symbols: int, rate: float, stops: Symbols) -> list[Run]:
    """Train a blank table on each stream up to the last of `stops`, and test it on the stream's rest."""
    steps, count = int(stops[-1]), len(streams)
    # The tables are stacked and trained together, which costs little more than the slowest alone.
    logits, following = np.zeros((count * symbols, symbols)), np.array(streams)
    previous = following + symbols * np.arange(count)[:, None]
    tables, losses = logits.reshape(count, symbols, symbols), np.empty((count, steps))
    guesses = [[Guesses.of(table)] for table in tables]
    for start, end in pairwise(stops.tolist()):
        pairs = previous[:, start:end].ravel(), following[:, start + 1 : end + 1].ravel()
        losses[:, start:end] = train(logits, *pairs, rate).reshape(count, -1)
        for history, table in zip(guesses, tables, strict=True):
            history.append(Guesses.of(table))
    final = 0.0 - log_softmax(logits)[previous[:, steps:-1], following[:, steps + 1 :]].mean(axis=1)
    return [Run(streams[i][: steps + 1], losses[i], float(final[i]), guesses[i]) for i in range(count)]


def experiment(seed: int, symbols: int, rate: float, stops: Symbols) -> list[Run]:
    """The runs on noise, on a repetition and on a stream with many rules."""
    steps = int(stops[-1])
    length = steps + 1 + max(steps, HELD_OUT)
    sources = zip((noise, repetition, rules), np.random.default_rng(seed).spawn(3), strict=True)
    return learn([source(rng, symbols, length) for source, rng in sources], symbols, rate, stops)
