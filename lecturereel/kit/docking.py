"""Placing things by boxes and by each other, rather than by coordinates."""

from typing import Any, TypeVar

from manim import DOWN, ORIGIN, Animation, Mobject, VGroup, VMobject

from lecturereel.kit.layout import Box, Points

M = TypeVar("M", bound=Mobject)


def dock(mobject: M, box: Box, side: Points = ORIGIN) -> M:
    """Put it inside `box`, against a side or a corner such as LEFT or UR, or else in the middle."""
    mobject.move_to(box.side(side), side)
    return mobject


def stack(*items: VMobject, gap: float = 0.25, align: Points = ORIGIN) -> VGroup:
    """One below the other."""
    return VGroup(*items).arrange(DOWN, buff=gap, aligned_edge=align)


class _Glide(Animation):
    mobject: Any

    def __init__(self, mobject: Mobject, box: Box, side: Points, scale: float) -> None:
        super().__init__(mobject, suspend_mobject_updating=False)
        self._target, self._side, self._scale = box.side(side), side, scale

    def begin(self) -> None:
        self._origin, self._progress = self.mobject.get_critical_point(self._side), 0.0

    def interpolate_mobject(self, alpha: float) -> None:
        before, self._progress = self._progress, self.rate_func(min(max(alpha, 0), 1))
        path, step = self._target - self._origin, self._progress - before
        if self._scale != 1:
            self.mobject.scale(self._scale**step, about_point=self._origin + before * path)
        self.mobject.shift(step * path)


def glide(mobject: Mobject, box: Box, side: Points = ORIGIN, scale: float = 1) -> Animation:
    """Move it to where `dock` would put it. Its updaters keep running, so a live number stays true."""
    return _Glide(mobject, box, side, scale)
