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
USUALLY = 0.95
"""How often the stream with many rules keeps to them."""
HELD_OUT = 20_000
"""The fewest fresh symbols on which the final loss is measured."""


def noise(rng: np.random.Generator, symbols: int, length: int) -> Symbols:
    return rng.integers(symbols, size=length)


def repetition(rng: np.random.Generator, symbols: int, length: int) -> Symbols:
    return rng.choice(symbols, PERIOD, replace=False)[np.arange(length) % PERIOD]


def rules(rng: np.random.Generator, symbols: int, length: int) -> Symbols:
    """A sparse Markov chain: each symbol has a usual successor and a rare one.

    The usual ones form a cycle through all symbols, so none is cut off.
    """
    cycle = rng.permutation(symbols)
    leaps = np.column_stack([np.ones(symbols, np.intp), rng.integers(2, symbols, size=symbols)])
    successors = cycle[(np.argsort(cycle)[:, None] + leaps) % symbols].tolist()
    choices = (rng.random(length - 1) >= USUALLY).tolist()
    return np.array(list(accumulate(choices, lambda symbol, choice: successors[symbol][choice], initial=0)))


def rule_in_view(stream: Symbols, width: int, earliest: int) -> tuple[int, list[int]]:
    """The start of a window on the stream, and the places in it of a symbol and its usual successor.

    The pair is seen at least twice, if any pair comes back that soon.
    """
    pairs = stream[:-1] * (stream.max() + 1) + stream[1:]
    usual = 2 * np.bincount(pairs)[pairs] > np.bincount(stream[:-1])[stream[:-1]]
    places = np.arange(earliest + 1, len(pairs) - width)
    returns = np.any([pairs[places] == pairs[places + gap] for gap in range(width // 3, width - 3)], axis=0)
    first = int(places[np.argmax(usual[places] * (1 + returns))])
    return first - 1, np.flatnonzero(pairs[first - 1 : first + width - 2] == pairs[first]).tolist()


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


def rules_of(logits: Array) -> Symbols:
    """For each symbol, the successor that the table thinks more likely than not, or −1."""
    table = softmax(logits)
    return np.where(table.max(axis=1) > 0.5, table.argmax(axis=1), -1)


@dataclass(frozen=True)
class Run:
    stream: Symbols
    """The symbols trained on, and then the held-out ones."""
    losses: Array
    """Lᵢ: the loss on first sight, before the update."""
    final_loss: float
    """L_M: the trained table's mean loss on held-out symbols."""
    rules: Symbols
    """`rules_of` the table at each checkpoint."""

    def rules_at(self, checkpoint: int) -> list[tuple[int, int]]:
        """Each symbol that has a rule, with its successor, in the order of their discovery."""
        held = self.rules[checkpoint]
        order = np.argsort((self.rules >= 0).argmax(axis=0), kind="stable")
        return [(int(symbol), int(held[symbol])) for symbol in order[held[order] >= 0]]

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
    losses, history = np.empty((count, steps)), [rules_of(logits)]
    for start, end in pairwise(stops.tolist()):
        pairs = previous[:, start:end].ravel(), following[:, start + 1 : end + 1].ravel()
        losses[:, start:end] = train(logits, *pairs, rate).reshape(count, -1)
        history.append(rules_of(logits))
    found = np.reshape(history, (-1, count, symbols))
    final = 0.0 - log_softmax(logits)[previous[:, steps:-1], following[:, steps + 1 :]].mean(axis=1)
    return [Run(streams[i], losses[i], float(final[i]), found[:, i]) for i in range(count)]


def experiment(seed: int, symbols: int, rate: float, stops: Symbols) -> list[Run]:
    """The runs on noise, on a repetition and on a stream with many rules."""
    steps = int(stops[-1])
    length = steps + 1 + max(steps, HELD_OUT)
    sources = zip((noise, repetition, rules), np.random.default_rng(seed).spawn(3), strict=True)
    return learn([source(rng, symbols, length) for source, rng in sources], symbols, rate, stops)


LEHMER_FACTOR, LEHMER_MODULUS = 48271, 2**31 - 1


def lehmer(count: int) -> Symbols:
    """The first states of Park and Miller's generator after x = 1: noise from three lines of code."""
    states = accumulate(range(count), lambda x, _: x * LEHMER_FACTOR % LEHMER_MODULUS, initial=1)
    return np.array(list(states)[1:])
