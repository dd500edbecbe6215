"""Samples swell and shrink with their weights, and then are counted for what they are worth."""

from typing import TYPE_CHECKING

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Create, ValueTracker, VGroup, VMobject, linear

from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE, Box
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.notes import card
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script import display
from lecturereel.script.display import compact, count, fixed, percent, significant, typed, whole
from mathcore.drift import density
from mathcore.importance import lopsided_weights, mean_square
from scenes.importance.remedies import HEAVIEST, REFRESHES, Ceiling, Walk, inside, note, panel
from scenes.importance.samples import Samples
from scenes.shared.bells import DATA, POLICY, TAIL, Bells, Hill, bell_tag
from scenes.shared.scene import HurriedScene
from scenes.shared.waffle import Waffle

if TYPE_CHECKING:
    from scenes.importance.facts import Facts  # noqa: F401

WHOLE = Box(-6.6, -2.2, 6.6, 2.0)
BELLS, STRIP = Box(-6.6, -0.15, 3.1, 2.0), Box(-6.6, -2.35, 3.1, -0.7)
PANEL, PANEL_WIDTH = 5.1, 3.2
GRID, CURVE = Box(-6.6, -1.75, -0.7, 2.2), Box(-0.2, -2.8, 6.7, 3.0)
FEW = 4
"""The samples of the small example, which the script counts in words."""


class ImportanceScene(HurriedScene["Facts"]):
    def weights(self) -> None:
        theme, facts = self.theme, self.facts
        self.gap, room = ValueTracker(0), ValueTracker(0)
        tail = max(TAIL, float(abs(facts.bin_edges).max()))
        self.bells = bells = Bells(theme, BELLS, facts.gap, "", tail=tail)
        self.samples = samples = Samples(theme, bells, STRIP, facts, self.gap)
        axis_name = Text(self.label("answers"), theme.muted, 30, width=BELLS.width, lines=1)
        axis_name.at(STRIP.at(0.5, 0) + DOWN * 0.28)
        follow(bells, room, lambda share: bells.fit(WHOLE.toward(BELLS, share)))
        data, data_tag = Stroke(theme.p, 5), bell_tag(theme, self.label("data"), DATA, theme.p)
        follow(data, room, lambda _: bells.outline(data, 0))
        follow(data_tag, room, lambda _: bells.place_tag(data_tag, 0, LEFT).shift(UP * 0.4))
        policy, tag = Hill(theme.q), bell_tag(theme, self.label("policy"), POLICY, theme.q)
        moving = [self.gap, room]
        follow(policy, moving, lambda gap, _: bells.solid(policy, gap))
        follow(tag, moving, lambda gap, _: bells.place_tag(tag, gap, RIGHT, data_tag).shift(UP * 0.4))
        with self.say("open"):
            self.play(show(bells, policy, data, data_tag, tag), run_time=0.6)
            self.play(Sweep(self.gap, facts.first_gap), run_time=1.5)
        with self.say("draw"):
            self.play(Sweep(room, 1), run_time=0.7)
            self.add(samples)
            self.play(Sweep(samples.drawn, 1, linear), during(0, 0.3, show(axis_name)), run_time=1.8)

        example = self._weigh_one(tag, data_tag)
        with self.say("every"):
            self.play(hide(*example), run_time=0.3)
            self.play(Sweep(samples.weighted, 1, linear), run_time=2.8)
        self.shown += [bells, axis_name, data, data_tag, policy, tag, samples]

    def _weigh_one(self, policy_tag: VGroup, data_tag: VGroup) -> list[VMobject]:
        """One slow case. Returns the marks that it leaves on the bells and the dots."""
        theme, facts, bells, samples = self.theme, self.facts, self.bells, self.samples
        x, gap = float(facts.dots[facts.example]), facts.first_gap
        weight, then, now = facts.weight(x, gap), float(density(x)), float(density(x, gap))
        centre, radius = (each[facts.example] for each in samples.swarm(gap))
        ring = Stroke(theme.accent, 5).discs(centre, radius + 0.1)
        sticks = [
            Stroke(color, 13).line(ends)
            for color, ends in (
                (theme.q, bells.point(x, [0, now]) + RIGHT * 0.07),
                (theme.p, bells.point(x, [0, then]) + LEFT * 0.07),
            )
        ]

        def fraction(sign: str, above: str, below: str, y: float) -> VGroup:
            terms = Formula(theme, (above, theme.q), size=52), Formula(theme, (below, theme.p), size=52)
            return VGroup(
                *(
                    term.scale(min(1, 1.45 / term.width)).move_to((PANEL + 0.45, y + offset, 0))
                    for term, offset in zip(terms, (0.36, -0.36), strict=True)
                ),
                Formula(theme, sign, size=52).move_to((PANEL - 0.4, y, 0), RIGHT),
                Stroke(theme.ink, 2.5).line([[PANEL - 0.2, y], [PANEL + 1.1, y]]),
            )

        ratio = fraction("w =", POLICY, DATA, 1.6)
        numbers = fraction("approx", f'"{significant(now)}"', f'"{significant(then)}"', 0.05)
        result = Formula(theme, f'approx "{significant(weight, 1)}"', size=52)
        result.move_to((numbers[2].get_left()[0], -1.15, 0), LEFT)
        with self.say("ratio"):
            self.play(Create(ring), run_time=0.6)
            for part, tag in enumerate((policy_tag, data_tag)):
                self.wait_for(0.3 + 0.36 * part)
                self.play(
                    Create(sticks[part]),
                    show(ratio[part], shift=ratio[part].get_center() - tag[1].get_center()),
                    during(0.5, 1, show(numbers[part], *([] if part else [*ratio[2:], *numbers[2:]]))),
                    run_time=0.9,
                )
        name, seat = self._panel_text("weight", theme.ink, 2.72, bold=True), points_of(PANEL + 0.45, -2.2)
        unit, swollen = 0.6 / np.sqrt(max(weight, 3)), Fill(theme.p)
        follow(swollen, samples.picked, lambda t: swollen.discs(seat, unit * np.sqrt(1 + t * (weight - 1))))
        enlarged = VGroup(swollen, Stroke(theme.accent, 4).discs(seat, unit))
        with self.say("size"):
            self.play(show(name, result), run_time=0.5)
            self.play(show(enlarged, shift=seat - centre), run_time=0.8)
            self.wait_for(0.6)
            self.play(Sweep(samples.picked, 1), run_time=1.2)
        self.shown: list[VMobject] = [name, *ratio]
        return [ring, *sticks, *numbers, result, enlarged]

    def _panel_text(self, label: str, color: str, y: float, bold: bool = False) -> Text:
        words = Text(self.label(label), color, 36, bold=bold, width=PANEL_WIDTH, lines=1)
        return words.at(points_of(PANEL, y))

    def _gap_text(self, gap: float) -> str:
        return typed(gap, 2) if gap == self.facts.gap else fixed(gap, 2)

    def takeover(self) -> None:
        theme, facts = self.theme, self.facts
        value = Readout(self._gap_text(facts.gap), theme.accent, 52, align=LEFT)
        meter = row(
            Text(self.label("gap"), theme.accent, 36),
            Formula(theme, ("Delta =", theme.accent), size=52),
            value,
        )
        if meter.width > 1.25 * PANEL_WIDTH:  # the word would shrink past reading
            meter.remove(meter[0])
        meter.scale(min(1, PANEL_WIDTH / meter.width)).move_to((PANEL, 0.1, 0))
        follow(value, self.gap, lambda gap: value.set_text(self._gap_text(gap)))
        share = Readout("", theme.ink, 72, bold=True).at(points_of(PANEL, -1.65))
        follow(share, self.gap, lambda gap: share.set_text(percent(facts.heaviest_share_at(gap), 1)))
        words = VGroup(
            self._panel_text("heaviest", theme.ink, -0.95),
            self._panel_text("of_weight", theme.muted, -2.3),
        )
        span, origin = Fill(theme.accent), self.bells.peak(0) + UP * 0.66
        follow(span, self.gap, lambda gap: span.arrows(origin, self.bells.peak(gap) + UP * 0.66, 0.04))
        with self.say("grow"):
            self.play(show(meter, span), run_time=0.5)
            self.wait_for(0.25)
            self.play(Sweep(self.gap, facts.gap), run_time=2.2)
        self.shown += [meter, span, share, words]

        with self.say("one"):
            centres, radii = self.samples.swarm(facts.gap)
            ring = Stroke(theme.accent, 4).discs(centres[-1], radii[-1] + 0.1)
            self.samples.marked.set_value(1)
            self.play(Create(ring), show(share, words), self.reveal_title(), run_time=0.7)
            self.shown.append(ring)
            if facts.spread in ("takeover", "uneven"):
                left, right = self.bells.point(facts.positions[[0, facts.outweighed - 1]])[:, 0]
                box = Box(left - 0.1, STRIP.bottom - 0.04, right + 0.02, STRIP.top + 0.04)
                words_inside = Text(self.label("lightest"), theme.ink, 36, bold=True, width=2.9, lines=1)
                name = card(theme, words_inside, theme.panel, 0.1)
                outside = box.left - STRIP.left > name.width + 0.1
                side = LEFT if outside else RIGHT
                name.move_to(box.at(0, 0.5) + side * 0.12, -side)
                name.shift(
                    LEFT * np.clip(name.get_right()[0] - right + 0.1, 0, name.get_left()[0] - STAGE.left)
                )
                frame = Stroke(theme.ink, 3).rounded(box)
                self.wait_for(0.45)
                self.play(show(frame, name), run_time=0.4)
                self.shown += [frame, name]

    def four(self) -> None:
        theme, taken = self.theme, ValueTracker(0)
        columns = np.array([-4.8, -3.0, -1.2, 0.6])
        self.few = dots = Fill(theme.p)
        values = [Readout("", theme.ink, 56).at(points_of(x, -0.5)) for x in columns]
        worth = Readout("", theme.fresh, 60, bold=True, width=4.2, lines=1).at(points_of(4.5, 1.4))

        def draw(share: float) -> None:
            weights = lopsided_weights(FEW, share)
            dots.discs(points_of(columns, 1.4), np.maximum(0.62 * np.sqrt(weights), 0.03))
            for value, weight in zip(values, weights, strict=True):
                value.set_text(compact(round(weight, 1)))
            effective = compact(FEW / mean_square(weights), 1)
            worth.set_text(self.label("few_worth", count=effective, few=whole(FEW)))

        symbol = Formula(theme, "w", size=60).move_to((-6.4, -0.52, 0), LEFT)
        few = follow(VGroup(dots, symbol, *values, worth), taken, draw)
        with self.say("equal"):
            self.play(hide(*self.shown), run_time=0.3)
            self.play(show(few), run_time=0.6)
        self.tell("lopsided", Sweep(taken, 1), run_time=2.2, until=0.8)

        weights = lopsided_weights(FEW, 1)
        squares = VGroup(
            Formula(theme, "w^2", size=60).move_to((-6.4, -1.3, 0), LEFT),
            *(
                Text(whole(w**2), theme.ink, 56).at(points_of(x, -1.4))
                for x, w in zip(columns, weights, strict=True)
            ),
        )
        square = whole(mean_square(weights))
        mean = VGroup(
            Stroke(theme.muted, 3).line(points_of([-5.2, -5.2, 1.1, 1.1], [-1.8, -1.95, -1.95, -1.8])),
            row(
                Text(self.label("mean"), theme.ink, 44),
                Formula(theme, f'E[w^2] = "{square}"', size=52),
                gap=0.25,
            ).move_to((-2.05, -2.42, 0)),
        )
        name = Text(self.label("fraction"), theme.fresh, 44, width=4.2, lines=1).at(points_of(4.5, -0.3))
        law = Formula(theme, ("1 / (E[w^2])", theme.fresh), (f'= 1 / "{square}"', theme.fresh), size=64)
        law.move_to((4.5, -1.6, 0))
        with self.say("law"):
            self.play(show(name), self.reveal_title(), run_time=0.6)
            self.wait_for(0.3)
            self.play(show(squares, shift=DOWN * 0.8), run_time=0.7)
            self.play(show(mean), run_time=0.5)
            self.wait_for(0.7)
            self.play(show(law, shift=RIGHT), run_time=0.7)
        self.shown = [few, squares, mean, name, law]

    def worth(self) -> None:
        theme, facts = self.theme, self.facts
        reached, reach = ValueTracker(0), max(3.0, 1.1 * facts.gap)
        self.plot = plot = Plot(
            theme,
            CURVE,
            Axis(0, reach, self.label("gap_axis")),
            Axis(0, 1, self.label("fraction"), format=percent, ticks=(0, 0.5, 1)),
            grid=False,
        )
        plot.y_ticks.numbers.shift(LEFT * 0.07)  # clear of the dot on the axis
        gaps = np.union1d(np.linspace(0, 3, 50), [reach])
        curve = Stroke(theme.fresh, 6).line(plot.point(gaps, facts.fraction_at(gaps)))
        law = Formula(theme, ("1 / (E[w^2]) = e^(-Delta^2)", theme.fresh), size=56).move_to((4.8, 1.9, 0))
        waffle, dot = Waffle(theme, GRID, facts.samples), Fill(theme.fresh)
        caption = Readout("", theme.fresh, 52, bold=True, width=GRID.width, lines=1).at(
            GRID.at(0.5, 0) + DOWN * 0.45
        )
        where = Readout("", theme.accent, 48, width=3.6, lines=1).at(points_of(4.9, 0.5))
        share = Readout("", theme.fresh, 72, bold=True).at(points_of(4.9, -0.25))

        def measure(gap: float) -> None:
            fraction = float(facts.fraction_at(gap))
            waffle.light(fraction)
            caption.set_text(self.label("worth", count=count(fraction * facts.samples)))
            dot.discs(plot.point(gap, fraction), 0.13)
            where.set_text(f"Δ = {self._gap_text(gap)}")
            share.set_text(percent(display.inside(fraction) if gap else fraction, 1))

        measures = follow(VGroup(waffle, caption, dot, where, share), reached, measure)
        with self.say("start"):
            self.play(hide(*self.shown), run_time=0.3)
            self.play(show(plot, measures), run_time=0.5)
        with self.say("fall"):
            self.play(show(law, curve), run_time=0.4)
            self.play(Sweep(reached, facts.gap), run_time=2.6, until=1.1)
        self.tell("result")
        self.shown = [measures, plot, curve, law]

    def remedies(self) -> None:
        theme = self.theme
        left, right = STAGE.columns(1, 1, gap=0.3)
        old = 'pi_"old"'
        ppo, self.dpo = Walk(theme, inside(left), REFRESHES, old), Walk(theme, inside(right), 1, DATA)
        ceiling = Ceiling(theme, inside(left), *map(self.label, ("weight_axis", "gain", "ceiling")))

        def words(label: str, good: bool) -> list[Text]:
            color = theme.fresh if good else theme.stale
            mark = Text("✓" if good else "×", color, 38, bold=True)
            return [mark, Text(self.label(label), color, 38, width=4.2, lines=1)]

        refreshes = note(left, 1, *words("refreshes", True), Formula(theme, (old, theme.p), size=44))
        lacks = [
            note(right, line, *words(key, False)) for line, key in enumerate(("no_clipping", "no_refresh"))
        ]
        with self.say("clip"):
            self.play(hide(*self.shown), run_time=0.3)
            panels = panel(theme, left, self.label("ppo")), panel(theme, right, self.label("dpo"))
            self.play(show(*panels, ceiling, self.dpo), run_time=0.5)
            self.wait_for(0.3)
            self.play(show(note(left, 0, *words("clips", True))), run_time=0.4)
            self.play(Sweep(ceiling.weight, HEAVIEST, linear), run_time=2.5, until=0.95)
        with self.say("ppo"):
            self.play(swap(ceiling, ppo), show(refreshes), run_time=0.6)
            self.play(Sweep(ppo.progress, 1, linear), run_time=4, until=0.95)
        with self.say("dpo"):
            self.play(show(*lacks), self.reveal_title(), run_time=0.5)
            self.play(Sweep(self.dpo.progress, 1, linear), run_time=3, until=0.95)
