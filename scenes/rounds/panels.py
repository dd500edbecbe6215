"""What goes with the sawtooth: two bells over the data set, the dial, and the policy's path."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UL, UP, UR, VGroup, smooth

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.plot import Axis, Plot, round_up
from lecturereel.kit.shapes import Fill, Stroke, cased, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, TITLE, styled
from lecturereel.kit.text import Readout
from lecturereel.script.display import amount, count, relation, whole
from lecturereel.theme import Theme
from mathcore.drift import NEGLIGIBLE_GAP
from mathcore.sawtooth import Moment, Sawtooth
from scenes.rounds.facts import Facts
from scenes.shared.bells import DATA, POLICY, Bells, Hill, bell_tag
from scenes.shared.waffle import Waffle

MOST_MARKED_ROUNDS = 5
Labels = Callable[..., str]


class Chase(VGroup):
    """Our model's bell, and the bell of the data that it last generated."""

    def __init__(self, theme: Theme, area: Box, label: Labels, facts: Facts) -> None:
        self._facts = facts
        self.bells = Bells(theme, area, facts.offline_gap, label("answers"), numbered=False)
        self.data, self.model = cased(Stroke(theme.p, 5), theme.background), Hill(theme.q, theme.q_fill)
        self._span, self.gap = Stroke(theme.accent, 4), Readout("", theme.accent, BODY.size)
        super().__init__(self.model, self.data, self.bells, self._span, self.gap)

    def draw(self, now: Moment, area: Box, measuring: bool) -> None:
        """While nobody is measuring, only the data is seen."""
        data, policy = (float(self._facts.mean(step)) for step in (now.refreshed_at, now.time))
        self.bells.fit(area).outline(self.data, data)
        if not measuring:
            for shape in (*self.model, self._span):
                shape.clear_points()
            self.gap.set_text("Δ = ?").at(area.at(0.5, 1) + UP * 0.42)
            return
        self.bells.solid(self.model, policy)
        ends = np.array([self.bells.peak(data), self.bells.peak(policy)]) + UP * 0.14
        self._span.lines([ends, *([end + UP * 0.06, end + DOWN * 0.06] for end in ends)])
        sign, gap = relation(amount(self._facts.gap(now), 2))
        self.gap.set_text(f"Δ {sign} {gap}").at(ends.mean(axis=0) + UP * 0.28)
        room = area.inset(left=0.6, right=0.6)
        self.gap.shift(RIGHT * max(room.left - self.gap.get_left()[0], 0))
        self.gap.shift(LEFT * max(self.gap.get_right()[0] - room.right, 0))


def bell_names(theme: Theme, box: Box, label: Labels) -> VGroup:
    return VGroup(
        dock(bell_tag(theme, label("data"), DATA, theme.p), box, UL),
        dock(bell_tag(theme, label("policy"), POLICY, theme.q), box, UR),
    )


class Worth(VGroup):
    """The data set, and how many fresh samples it is worth."""

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._label, self._facts = label, facts
        self._waffle = Waffle(theme, box.inset(bottom=0.66), facts.drift.samples)
        self.count = Readout("", theme.ink, BODY.size, width=box.width, lines=1).at(
            box.at(0.5, 0) + UP * 0.22
        )
        super().__init__(self._waffle, self.count)

    def draw(self, fraction: float | None) -> None:
        """None while nobody is measuring."""
        self._waffle.light(fraction)
        self.count.set_text(
            self._label("worth", count="?" if fraction is None else count(self._facts.worth(fraction)))
        )


class Dial(VGroup):
    """A ring with a notch for each number of rounds, and room inside for our model."""

    _SWEEP, _RADIUS = np.radians(250), 2.12

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._last, self._centre = len(facts.dial_rounds) - 1, box.at(0.5, 0.53)
        notches, (x, y, _) = np.arange(self._last + 1.0), self._centre
        self.inside = Box(x - 1.55, y - 0.6, x + 1.55, y + 0.85)
        self._arc, self._knob = Stroke(theme.accent, 9), Fill(theme.accent)
        numbers = [styled(theme, whole(rounds), BODY) for rounds in facts.dial_rounds]
        for number, notch in zip(numbers, notches, strict=True):
            outward = self._around(notch, 1) - self._centre
            number.at(self._around(notch, self._RADIUS + 0.3) + outward * [number.width / 2, 0.17, 0])
        self.ends = [
            styled(theme, label(key), HEADLINE, width=2.3).at(self._centre + points_of(side * 1.6, -1.95))
            for key, side in (("offline", -1), ("online", 1))
        ]
        super().__init__(
            Stroke(theme.grid, 9).line(self._around(np.linspace(0, self._last, 60), self._RADIUS)),
            Fill(theme.muted).discs(self._around(notches, self._RADIUS), 0.08),
            self._arc,
            self._knob,
            styled(theme, label("rounds"), LABEL, theme.muted, width=2).at(box.at(0.12, 0.96)),
            *numbers,
            *self.ends,
        )

    def _around(self, notch: Points | float, radius: float) -> Points:
        angle = np.pi / 2 + self._SWEEP * (0.5 - np.asarray(notch) / self._last)
        return self._centre + radius * points_of(np.cos(angle), np.sin(angle))

    def turn(self, notch: float) -> None:
        self._arc.line(self._around(np.linspace(0, notch, 60), self._RADIUS))
        self._knob.discs(self._around(notch, self._RADIUS), 0.18)


def clicks(count: int) -> Callable[[float], float]:
    """A rate function that moves to the next of `count` notches, rests there, and moves on."""

    def rate(t: float) -> float:
        passed, within = divmod(t * count, 1)
        return (passed + smooth(min(2.5 * within, 1))) / count

    return rate


def law(theme: Theme, facts: Facts) -> Formula:
    """The effective fraction at the end of offline training, in three parts."""
    below, gap = relation(amount(facts.offline_gap, 2))
    sign, fraction = relation(facts.text(facts.offline_fraction), "approx")
    parts = "e^(-Delta^2)", f'{">" if below == "<" else "approx"} e^(-"{gap}"^2)', f'{sign} "{fraction}"'
    return Formula(theme, *((part, theme.fresh) for part in parts), size=TITLE.size)


def dividers(theme: Theme, plot: Plot, label: Labels, teeth: Sawtooth) -> VGroup:
    """The lines between equal rounds, and the rounds' names if they fit."""
    starts, room = teeth.starts[teeth.traced_teeth][1:], plot.area.width / len(teeth.starts)
    lines = Stroke(theme.grid, 3 if room > 0.2 else 1).segments(plot.point(starts, 0), plot.point(starts, 1))
    names = [
        styled(theme, label("round", number=whole(number)), BODY, theme.muted, width=room - 0.15).at(point)
        for number, point in enumerate(plot.point((teeth.starts + teeth.ends) / 2, 0.5), 1)
        if room > 1.1
    ]
    return VGroup(lines, *names)


class Stairs(VGroup):
    """The policy's mean over time, the data's mean stepping up to it, and the gap at each round's end.

    Its `area` lies straight above the sawtooth's, so each gap stands over its tooth.
    """

    def __init__(self, theme: Theme, box: Box, area: Box, label: Labels, facts: Facts) -> None:
        self._facts, self._theme, steps = facts, theme, facts.drift.steps
        means = Axis(0, round_up(max(facts.offline_gap, 0.1)), label("mean_axis"))
        self.plot = Plot(theme, box, Axis(0, steps, ticks=()), means, grid=False, area=area)
        self._path, self._pace = Stroke(theme.q, 6), Fill(theme.ink)
        self._treads, self._gaps = Stroke(theme.p, 5), Stroke(theme.accent, 7)
        super().__init__(self.plot, self._treads, self._gaps, self._path, self._pace)

    def trace(self, share: float) -> None:
        """The path through this share of the run. On the way, an arrow shows the pace."""
        steps = self._facts.drift.steps
        times = share * steps * np.linspace(0, 1, 60) ** 3
        path = self.plot.point(times, self._facts.mean(times))
        self._path.line(path)
        ahead = times[-1] + steps / 1000
        heading = self.plot.point(ahead, self._facts.mean(ahead)) - path[-1]
        length = np.interp(share, [0, 0.02, 0.85, 1], [0, 0.9, 0.9, 0])
        tip = path[-1] + heading / np.linalg.norm(heading) * length
        self._pace.arrows(path[-1], np.minimum(tip, self.plot.area.at(1, 1.08)))

    def draw(self, teeth: Sawtooth, until: float = np.inf) -> None:
        """The rounds as far as step `until`."""
        starts, ends = teeth.starts[teeth.traced_teeth], teeth.ends[teeth.traced_teeth]
        starts, ends = starts[starts < until], np.minimum(ends[starts < until], until)
        data, policy = self._facts.mean(starts), self._facts.mean(ends)
        self._treads.segments(self.plot.point(starts, data), self.plot.point(ends, data))
        self._gaps.segments(self.plot.point(ends, data), self.plot.point(ends, policy))

    def gap_values(self, teeth: Sawtooth) -> list[VGroup]:
        """For each round, its gap's size under the next tread, where there is room."""
        data, policy = self._facts.mean(teeth.starts), self._facts.mean(teeth.ends)
        feet, heads = self.plot.point(teeth.ends, data), self.plot.point(teeth.ends, policy)
        values = [VGroup() for _ in feet[:MOST_MARKED_ROUNDS]]
        for value, gap, foot, head in zip(values, policy - data, feet, heads, strict=False):
            text = styled(self._theme, amount(gap, 2), LABEL, self._theme.accent, align=LEFT)
            text.at(points_of(foot[0] + 0.12, min((foot[1] + head[1]) / 2, head[1] - 0.24)))
            if text.get_right()[0] > self.plot.area.right:
                text.move_to(foot + DOWN * 0.1, UR)
            if (
                len(feet) <= MOST_MARKED_ROUNDS
                and gap >= NEGLIGIBLE_GAP
                and text.get_bottom()[1] > self.plot.area.bottom + 0.05
            ):
                value.add(text)
        return values

    def equal_levels(self) -> Stroke:
        """Lines that cut the whole drift into an equal part for each round."""
        teeth = self._facts.respaced(1)
        ends = teeth.ends[teeth.traced_teeth]
        means = self._facts.mean(ends if len(ends) <= 4 * MOST_MARKED_ROUNDS else ends[-1:])
        return Stroke(self._theme.muted, 2, dashed=True).segments(
            self.plot.point(0, means), self.plot.point(ends[-len(means) :], means)
        )
