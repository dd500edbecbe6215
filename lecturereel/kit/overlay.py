"""The heading, the captions and the think clock, which lie over the picture and are no part of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, cast

from manim import Animation, LineJointType, Mobject, VMobject
from manim.renderer.cairo_renderer import CairoRenderer

from lecturereel.kit.clock import ClockedScene
from lecturereel.kit.layers import Layer
from lecturereel.kit.live import watch
from lecturereel.render.screen import PinningCamera
from lecturereel.theme import Theme


class OverlaidScene(ClockedScene):
    """Its overlay is in `mobjects` only while Manim draws, so the scene's own code never finds it there."""

    theme: Theme
    _overlay_theme: Theme
    _overlay_is_listed = False

    @cached_property
    def _overlay(self) -> set[Mobject]:
        return set()

    @cached_property
    def _unlisted(self) -> list[Mobject]:
        """What the overlay shows, while that is kept out of `mobjects`."""
        return []

    def _pin(self, *mobjects: VMobject) -> None:
        """Put these in the overlay: fixed on the screen, and legible over whatever a camera brings there."""
        self._overlay.update(mobjects)
        if isinstance(self.camera, PinningCamera):
            for mobject in mobjects:
                self.camera.pinned.add(mobject)
                self._add_halo(mobject)

    def _add_halo(self, mobject: VMobject) -> None:
        def draw(colour: str, opacity: float) -> None:
            mobject.set_stroke(colour, 9, opacity, background=True)

        mobject.joint_type = LineJointType.ROUND
        watch(mobject, lambda: (self._overlay_theme.background, mobject.get_fill_opacity()), draw)

    def _recolour_overlay(self) -> None:
        if self._overlay_theme is not self.theme:
            self._overlay_theme = self.theme
            for mobject in self._overlay:
                if mobject.z_index == Layer.WORDS:
                    mobject.set_color(self.theme.ink).update(0)

    def _list_overlay(self, listed: bool) -> None:
        shown = dict.fromkeys(one for one in (*self.mobjects, *self._unlisted) if one in self._overlay)
        self.mobjects = [one for one in self.mobjects if one not in shown]
        self._unlisted.clear()
        (self.mobjects if listed else self._unlisted).extend(shown)
        self._overlay_is_listed = listed

    @contextmanager
    def _overlay_listed(self, listed: bool) -> Iterator[None]:
        before = self._overlay_is_listed
        self._list_overlay(listed)
        try:
            yield
        finally:
            self._list_overlay(before)

    def _run(self, animations: list[Animation], **options: Any) -> None:
        self._recolour_overlay()
        # A play leaves all that it redrew here, and LinearTransformationScene would move that.
        moving = self.moving_mobjects
        with self._overlay_listed(True):
            super()._run(animations, **options)
        self.moving_mobjects = moving

    def update_to_time(self, t: float) -> None:
        with self._overlay_listed(False):
            super().update_to_time(t)
        # Under still mobjects, a new background shows only from the next play.
        if cast(CairoRenderer, self.renderer).static_image is None:
            self._recolour_overlay()

    def update_mobjects(self, dt: float) -> None:
        with self._overlay_listed(False):
            super().update_mobjects(dt)
            for mobject in self._unlisted:
                mobject.update(dt)
