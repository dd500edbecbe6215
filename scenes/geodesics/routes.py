"""The two paths with their ends and travellers, on any map."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Points
from lecturereel.kit.live import follow
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.text import Text
from lecturereel.theme import Theme
from mathcore.geometry import UNIFORM
from scenes.geodesics.atlas import Atlas, View
from scenes.geodesics.facts import Facts

_DIAMOND = 0.19 * points_of([1, 0, -1, 0], [0, 1, 0, -1])


class Routes:
    """Everything follows `t` and the atlas. `rooms` has, for each map, what labels must keep clear of."""

    def __init__(
        self, theme: Theme, facts: Facts, t: ValueTracker, atlas: Atlas, rooms: Sequence[LabelPlacer]
    ) -> None:
        self._facts, self._atlas = facts, atlas
        self.m_drawn, self.e_drawn, self.beyond = ValueTracker(1), ValueTracker(1), ValueTracker(1)
        self.m_path, self.e_path = Stroke(theme.m, 7), Stroke(theme.e, 7, dashed=True)
        self.m_dot, self.e_dot, self.ends = Fill(theme.m), Fill(theme.e), Fill(theme.ink)
        self.product = Stroke(theme.e, 5)
        self.letters = VGroup(Formula(theme, "a", size=48), Formula(theme, "b", size=48))
        self._on_map(self.m_path.line, self.m_path, self.m_drawn, facts.m_path)
        self._on_map(self.e_path.line, self.e_path, self.e_drawn, facts.e_path)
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

    def _letter_offsets(self, view: View, room: LabelPlacer) -> Points:
        """Where a and b stand from their dots on this map: outward, if they can."""
        facts, ends = self._facts, self._ends(view)
        room.avoid(along(view.point(facts.m_path()), 80), along(view.point(facts.e_path()), 80))
        room.avoid(view.point(facts.beyond(np.linspace(0, 1, 20))))
        room.avoid_dots(
            view.point([facts.start, facts.end, facts.m_midpoint, facts.e_midpoint, facts.product])
        )
        outward = ends[0] - ends[1] + 1e-6 * LEFT
        for letter, end, toward in zip(self.letters, ends, (outward, -outward), strict=True):
            room.place(letter, end, toward)
        return np.array([letter.get_center() for letter in self.letters]) - ends


def clearing(theme: Theme, *labels: VMobject) -> Fill:
    """Patches of the sheet's own colour, which keep grid lines from crossing these labels."""
    return Fill(theme.panel).rects(*np.transpose([bounds(label, 0.05) for label in labels]))


class PlaneNotes:
    """What is drawn over the θ plane: the paths' names, and the arrows to a and b that add up to the product.

    The arrows grow as `adding` goes to 1, and a copy of b's slides to the tip of a's as it goes on to 2.
    """

    def __init__(
        self, theme: Theme, facts: Facts, label: Callable[[str], str], view: View, room: LabelPlacer
    ) -> None:
        origin, a, b = view.point([UNIFORM, facts.start, facts.end])
        self.rule = Formula(theme, ("theta (a dot b)", theme.e), "= theta (a) + theta (b)", size=40)
        room.avoid_dots(origin).place(self.rule, view.point(facts.product), RIGHT)
        self.names = VGroup()
        for key, color, path in (("e", theme.e, facts.e_at), ("m", theme.m, facts.m_at)):
            name = Text(label(key), color, 34, bold=True, width=2.2, lines=1)
            self.names.add(room.place(name, view.point(path([0.5, 0.75, 0.25])), UP))
        uniform = room.place(
            Text(label("uniform"), theme.ink, 30, width=2, lines=1), origin, RIGHT + DOWN / 4
        )
        self.origin = VGroup(clearing(theme, uniform), Fill(theme.ink).discs(origin, 0.07), uniform)
        self.adding, self.arrows = ValueTracker(0), Fill(theme.ink)

        def draw(adding: float) -> None:
            tails = origin + np.outer([0, 0, max(adding - 1, 0)], a - origin)
            runs = min(adding, 1) * (np.array([a, b, b]) - origin)
            short_of_dot = 1 - 0.11 / np.maximum(np.linalg.norm(runs, axis=1, keepdims=True), 0.11)
            self.arrows.arrows(tails, tails + runs * short_of_dot, 0.06)

        follow(self.arrows, self.adding, draw)
