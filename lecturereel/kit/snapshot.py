"""A frame as vector shapes on the screen: plain data, which outlives its scene."""

import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Style(NamedTuple):
    """Each paint is rows of RGBA, of which more than one make a gradient."""

    fill: Array
    stroke: Array
    halo: Array
    widths: Array
    """Of the stroke and of the halo, which is Manim's background stroke."""
    gradient: Array
    """Where gradients start and end."""

    @property
    def paints(self) -> tuple[Array, Array, Array]:
        return self.fill, self.stroke, self.halo

    def faded(self, opacity: float | Array) -> "Style":
        """Several opacities are spread along `gradient`."""
        factors = np.ones((np.size(opacity), 4))
        factors[:, 3] = opacity
        return self._replace(fill=self.fill * factors, stroke=self.stroke * factors, halo=self.halo * factors)


@dataclass(frozen=True, eq=False)
class Leaf:
    """One VMobject."""

    points: Array
    """x and y, four to a curve."""
    style: Style
    joint: int
    cap: int
    name: str | None = None
    """What the scene carries it as."""
    text: int | None = None
    """Shared by the leaves of one text. A shape has none."""
    is_heading: bool = False

    @cached_property
    def box(self) -> Array:
        return box_of(self.points)


def box_of(*points: Array) -> Array:
    """The lower left and the upper right corner."""
    together = np.concatenate(points)
    return np.array([together.min(axis=0), together.max(axis=0)])


class Snapshot(NamedTuple):
    background: list[int]
    """RGBA bytes."""
    leaves: list[Leaf]
    """From the back to the front."""

    def to_bytes(self) -> bytes:
        def plain(value: Any) -> Any:
            if isinstance(value, Leaf):
                return [getattr(value, field) for field in Leaf.__dataclass_fields__]
            return value.round(7).tolist()

        return zlib.compress(json.dumps(self, default=plain).encode("ascii"), 1)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Snapshot":
        background, leaves = json.loads(zlib.decompress(content))
        return cls(
            background,
            [Leaf(np.array(points), Style(*map(np.array, style)), *rest) for points, style, *rest in leaves],
        )
