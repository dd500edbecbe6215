"""The policy's mean against the training step."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from manim import LEFT, RIGHT, UP, ValueTracker, VGroup

from lecturereel.kit.layout import Box
from lecturereel.kit.live import follow
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import LABEL, styled
from lecturereel.theme import Theme
from scenes.drift.facts import Facts


class Path(VGroup):
    """`goal` and `milestone` are not among its parts, so that they can arrive on their own."""

    def __init__(
        self, theme: Theme, box: Box, facts: Facts, step: ValueTracker, label: Callable[[str], str]
    ) -> None:
        # On an even axis, a long run would show nothing but the flat end of the curve.
        scale: Literal["linear", "log1p"] = "log1p" if facts.steps > max(20 * facts.tau, 10) else "linear"
        steps = Axis(0, facts.steps, label(f"{scale}_axis"), scale, whole=True)
        means = Axis(0, 1.2 * max(facts.distance, 0.1), label("mean_axis"))
        self.plot = plot = Plot(theme, box, steps, means, grid=False)
        curve, head = Stroke(theme.q, 6), Fill(theme.q)

        def trace(now: float) -> None:
            passed = np.union1d(np.linspace(0, min(now, 6 * facts.tau), 60), np.geomspace(1, now + 1, 60) - 1)
            points = plot.point(passed, facts.mean_at(passed))
            curve.line(points)
            head.discs(points[-1], 0.11)

        super().__init__(plot, follow(VGroup(curve, head), step, trace))
        ends = plot.point([0, facts.steps], facts.distance)
        name = styled(theme, label("goal"), LABEL, align=RIGHT, width=2.9).at(ends[1] + UP * 0.28)
        self.goal = VGroup(Stroke(theme.ink, 2.5, dashed=True).line(ends), name)

        # The point at t = τ, with its words where there is room; or only τ, if training ends sooner.
        if not facts.passes_tau:
            pace = styled(theme, label("tau"), LABEL, theme.accent, align=LEFT, width=1.8)
            self.milestone = VGroup(pace.at(ends[0] + RIGHT * 0.15 + UP * 0.28))
            return
        point, foot = plot.point(facts.tau, [float(facts.mean_at(facts.tau)), 0])
        side = RIGHT if point[0] < plot.area.right - 2.1 else LEFT
        way, pace = (
            styled(theme, label(key), LABEL, theme.accent, align=-side, width=1.9, lines=lines)
            for key, lines in (("way", 2), ("tau", 1))
        )
        self.milestone = VGroup(
            Stroke(theme.accent, 3, dashed=True).line([point, foot]),
            Fill(theme.accent).discs(point, 0.09),
            way.at(foot + side * 0.15 + UP * 0.95),
            pace.at(foot + side * 0.15 + UP * 0.28),
        )
