"""Samples swell and shrink with their weights, and then are counted for what they are worth."""

from typing import TYPE_CHECKING

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Create, ValueTracker, VGroup, linear

from mathcore.drift import density
from mathcore.importance import weight_shares
from scenes.display import fixed, percent
from scenes.importance.facts import count_text, share_text
from scenes.importance.remedies import REFRESHES, Walk, clip_icon, cross_icon, refresh_icon
from scenes.importance.tally import Tally
from scenes.kit.bells import DATA, POLICY, TAIL, Bells, Hill, bell_tag
from scenes.kit.fades import during, hide, show
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box, Points
from scenes.kit.live import Sweep, follow
from scenes.kit.notes import card, line_swatch
from scenes.kit.plot import Axis, Plot
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.swarm import Swarm, swarm_heights, swarm_offsets, swarm_radii
from scenes.kit.text import Readout, Text, row

if TYPE_CHECKING:
    from scenes.importance.facts import Facts  # noqa: F401

WHOLE = Box(-6.6, -2.2, 6.6, 2.2)
BELLS, STRIP = Box(-6.6, 0.3, 3.1, 2.35), Box(-6.6, -2.35, 3.1, -0.27)
PANEL, PANEL_WIDTH = 5.1, 3.2
TALLY, CURVE = Box(-6.6, -1.5, -0.9, 2.1), Box(-0.2, -2.8, 6.7, 3.0)
PROBED = (-1.0, 1.6)
"""The answers between which the ratio is demonstrated."""


class ImportanceScene(LectureScene["Facts"]):
    def weights(self) -> None:
        theme, facts = self.theme, self.facts
        self.gap, self.sized, self.counted = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.poured, self.marked = ValueTracker(0), ValueTracker(0)
        self.xs = facts.dots
        tail = max(TAIL, float(abs(self.xs).max()) + 0.3)
        self.bells = bells = Bells(theme, BELLS, facts.gap, "", tail=tail)
        axis_name = Text(self.label("answers"), theme.muted, 30, width=BELLS.width, lines=1)
        axis_name.at(STRIP.at(0.5, 0) + DOWN * 0.28)
        self.columns = bells.point(self.xs)[:, 0]
        room = ValueTracker(0)
        follow(bells, room, lambda share: bells.fit(WHOLE.toward(BELLS, share)))
        data, data_tag = Stroke(theme.p, 5), bell_tag(theme, self.label("data"), DATA, theme.p)
        follow(data, room, lambda _: bells.outline(data, 0))
        follow(data_tag, room, lambda _: bells.place_tag(data_tag, 0, LEFT))
        policy, policy_tag = Hill(theme.q), bell_tag(theme, self.label("policy"), POLICY, theme.q)
        follow(policy, [self.gap, room], lambda gap, _: bells.solid(policy, gap))
        follow(policy_tag, [self.gap, room], lambda gap, _: bells.place_tag(policy_tag, gap, RIGHT, data_tag))
        self.offsets = swarm_offsets(self.columns, self._radii(facts.gap), STRIP.height)
        self.tally = Tally(theme, TALLY, len(self.xs))
        self.dots = Swarm(theme, theme.background)
        follow(self.dots, [self.gap, self.sized, self.counted, self.poured, self.marked], self._scatter)
        with self.say("open"):
            self.play(show(bells, policy, data, data_tag, policy_tag), run_time=0.7)
            self.play(Sweep(self.gap, facts.first_gap), run_time=2, until=0.9)
        with self.say("draw"):
            self.play(Sweep(room, 1), run_time=0.9)
            self.add(self.dots)
            self.play(Sweep(self.poured, 1, linear), show(axis_name), run_time=1.8, until=1)

        now = Formula(theme, (POLICY, theme.q), size=60).move_to((PANEL + 0.45, 1.9, 0))
        then = Formula(theme, (DATA, theme.p), size=60).move_to((PANEL + 0.45, 1.1, 0))
        ratio = VGroup(
            Formula(theme, "w =", size=60).move_to((PANEL - 0.4, 1.5, 0), RIGHT),
            Stroke(theme.ink, 2.5).line([[PANEL - 0.15, 1.5], [PANEL + 1.05, 1.5]]),
        )
        flights = [
            show(term, shift=term.get_center() - tag[1].get_center())[0]
            for term, tag in ((now, policy_tag), (then, data_tag))
        ]
        self.probed = ValueTracker(PROBED[0])
        probe = self._probe()
        with self.say("ratio"):
            self.play(flights, during(0.5, 1, show(probe, ratio)), run_time=1.2)
            self.play(Sweep(self.probed, PROBED[1]), run_time=3, until=1)
        name = self._panel_text("weight", theme.ink, 2.72, bold=True)
        with self.say("size"):
            self.play(show(name), run_time=0.6)
            self.wait_for(0.5)
            self.play(Sweep(self.sized, 1), run_time=1.8)
        self.probe = probe
        self.shown = [bells, axis_name, data, data_tag, policy, policy_tag, now, then, ratio, name]

    def _panel_text(self, label: str, color: str, y: float, bold: bool = False) -> Text:
        return Text(self.label(label), color, 36, bold=bold, width=PANEL_WIDTH, lines=1).at(
            points_of(PANEL, y)
        )

    def _probe(self) -> VGroup:
        """The two densities over one answer, as sticks on the bells and as a division in the panel."""
        theme, bells, gap = self.theme, self.bells, self.facts.first_gap
        then, now, rule = Stroke(theme.p, 9), Stroke(theme.q, 9), Stroke(theme.ink, 2.5)
        above, below, result = (Readout("", color, 52) for color in (theme.q, theme.p, theme.ink))
        for readout, y in ((above, 0.2), (below, -0.5), (result, -1.6)):
            readout.at(points_of(PANEL + 0.45, y))
        rule.line([[PANEL - 0.15, -0.15], [PANEL + 1.05, -0.15]])
        signs = [Formula(theme, "=", size=60).move_to((PANEL - 0.4, y, 0), RIGHT) for y in (-0.15, -1.6)]

        def draw(x: float) -> None:
            for stick, readout, mean, aside in ((then, below, 0, LEFT), (now, above, gap, RIGHT)):
                height = float(density(x, mean))
                stick.line(bells.point(x, [0, height]) + aside * 0.05)
                readout.set_text(fixed(height))
            result.set_text(fixed(self.facts.weight(x, gap), 2))

        return follow(VGroup(then, now, rule, above, below, result, *signs), self.probed, draw)

    def _radii(self, gap: float) -> Points:
        return swarm_radii(weight_shares(self.xs, gap), STRIP.width, STRIP.height)

    def swarm(self, gap: float) -> tuple[Points, Points]:
        """The samples' centres and radii when they are weighted for `gap`."""
        radii = self._radii(gap)
        return points_of(self.columns, swarm_heights(self.offsets, radii, STRIP.bottom, STRIP.top)), radii

    def _scatter(self, gap: float, sized: float, counted: float, poured: float, marked: float) -> None:
        centres, radii = self.swarm(gap * sized)
        centres += counted * (self.tally.cells - centres)
        radii += counted * (self.tally.radius - radii)
        fallen = np.clip(3 * poured - (self.offsets + 1), 0, 1)
        centres[:, 1] += (STRIP.top - centres[:, 1]) * (1 - fallen) ** 2
        self.dots.place(centres[fallen > 0], radii[fallen > 0], mark_heaviest=marked > 0)

    def takeover(self) -> None:
        theme, facts = self.theme, self.facts
        value = Readout("", theme.ink, 52, align=LEFT)
        follow(value, self.gap, lambda gap: value.set_text(fixed(gap, 2)))
        meter = row(Text(self.label("gap"), theme.ink, 36), Formula(theme, "Delta =", size=52), value)
        share = Readout("", theme.accent, 72, bold=True).at(points_of(PANEL, -1.65))
        follow(share, self.gap, lambda gap: share.set_text(share_text(facts.heaviest_share_at(gap))))
        words = VGroup(
            self._panel_text("heaviest", theme.accent, -0.95),
            self._panel_text("of_weight", theme.muted, -2.3),
        )
        span, origin = Fill(theme.ink), self.bells.peak(0) + UP * 0.1
        follow(span, self.gap, lambda gap: span.arrows(origin, self.bells.peak(gap) + UP * 0.1, 0.04))
        with self.say("grow"):
            self.play(hide(self.probe), run_time=0.4)
            self.marked.set_value(1)
            self.play(show(meter.move_to((PANEL, 0.1, 0)), span, share, words), run_time=0.5)
            self.play(Sweep(self.gap, facts.gap), run_time=3.5, until=1)
        self.shown += [meter, span, share, words]

        with self.say("one"):
            centres, radii = self.swarm(facts.gap)
            ring = Stroke(theme.accent, 4).discs(centres[-1], radii[-1] + 0.1)
            self.play(Create(ring), run_time=0.8)
            self.shown.append(ring)
            if facts.spread in ("takeover", "uneven"):
                left, right = self.bells.point(facts.positions[[0, facts.outweighed - 1]])[:, 0]
                box = Box(left - 0.1, STRIP.bottom - 0.04, right + 0.02, STRIP.top + 0.04)
                words_inside = Text(self.label("lightest"), theme.ink, 36, bold=True, width=2.9, lines=1)
                name = card(theme, words_inside, theme.panel, 0.1)
                outside = box.left - STRIP.left > name.width + 0.1
                side = LEFT if outside else RIGHT
                name.move_to(box.at(0, 0.5) + side * 0.12, -side)
                frame = Stroke(theme.ink, 3).rounded(box)
                self.wait_for(0.45)
                self.play(Create(frame), during(0.4, 1, show(name)))
                self.shown += [frame, name]

    def worth(self) -> None:
        theme, facts = self.theme, self.facts
        reached = ValueTracker(0)
        reach = max(3.0, 1.1 * facts.gap)
        self.plot = plot = Plot(
            theme,
            CURVE,
            Axis(0, reach, self.label("gap_axis")),
            Axis(0, 1, self.label("fraction"), format=percent, ticks=(0, 0.25, 0.5, 0.75, 1)),
            grid=False,
        )
        gaps = np.union1d(np.linspace(0, 3, 60), [reach])
        curve = Stroke(theme.fresh, 6).line(plot.point(gaps, facts.fraction_at(gaps)))
        law = Formula(theme, ("1 / (E[w^2]) = e^(-Delta^2)", theme.fresh), size=56).move_to((4.8, 1.9, 0))
        dot = Fill(theme.fresh)
        count = Readout("", theme.fresh, 44, bold=True, width=TALLY.width, lines=1).at(
            points_of(TALLY.center[0], 2.6)
        )
        where = Readout("", theme.ink, 44).at(points_of(4.9, 0.5))
        share = Readout("", theme.fresh, 72, bold=True).at(points_of(4.9, -0.2))

        def measure(gap: float) -> None:
            fraction = float(facts.fraction_at(gap))
            self.tally.light(fraction)
            count.set_text(self.label("worth", count=count_text(fraction * facts.samples)))
            dot.discs(plot.point(gap, fraction), 0.13)
            where.set_text(f"Δ = {fixed(gap, 2)}")
            share.set_text(share_text(fraction))

        measures = follow(VGroup(self.tally, count, dot, where, share), reached, measure)
        with self.say("fraction"):
            self.play(hide(*self.shown), run_time=0.5)
            self.marked.set_value(0)
            self.play(Sweep(self.counted, 1), during(0.5, 1, show(plot)), run_time=1.8)
            self.play(hide(self.dots), show(measures), run_time=0.8)
        with self.say("law"):
            self.play(show(law, shift=DOWN * 0.3))
            self.wait_for(0.65)
            self.play(Create(curve), run_time=2)
        self.tell("result", Sweep(reached, facts.gap), run_time=3, until=0.8)
        guess, note = self._estimate()
        self.tell("estimate", Create(guess), show(note), run_time=1.5)
        self.shown = [measures, plot, curve, law, guess, note]

    def _estimate(self) -> tuple[Stroke, VGroup]:
        """What these samples would have us believe: a dashed curve, and its legend."""
        theme, facts, plot = self.theme, self.facts, self.plot
        gaps = np.union1d(np.linspace(0, min(facts.gap, 3), 20), np.linspace(0, facts.gap, 8))
        guess = Stroke(theme.ink, 4, dashed=True)
        guess.line(plot.point(gaps, [facts.estimate_at(gap) / facts.samples for gap in gaps]))
        estimate = Formula(
            theme, f'(Sigma w)^2 slash Sigma w^2 = "{count_text(facts.estimated_samples)}"', size=42
        )
        name = Text(self.label("estimate"), theme.ink, 32, width=4.6, lines=1)
        note = VGroup(row(line_swatch(theme.ink, dashed=True), name), estimate).arrange(DOWN, buff=0.15)
        return guess, note.move_to((TALLY.center[0], -2.25, 0))

    def remedies(self) -> None:
        theme = self.theme
        left, right = STAGE.columns(1, 1, gap=0.3)
        ppo, dpo = Walk(theme, left, self.label("ppo"), REFRESHES), Walk(theme, right, self.label("dpo"), 1)

        def words(label: str, color: str, width: float = 2.6) -> Text:
            return Text(self.label(label), color, 32, width=width, lines=1)

        good, bad = theme.fresh, theme.stale
        clips = ppo.note(0, clip_icon(good), words("clips", good))
        old = Formula(theme, ('pi_"old"', theme.p), size=40)
        refreshes = ppo.note(1, refresh_icon(good), words("refreshes", good, 1.5), old)
        with self.say("methods"):
            self.play(hide(*self.shown), run_time=0.4)
            self.play(show(ppo, dpo), run_time=0.8)
        with self.say("ppo"):
            self.play(show(clips), run_time=0.8)
            self.play(Sweep(ppo.progress, 1, linear), during(0.1, 0.25, show(refreshes)), run_time=5, until=1)
        lacks = [
            dpo.note(side, cross_icon(bad), words(label, bad, 2.3))
            for side, label in enumerate(("no_clipping", "no_refresh"))
        ]
        self.tell("dpo", Sweep(dpo.progress, 1, linear), during(0.1, 0.3, show(*lacks)), run_time=4, until=1)
