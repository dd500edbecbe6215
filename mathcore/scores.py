"""Log scores: each day a forecast scores the log of the probability that it gave to what happened."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.information import Array, cross_entropy, normalise

_GOLDEN = (np.sqrt(5) - 1) / 2
_OPENING_SPELL = 4


def average_scores(counts: ArrayLike, forecasts: ArrayLike) -> Array:
    """Each forecast's mean score, −H(p, q), when the outcomes came this often.

    It is exactly −∞ for a forecast that gave zero to something that happened.
    """
    return 0.0 - cross_entropy(normalise(counts), forecasts)


def spread_out(counts: ArrayLike) -> NDArray[np.intp]:
    """A run of days with these counts, interleaved, that opens on a spell of the commonest."""
    totals = np.asarray(counts, dtype=int)
    outcomes = np.repeat(np.arange(len(totals)), totals)
    rank = np.concatenate([np.arange(total) for total in totals])
    wobble = (np.arange(len(outcomes)) * _GOLDEN) % 1
    commonest, total = outcomes == totals.argmax(), totals[outcomes]
    head_start = commonest * _OPENING_SPELL * (1 - rank / total)
    times = (rank - head_start + 0.4 + 0.7 * wobble) / (total + 0.5)
    return outcomes[np.argsort(times, kind="stable")]


def running_counts(outcomes: ArrayLike, kinds: int) -> NDArray[np.intp]:
    """Row d counts each outcome over the first d + 1 days."""
    return np.cumsum(np.equal.outer(outcomes, np.arange(kinds)), axis=0)
