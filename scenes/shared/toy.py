"""The lecture's toy model: its five answers to one question, and the ten that are drawn from it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.geometry import m_geodesic
from mathcore.information import Array, normalise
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


def by_answer(by_kind: ArrayLike) -> Array:
    """Share each kind's probability among its answers, as the pretrained model does."""
    return np.asarray(by_kind)[KIND_OF] * PRETRAINED / np.bincount(KIND_OF, PRETRAINED)[KIND_OF]


def ten_answers(p: ArrayLike, seed: int = SEED) -> NDArray[np.intp]:
    """The pretrained model's ten, drawn again from `p`. An answer changes only if it has to."""
    first, *again = np.random.default_rng(seed).random((3, ASKED))
    return redrawn(outcomes(PRETRAINED, first), PRETRAINED, p, again)


_UNTRAINED = np.array([0.03, 0.92, 0.05])
_REWARDS, _STRENGTH = (1, 0, -1), 2


def journey(stage: ArrayLike) -> Array:
    """By kind: untrained at 0, pretrained at 1 along an m-geodesic, and rewarded at 2 along an e-geodesic."""
    at, pretrained = np.asarray(stage, dtype=float), np.bincount(KIND_OF, PRETRAINED)
    widened = m_geodesic(_UNTRAINED, pretrained, np.minimum(at, 1))
    return np.where(at[..., None] <= 1, widened, tilted(pretrained, _REWARDS, _STRENGTH * (at - 1)))
