"""The two paths with their ends and travellers, on any map."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import LEFT, ValueTracker, VGroup, VMobject

from scenes.geodesics.atlas import Atlas, View
from scenes.geodesics.facts import Facts
from scenes.kit.formula import Formula
from scenes.kit.layout import Box, Points
from scenes.kit.live import follow
from scenes.kit.shapes import Fill, Stroke, bounds, points_of
from scenes.kit.simplex import Room, along
from scenes.theme import Theme

_DIAMOND = 0.19 * points_of([1, 0, -1, 0], [0, 1, 0, -1])


class Routes:
    """Everything follows `t` and the atlas. `rooms` has, for each map, what labels must keep clear of."""

    def __init__(
        self, theme: Theme, facts: Facts, t: ValueTracker, atlas: Atlas, rooms: Sequence[Room]
    ) -> None:
        self._facts, self._atlas = facts, atlas
        self.m_drawn, self.e_drawn, self.beyond = ValueTracker(1), ValueTracker(1), ValueTracker(1)
        self.m_path, self.e_path = Stroke(theme.m, 7), Stroke(theme.e, 7, dashed=True)
        self.m_dot, self.e_dot, self.ends = Fill(theme.m), Fill(theme.e), Fill(theme.ink)
        self.product = Stroke(theme.e, 5)
        self.letters = VGroup(Formula(theme, "a", size=48), Formula(theme, "b", size=48))
        self._on_map(self.m_path.line, self.m_path, self.m_drawn, lambda drawn: facts.m_path(drawn))
        self._on_map(self.e_path.line, self.e_path, self.e_drawn, lambda drawn: facts.e_path(drawn))
        self._on_map(lambda at: self.m_dot.discs(at, 0.15), self.m_dot, t, facts.m_at)
        self._on_map(lambda at: self.e_dot.polygon(at + _DIAMOND), self.e_dot, t, facts.e_at)
        self._on_map(lambda at: self.product.discs(at, 0.11), self.product, self.beyond, facts.beyond)
        follow(self.ends, atlas.position, lambda at: self.ends.discs(self._ends(atlas.at(at)), 0.1))
        offsets = np.array([self._letter_offsets(*pair) for pair in zip(atlas.views, rooms, strict=True)])

        def place_letters(position: float) -> None:
            weights = np.maximum(0, 1 - np.abs(position - np.arange(len(offsets))))
            points = self._ends(atlas.at(position)) + np.tensordot(weights, offsets, 1)
            for letter, point in zip(self.letters, points, strict=True):
                letter.move_to(point)

        follow(self.letters, atlas.position, place_letters)

    @property
    def parts(self) -> list[VMobject]:
        """All but the product, from the back to the front."""
        return [self.m_path, self.e_path, self.ends, self.m_dot, self.e_dot, self.letters]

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

    def _letter_offsets(self, view: View, room: Room) -> Points:
        """Where a and b stand from their dots on this map: outward, if they can."""
        facts, ends = self._facts, self._ends(view)
        room.avoid(along(view.point(facts.m_path()), 80), along(view.point(facts.e_path()), 80))
        room.avoid_dots(
            view.point([facts.start, facts.end, facts.m_midpoint, facts.e_midpoint, facts.product])
        )
        outward = ends[0] - ends[1] + 1e-6 * LEFT
        for letter, end, toward in zip(self.letters, ends, (outward, -outward), strict=True):
            room.place(letter, end, toward)
        return np.array([letter.get_center() for letter in self.letters]) - ends


def clearing(theme: Theme, *labels: VMobject) -> Fill:
    """Patches of the sheet's own colour, which keep grid lines from crossing these labels."""
    boxes: list[Box] = [bounds(label, 0.05) for label in labels]
    return Fill(theme.panel).rects(*np.transpose(boxes))


def added_arrows(theme: Theme, origin: Points, a: Points, b: Points, progress: ValueTracker) -> Fill:
    """Arrows grow to a and b (progress 0 to 1), and a copy of b's slides to the tip of a's (1 to 2)."""
    arrows = Fill(theme.ink)

    def draw(progress: float) -> None:
        tails = origin + np.outer([0, 0, max(progress - 1, 0)], a - origin)
        runs = min(progress, 1) * (np.array([a, b, b]) - origin)
        lengths = np.linalg.norm(runs, axis=1, keepdims=True)
        arrows.arrows(tails, tails + runs * (1 - 0.11 / np.maximum(lengths, 0.11)), 0.06)  # up to the dot

    return follow(arrows, progress, draw)
