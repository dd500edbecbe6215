"""The lecture's toy model: its five answers to one question, and the ten that are drawn from it."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.descent import descend, logits_at
from mathcore.information import Array, normalise, softmax
from mathcore.reward import tilted
from mathcore.sampling import outcomes, redrawn

ANSWERS = ("shrug", "number", "sentence", "wrong", "rude")
KINDS = ("kind_good", "kind_wrong", "kind_rude")
"""Both are keys of the lecture's labels."""
KIND_OF = np.array([2, 0, 0, 1, 2])
GOOD = KIND_OF == 0
ASKED, SEED = 10, 15
SOURCES = np.array([[0, 4, 36, 0, 0], [0, 18, 3, 9, 0], [10, 8, 1, 3, 8]])
"""How often each source of its training data gives each answer."""
PRETRAINED = normalise(SOURCES.sum(axis=0))


def by_answer(kinds: ArrayLike) -> Array:
    """Share each kind's probability among its answers, as the pretrained model does."""
    return np.asarray(kinds)[KIND_OF] * PRETRAINED / by_kind(PRETRAINED)[KIND_OF]


def ten_answers(p: ArrayLike, seed: int = SEED) -> NDArray[np.intp]:
    """The pretrained model's ten, drawn again from `p`. An answer changes only if it has to."""
    first, *again = np.random.default_rng(seed).random((3, ASKED))
    return redrawn(outcomes(PRETRAINED, first), PRETRAINED, p, again)


_UNTRAINED = np.array([0.03, 0.92, 0.05])
_REWARDS, _STRENGTH = (1, 0, -1), 2


def by_kind(p: ArrayLike) -> Array:
    return np.asarray(p) @ np.eye(len(KINDS))[KIND_OF]


@cache
def _pretraining() -> tuple[Array, Array]:
    """The logits at each step of gradient descent, and the share of the whole route covered by then."""
    logits = descend(by_kind(PRETRAINED), np.log(_UNTRAINED), steps=400, learning_rate=1)
    covered = np.linalg.norm(np.diff(softmax(logits), axis=0), axis=1).cumsum()
    return logits, np.append(0, covered / covered[-1])


def journey(stage: ArrayLike) -> Array:
    """By kind: untrained at 0, pretrained at 1 by gradient descent, and rewarded at 2 along an e-geodesic."""
    at, (logits, covered) = np.asarray(stage, dtype=float), _pretraining()
    widened = softmax(logits_at(logits, np.interp(at, covered, range(len(covered)))))
    rewarded = tilted(by_kind(PRETRAINED), _REWARDS, _STRENGTH * (at - 1))
    return np.where(at[..., None] < 1, widened, rewarded)
