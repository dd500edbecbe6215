"""Models that get a distribution wrong in a chosen way."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array, normalise

_MISJUDGEMENTS = (2.5, 0.4, 1.5, 0.45, 2.0, 0.6)
_DOUBT = 0.1


def rough_model(p: ArrayLike) -> Array:
    """A model that overrates and underrates outcomes in turn, and rules none out."""
    data = np.asarray(p, dtype=float)
    return normalise(((1 - _DOUBT) * data + _DOUBT / len(data)) * np.resize(_MISJUDGEMENTS, len(data)))


def with_probability(q: ArrayLike, outcome: int, probability: ArrayLike) -> Array:
    """`q` with one outcome set to `probability`, or to each of many.

    The others share what is left in their old proportions, or equally if they had nothing.
    """
    chosen = np.arange(np.size(q)) == outcome
    others = np.where(chosen, 0.0, q)
    proportions = normalise(others if others.any() else ~chosen)
    given = np.asarray(probability, dtype=float)[..., None]
    return np.where(chosen, given, (1 - given) * proportions)


def one_and_rest(p: ArrayLike, outcome: int) -> Array:
    """Two numbers: one outcome's, and the sum of all the others'."""
    values = np.asarray(p, dtype=float)
    return np.stack([values[..., outcome], np.delete(values, outcome, axis=-1).sum(axis=-1)], axis=-1)
