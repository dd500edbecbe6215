"""What lies over what, whatever the order in which things appear."""

from enum import IntEnum
from typing import TypeVar

from manim import Mobject

M = TypeVar("M", bound=Mobject)


class Layer(IntEnum):
    BACK = -2
    """Panels and grids."""
    SHADE = -1
    BODY = 0
    """Whatever has not been put on a layer."""
    OUTLINE = 1
    MARK = 2
    """Dots, arrows and labels."""
    CARD = 3
    """Whatever covers the picture."""
    WORDS = 100
    """The heading and the captions."""


def on(layer: Layer, mobject: M) -> M:
    mobject.set_z_index(int(layer))
    return mobject
