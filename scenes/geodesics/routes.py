"""The two paths with their ends and travellers, on any map."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from scenes.geodesics.atlas import View
from scenes.geodesics.facts import Facts
from scenes.kit.formula import Formula
from scenes.kit.layout import Box, Points
from scenes.kit.live import follow
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.simplex import along, beside, covered
from scenes.theme import Theme

_DIAMOND = 0.19 * points_of([1, 0, -1, 0], [0, 1, 0, -1])


class Routes:
    """Everything follows `t` and `position`, at which `view` gives the map."""

    def __init__(
        self,
        theme: Theme,
        facts: Facts,
        t: ValueTracker,
        position: ValueTracker,
        view: Callable[[float], View],
    ) -> None:
        self._facts, self._position, self._view = facts, position, view
        self.m_drawn, self.e_drawn, self.beyond = ValueTracker(1), ValueTracker(1), ValueTracker(1)
        self.m_path, self.e_path = Stroke(theme.m, 7), Stroke(theme.e, 7, dashed=True)
        self.m_dot, self.e_dot, self.ends = Fill(theme.m), Fill(theme.e), Fill(theme.ink)
        self.product = Stroke(theme.e, 5)
        self.letters = VGroup(Formula(theme, "a", size=48), Formula(theme, "b", size=48))
        self._on_map(self.m_path.line, self.m_path, self.m_drawn, lambda drawn: facts.paths(drawn)[0])
        self._on_map(self.e_path.line, self.e_path, self.e_drawn, lambda drawn: facts.paths(drawn)[1])
        self._on_map(lambda at: self.m_dot.discs(at, 0.15), self.m_dot, t, facts.m_at)
        self._on_map(lambda at: self.e_dot.polygon(at + _DIAMOND), self.e_dot, t, facts.e_at)
        self._on_map(lambda at: self.product.discs(at, 0.12), self.product, self.beyond, facts.beyond)
        follow(self.ends, position, lambda at: self.ends.discs(self.end_points(view(at)), 0.1))

    def _on_map(
        self,
        draw: Callable[[Points], object],
        shape: VMobject,
        tracker: ValueTracker,
        distribution: Callable[[float], Points],
    ) -> None:
        follow(shape, [self._position, tracker], lambda at, x: draw(self._view(at).point(distribution(x))))

    def end_points(self, view: View) -> Points:
        return view.point([self._facts.start, self._facts.end])

    def obstacles(self, view: View) -> Points:
        """Points that labels keep clear of: the paths, and the dots at rest."""
        facts = self._facts
        dots = view.point([facts.start, facts.end, facts.m_midpoint, facts.e_midpoint, facts.product])
        paths = [along(view.point(path), 80) for path in facts.paths()]
        return np.concatenate([*paths, *(dots + 0.6 * corner for corner in _DIAMOND)])

    def letter_offsets(self, view: View, avoid: Points, within: Box) -> Points:
        """Where a and b stand from their dots on this map: outward, if there is room. It puts them there."""
        ends, offsets = self.end_points(view), []
        avoid = np.concatenate([avoid, self.obstacles(view)])
        outward = ends[0] - ends[1] + 1e-6 * LEFT
        for letter, end, toward in zip(self.letters, ends, (outward, -outward), strict=True):
            offsets.append(beside(letter, end, avoid, toward, within))
            avoid = np.concatenate([avoid, covered(letter.move_to(end + offsets[-1]))])
        return np.array(offsets)

    def name(
        self, view: View, m: VMobject, e: VMobject, full: VMobject, avoid: Points, within: Box
    ) -> VGroup:
        """Put a name beside each midpoint and the product, on the side away from the other path."""
        facts = self._facts
        points = view.point([facts.product, facts.m_midpoint, facts.e_midpoint])
        apart = points[2] - points[1] + 1e-6 * UP
        avoid = np.concatenate([avoid, self.obstacles(view), *map(covered, self.letters)])
        for label, point, toward in zip((full, m, e), points, (RIGHT, -apart, apart), strict=True):
            label.move_to(point + beside(label, point, avoid, toward, within))
            avoid = np.concatenate([avoid, covered(label)])
        return VGroup(m, e, full)
