"""A scene's opening picture, and the objects that it takes over from one scene and hands on to the next."""

from functools import cached_property

from manim import Mobject

from lecturereel.kit.capture import capture
from lecturereel.kit.overlay import OverlaidScene
from lecturereel.reel import Ends

LEAD_IN = 1.2
"""Seconds for which a narrated scene holds its opening picture. In the lecture, a bridge replaces them."""


class CarryingScene(OverlaidScene):
    _ends: Ends[bytes] = Ends()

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

    def _lead_in(self, heading: Mobject) -> None:
        self.hold(LEAD_IN)
        self._ends = Ends(self._frame, self._snapshot(heading))

    def _hand_on(self, heading: Mobject) -> None:
        self._ends = self._ends._replace(closing=self._snapshot(heading))

    def _snapshot(self, heading: Mobject) -> bytes | None:
        with self._overlay_listed(True):
            snapshot = capture(self, self._carried, heading)
        return snapshot.to_bytes() if snapshot else None


def ends_of(scene: CarryingScene) -> Ends[bytes]:
    return scene._ends
