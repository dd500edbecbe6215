"""A scene's opening picture, and the objects that it takes over from one scene and hands on to the next."""

from functools import cached_property

from manim import Mobject

from lecturereel.kit.clock import ClockedScene

LEAD_IN = 1.2
"""Seconds for which a narrated scene holds its opening picture. In the lecture, a bridge replaces them."""


class CarryingScene(ClockedScene):
    def set_stage(self) -> None:
        """Build the opening picture and `add` it, without playing. It is there from the first frame."""

    def carry(self, **objects: Mobject | None) -> None:
        """Name objects. In the lecture, each turns into the neighbouring scene's object of the same name.

        What counts is what has the name, and is on the stage, after `set_stage` and in the last frame.
        A later call replaces a name, and `None` drops it.
        """
        for name, mobject in objects.items():
            if mobject is None:
                self._carried.pop(name, None)
            elif isinstance(mobject, Mobject):
                self._carried[name] = mobject
            else:
                raise TypeError(f"carry({name}=...) takes a mobject, such as a VGroup, or None")

    @cached_property
    def _carried(self) -> dict[str, Mobject]:
        return {}
