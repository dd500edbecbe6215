"""Where things go. The frame is 14.2 by 8 units, with the origin in the middle."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

PX = 8 / 1080
"""One pixel at 1080p, in which all text sizes are given."""
MIN_TEXT_SIZE = 28


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def center(self) -> Points:
        return self.at(0.5, 0.5)

    def at(self, across: float, up: float) -> Points:
        """The point at these fractions of the width and height, from the bottom left."""
        return np.array([self.left + across * self.width, self.bottom + up * self.height, 0.0])

    def side(self, direction: Points) -> Points:
        """The middle of a side such as LEFT, a corner such as UR, or the centre for ORIGIN."""
        return self.at((1 + direction[0]) / 2, (1 + direction[1]) / 2)

    def inset(self, left: float = 0, bottom: float = 0, right: float = 0, top: float = 0) -> "Box":
        return Box(self.left + left, self.bottom + bottom, self.right - right, self.top - top)

    def toward(self, other: "Box", share: float) -> "Box":
        """The box that is this share of the way to `other`."""
        return Box(*(mine + share * (theirs - mine) for mine, theirs in zip(self, other, strict=True)))

    def columns(self, *weights: float, gap: float = 0.5) -> list["Box"]:
        """Boxes side by side, from the left."""
        spans = _spans(weights, self.width, gap)
        return [self._replace(left=self.left + start, right=self.left + end) for start, end in spans]

    def rows(self, *weights: float, gap: float = 0.3) -> list["Box"]:
        """Boxes one below the other, from the top."""
        spans = _spans(weights, self.height, gap)
        return [self._replace(top=self.top - start, bottom=self.top - end) for start, end in spans]


def _spans(weights: tuple[float, ...], length: float, gap: float) -> list[tuple[float, float]]:
    unit = (length - gap * (len(weights) - 1)) / sum(weights)
    starts = [unit * sum(weights[:index]) + gap * index for index in range(len(weights))]
    return [(start, start + unit * weight) for start, weight in zip(starts, weights, strict=True)]


FRAME = Box(-64 / 9, -4, 64 / 9, 4)
HEADING = Box(-6.7, 3.2, 6.7, 3.8)
STAGE = Box(-6.7, -2.8, 6.7, 3.0)
"""The picture's place, between the heading and the captions."""
CAPTION_BAND = FRAME._replace(top=-2.95)
