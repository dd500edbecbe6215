"""What goes with the sawtooth: two bells over the data set, the dial, and the policy's path."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.plot import Axis, Plot, round_up
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.text import Readout, Text
from lecturereel.script.display import amount, count, fixed, relation, whole
from lecturereel.theme import Theme
from mathcore.sawtooth import Moment, Sawtooth
from scenes.rounds.facts import Facts
from scenes.shared.bells import DATA, POLICY, Bells, Hill, bell_tag
from scenes.shared.waffle import Waffle

Labels = Callable[..., str]


class Chase(VGroup):
    """The policy's bell, and the bell of the data that it last generated."""

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._facts = facts
        area = box.inset(bottom=0.45, top=1.1)
        self.bells = Bells(theme, area, facts.offline_gap, label("answers"), numbered=False)
        self._data, self._policy, self._span = Stroke(theme.p, 5), Hill(theme.q), Stroke(theme.accent, 3)
        self.gap = Readout("", theme.accent, 34)
        tags = (
            bell_tag(theme, label("data"), DATA, theme.p).move_to(box.at(0, 1), UP + LEFT),
            bell_tag(theme, label("policy"), POLICY, theme.q).move_to(box.at(1, 1), UP + RIGHT),
        )
        super().__init__(self._policy, self._data, self.bells, self._span, self.gap, *tags)

    def draw(self, now: Moment, measuring: bool) -> None:
        """While nobody is measuring, only the data is seen."""
        data, policy = (float(self._facts.mean(step)) for step in (now.refreshed_at, now.time))
        self.bells.outline(self._data, data)
        if not measuring:
            for shape in (*self._policy, self._span):
                shape.clear_points()
            self.gap.set_text("Δ = ?").at(self.bells.area.at(0.5, 1) + UP * 0.4)
            return
        self.bells.solid(self._policy, policy)
        ends = np.array([self.bells.peak(data), self.bells.peak(policy)]) + UP * 0.14
        self._span.lines([ends, *([end + UP * 0.06, end + DOWN * 0.06] for end in ends)])
        sign, gap = relation(amount(self._facts.gap(now), 2))
        self.gap.set_text(f"Δ {sign} {gap}").at(ends.mean(axis=0) + UP * 0.26)
        self.gap.shift(RIGHT * max(self.bells.area.left - self.gap.get_left()[0], 0))
        self.gap.shift(LEFT * max(self.gap.get_right()[0] - self.bells.area.right, 0))


class Worth(VGroup):
    """The data set, and how many fresh samples it is worth."""

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._label, self._facts = label, facts
        self._waffle = Waffle(theme, box.inset(bottom=0.66), facts.drift.samples)
        self._count = Readout("", theme.ink, 36, width=box.width, lines=1).at(box.at(0.5, 0) + UP * 0.22)
        super().__init__(self._waffle, self._count)

    @property
    def caption_box(self) -> Box:
        return bounds(self._count, 0.09).inset(left=-0.08, right=-0.08)

    def draw(self, fraction: float | None) -> None:
        """None while nobody is measuring."""
        self._waffle.light(fraction)
        self._count.set_text(
            self._label("worth", count="?" if fraction is None else count(self._facts.worth(fraction)))
        )


class Dial(VGroup):
    """A knob with a notch for each number of rounds. A notch that it has reached shows its worst value."""

    _SWEEP, _RADIUS = np.radians(240), 1.0

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._facts, self._centre = facts, box.at(0.5, 0.5)
        notches = np.arange(len(facts.dial_rounds), dtype=float)
        self._knurls, self._needle = Stroke(theme.muted, 3), Stroke(theme.accent, 9)
        self._arc = Stroke(theme.accent, 7)
        places = self._around(notches, 2.04)
        self._values = [Readout("", theme.fresh, 30).at(place + DOWN * 0.2) for place in places]
        ends = [
            Text(label(key), theme.ink, 36, bold=True, width=2.3, lines=1).at(box.at(across, 0.17))
            for key, across in (("offline", 0.15), ("online", 0.81))
        ]
        super().__init__(
            Stroke(theme.grid, 7).line(self._around(np.linspace(0, notches[-1], 50), 1.2)),
            Stroke(theme.muted, 3).segments(self._around(notches, 1.27), self._around(notches, 1.36)),
            Fill(theme.grid).discs(self._centre, self._RADIUS),
            Fill(theme.panel).discs(self._centre, 0.82 * self._RADIUS),
            self._knurls,
            self._arc,
            self._needle,
            Fill(theme.accent).discs(self._centre, 0.11),
            Text(label("rounds"), theme.muted, 32, width=1.8, lines=1).at(self._centre + DOWN * 1.3),
            *(
                Text(whole(rounds), theme.ink, 40, bold=True).at(place + UP * 0.17)
                for rounds, place in zip(facts.dial_rounds, places, strict=True)
            ),
            *self._values,
            *ends,
        )

    def _angle(self, notch: Points | float) -> Points:
        return np.pi / 2 + self._SWEEP * (0.5 - np.asarray(notch) / (len(self._facts.dial_rounds) - 1))

    def _around(self, notch: Points | float, radius: float) -> Points:
        return self._centre + radius * points_of(np.cos(self._angle(notch)), np.sin(self._angle(notch)))

    def turn(self, notch: float) -> None:
        angles = self._angle(notch) + np.linspace(0, 2 * np.pi, 24, endpoint=False)
        outward = self._RADIUS * points_of(np.cos(angles), np.sin(angles))
        self._knurls.segments(self._centre + 0.86 * outward, self._centre + 0.97 * outward)
        self._needle.line([self._centre, self._around(notch, 0.78)])
        self._arc.line(self._around(np.linspace(0, notch, 50), 1.2))
        for index, (value, worst) in enumerate(
            zip(self._values, self._facts.dial_worst_fractions, strict=True)
        ):
            value.set_text(self._facts.text(worst) if index <= round(notch) else "")


class Trail(VGroup):
    """The offline curve, with a dot where each notch that the dial has passed cut it short."""

    def __init__(self, theme: Theme, plot: Plot, choices: list[Sawtooth]) -> None:
        self._points = np.array([plot.point(teeth.ends[0], teeth.lows[0]) for teeth in choices])
        self._dots = Fill(theme.muted)
        super().__init__(Stroke(theme.muted, 2.5).line(plot.point(*choices[0].trace())), self._dots)

    def draw(self, notch: int) -> None:
        self._dots.discs(self._points[:notch], 0.08)


def dividers(theme: Theme, plot: Plot, label: Labels, teeth: Sawtooth) -> VGroup:
    """The lines between equal rounds, and the rounds' names if they fit."""
    starts, room = teeth.starts[teeth.traced_teeth][1:], plot.area.width / len(teeth.starts)
    lines = Stroke(theme.grid, 3 if room > 0.2 else 1).segments(plot.point(starts, 0), plot.point(starts, 1))
    names = [
        Text(label("round", number=whole(number)), theme.muted, 40, width=room - 0.15, lines=1).at(point)
        for number, point in enumerate(plot.point((teeth.starts + teeth.ends) / 2, 0.5), 1)
        if room > 1.1
    ]
    return VGroup(lines, *names)


class Stairs(VGroup):
    """The policy's mean over time, the data's mean stepping up to it, and the gap at each round's end."""

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._facts, self._color, steps = facts, theme.accent, facts.drift.steps
        self.plot = Plot(
            theme,
            box,
            Axis(0, steps, label("steps_axis"), format=whole, whole=True),
            Axis(0, round_up(max(facts.offline_gap, 0.1)), label("mean_axis")),
            grid=False,
        )
        times = steps * np.linspace(0, 1, 60) ** 3
        path = Stroke(theme.q, 6).line(self.plot.point(times, facts.mean(times)))
        self._treads, self._gaps = Stroke(theme.p, 5), Stroke(theme.accent, 6)
        names = [
            Text(label(key), color, 32, width=1.4, lines=1)
            for key, color in (("policy", theme.q), ("data", theme.p))
        ]
        key = VGroup(*names, Text("Δ", theme.accent, 32)).arrange(RIGHT, buff=0.3)
        key.move_to(points_of(self.plot.area.right, self.plot.y_label.get_center()[1]), RIGHT)
        super().__init__(self.plot, path, self._treads, self._gaps, key)

    def draw(self, teeth: Sawtooth, until: float = np.inf) -> None:
        """The rounds as far as step `until`."""
        starts, ends = teeth.starts[teeth.traced_teeth], teeth.ends[teeth.traced_teeth]
        starts, ends = starts[starts < until], np.minimum(ends[starts < until], until)
        data, policy = self._facts.mean(starts), self._facts.mean(ends)
        self._treads.segments(self.plot.point(starts, data), self.plot.point(ends, data))
        self._gaps.segments(self.plot.point(ends, data), self.plot.point(ends, policy))

    def gap_values(self, teeth: Sawtooth) -> list[Text]:
        """Each gap's size beside it, where there is room."""
        data, policy = self._facts.mean(teeth.starts), self._facts.mean(teeth.ends)
        feet, heads = self.plot.point(teeth.ends, data), self.plot.point(teeth.ends, policy)
        if (heads - feet)[:, 1].min() < 0.9:
            return []
        values = [Text(fixed(gap, 2), self._color, 34) for gap in policy - data]
        for value, foot in zip(values, feet, strict=True):
            side = RIGHT if foot[0] + value.width + 0.2 < self.plot.area.right else LEFT
            value.move_to(foot + UP * 0.3 + side * 0.12, aligned_edge=-side)
        return values
