"""The numbers of the derivation: softmax's weights, and what raising one logit does to the loss."""

import math
from dataclasses import dataclass

import numpy as np

from mathcore.descent import loss_terms
from mathcore.information import Array, softmax

NUDGE = 0.1


@dataclass(frozen=True)
class Nudge:
    p: Array
    logits: Array
    station: int

    @property
    def q(self) -> Array:
        return softmax(self.logits)

    @property
    def weights(self) -> Array:
        """e^z: never 0, but infinite if it is too large for a float."""
        with np.errstate(over="ignore"):
            return np.maximum(np.exp(self.logits), math.ulp(0))

    @property
    def slopes(self) -> tuple[float, float]:
        """Of the loss's two terms: the nudged station's q and p."""
        return float(self.q[self.station]), float(self.p[self.station])

    def _raised(self, size: float) -> Array:
        return size * (np.arange(len(self.p)) == self.station)

    def pieces(self, size: float) -> Array:
        """Each e^z after the nudge, as a share of the total before it."""
        return self.q * np.exp(self._raised(size))

    def gains(self, size: float) -> Array:
        """Of the loss's two terms."""
        return loss_terms(self.p, self.logits + self._raised(size)) - loss_terms(self.p, self.logits)

    def end_to_end(self, lengths: Array) -> tuple[Array, Array]:
        """Where each length starts and ends, in a row that begins with the nudged station's."""
        ends = np.roll(np.cumsum(np.roll(lengths, -self.station)), self.station)
        return ends - lengths, ends
