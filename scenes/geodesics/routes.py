"""The two paths with their ends and their equal steps of t, on any map."""

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

import numpy as np
from manim import LEFT, LineJointType, ValueTracker, VGroup, VMobject

from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Points
from lecturereel.kit.live import follow
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Fill, Shape, Stroke, points_of
from lecturereel.kit.styles import VALUE
from lecturereel.theme import Theme
from scenes.geodesics.atlas import Atlas, View
from scenes.geodesics.facts import STEPS, Facts

M = TypeVar("M", bound=VMobject)

_DIAMOND = 0.135 * points_of([1, 0, -1, 0, 1], [0, 1, 0, -1, 0])


def diamonds(shape: Shape, centres: Points) -> Shape:
    """The e-geodesic's marks. The m-geodesic's are round."""
    return shape.lines(centres[:, None] + _DIAMOND)


def haloed(label: M, color: str) -> M:
    """With a rim that keeps grid lines off its letters."""
    for part in cast(list[VMobject], label.get_family()):
        part.joint_type = LineJointType.ROUND
    return on(Layer.MARK, label.set_stroke(color, 10, 1, background=True))


class Routes:
    """Everything follows the atlas. `rooms` has, for each map, what labels must keep clear of."""

    def __init__(self, theme: Theme, facts: Facts, atlas: Atlas, rooms: Sequence[LabelPlacer]) -> None:
        self._facts, self._atlas = facts, atlas
        self.m_drawn, self.e_drawn = ValueTracker(1), ValueTracker(1)
        self.m_path, self.e_path = Stroke(theme.m, 6), Stroke(theme.e, 6, dashed=True)
        m_steps, e_steps = Fill(theme.m), Fill(theme.e)
        self._on_map(self.m_path.line, self.m_path, self.m_drawn, facts.m_path)
        self._on_map(self.e_path.line, self.e_path, self.e_drawn, facts.e_path)
        self._on_map(m_steps.discs, m_steps, self.m_drawn, lambda t: facts.m_at(STEPS[t >= STEPS]))
        self._on_map(
            lambda at: diamonds(e_steps, at), e_steps, self.e_drawn, lambda t: facts.e_at(STEPS[t >= STEPS])
        )
        self.m, self.e = VGroup(self.m_path, m_steps), VGroup(self.e_path, e_steps)
        offsets = np.array(
            [self._letter_offsets(theme, *pair) for pair in zip(atlas.views, rooms, strict=True)]
        )
        self.ends = [self._end(theme, index, offsets[:, index]) for index in range(2)]
        """For a and for b: its dot and its letter."""
        self.parts = [self.m, self.e, *self.ends]

    def _on_map(
        self,
        draw: Callable[[Points], object],
        shape: VMobject,
        tracker: ValueTracker,
        distribution: Callable[[float], Points],
    ) -> None:
        atlas = self._atlas
        follow(shape, [atlas.position, tracker], lambda at, x: draw(atlas.at(at).point(distribution(x))))

    def _ends(self, view: View) -> Points:
        return view.point([self._facts.start, self._facts.end])

    def _end(self, theme: Theme, index: int, offsets: Points) -> VGroup:
        dot, letter = Fill(theme.ink), haloed(Formula(theme, "ab"[index], size=VALUE.size), theme.background)

        def draw(position: float) -> None:
            point = self._ends(self._atlas.at(position))[index]
            dot.discs(point, 0.135)
            letter.move_to(point + np.maximum(0, 1 - np.abs(position - np.arange(len(offsets)))) @ offsets)

        return follow(on(Layer.MARK, VGroup(dot, letter)), self._atlas.position, draw)

    def _letter_offsets(self, theme: Theme, view: View, room: LabelPlacer) -> Points:
        """Where a and b stand from their dots on this map: outward, if they can."""
        facts, ends = self._facts, self._ends(view)
        room.avoid(along(view.point(facts.m_path()), 80), along(view.point(facts.e_path()), 80))
        room.avoid_dots(view.point(np.vstack([facts.m_at(STEPS), facts.e_at(STEPS), facts.product])))
        outward = ends[0] - ends[1] + 1e-6 * LEFT
        letters = (
            room.place(Formula(theme, letter, size=VALUE.size), end, toward)
            for letter, end, toward in zip("ab", ends, (outward, -outward), strict=True)
        )
        return np.array([letter.get_center() for letter in letters]) - ends
