"""Problem 2: two models miss one station's share. Which pays more?"""

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, UR, Create, Indicate, ShowPassingFlash, VGroup, VMobject

from scenes.display import fixed
from scenes.kit.fades import during, hide, show, swap
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE
from scenes.kit.live import Sweep
from scenes.kit.notes import card, strike, swatch, verdict
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Stroke, bounds
from scenes.kit.simplex import Room, along
from scenes.kit.text import Text, row
from scenes.missing_station.facts import MODELS, Facts, probability_text
from scenes.missing_station.views import Curve, ModelBars, Waterfall

BANNER = STAGE._replace(bottom=1.85, top=3.1)
HALVES = STAGE._replace(top=1.7).columns(1, 1, gap=0.7)
HEADER = 0.5


class MissingStationScene(LectureScene[Facts]):
    def question(self) -> None:
        theme, facts = self.theme, self.facts
        names = [self.script.station(name) for name in facts.names]
        self.charts = charts = [
            ModelBars(theme, half.inset(top=HEADER), facts, names, model) for model, half in enumerate(HALVES)
        ]
        legend = VGroup(
            row(swatch(theme.p, outline=True), self._words("data", theme.p), Formula(theme, "p", size=44)),
            row(swatch(theme.q), self._words("model", theme.q), Formula(theme, "q", size=44)),
        )
        legend.arrange(RIGHT, buff=0.9).move_to(BANNER.center)
        with self.say("open"):
            self.play(
                *(show(bars.chart, bars.outlines, bars.data_numbers) for bars in charts), show(legend[0])
            )
            self.wait_for(0.6)
            self.play(
                [Indicate(bars.data_numbers[facts.index], 1.5, theme.p) for bars in charts], run_time=1.3
            )

        self.titles, self.misses = [], []
        with self.say("models"):
            for model, (bars, half) in enumerate(zip(charts, HALVES, strict=True)):
                self.titles.append(self._title(model).move_to(half.at(0, 1) + DOWN * 0.22, LEFT))
                self.bring_to_back(bars.model)  # behind the outlines
                self.play(
                    hide(bars.data_numbers),
                    during(0.4, 1, show(bars.model, self.titles[-1], *legend[1 : 2 - model])),
                    run_time=0.5,
                )
                self.play(Sweep(bars.given, facts.probabilities[model]), run_time=1.2)
        with self.say("rest"):
            others = [bars.model[1][i] for bars in charts for i in range(len(names)) if i != facts.index]
            self.play([Indicate(number, 1.15, theme.ink) for number in others], run_time=1.5)

        self.misses = [
            self._miss(model).move_to(half.at(1, 1) + DOWN * 0.22, RIGHT) for model, half in enumerate(HALVES)
        ]
        words = Text(self.label("question"), theme.accent, 40, bold=True, width=6, lines=1)
        self.asked = card(theme, words, theme.accent, 0.25).move_to(BANNER.center)
        with self.say("ask"):
            self.play(show(*(bars.miss for bars in charts), *self.misses))
            self.wait_for(0.55)
            self.play(swap(legend, self.asked))
        self.think()

    def tempting(self) -> None:
        self.guess = self._verdict("tempting", "guess", right=False).move_to(BANNER.at(0.75, 0.5))
        with self.say("guess"):
            self.play(self.asked.animate.move_to(BANNER.at(0, 0.5), LEFT), during(0.5, 1, show(self.guess)))
            self.wait_for(0.45)
            if self.facts.words()["lure"] == "takes":
                self.play(show(self.charts[int(self.facts.misses.argmax())].knock_on))

    def terms(self) -> None:
        theme, facts = self.theme, self.facts
        names = [self.script.station(facts.station), self.label("others")]
        self.sums = [
            Waterfall(theme, half.inset(top=HEADER), facts, names, model) for model, half in enumerate(HALVES)
        ]
        with self.say("first"):
            self._add_up(0, pace=1.0)
        self.answer = self._verdict("answer", "result", right=True).move_to(BANNER.at(0.25, 0.5))
        self.line = VGroup() if facts.words()["tempting_right"] else VGroup(strike(theme, self.guess[2][1]))
        with self.say("second"):
            self._add_up(1, pace=0.5)
            self.play(swap(self.asked, self.answer), [Create(line) for line in self.line], run_time=0.8)
        with self.say("why"):
            for model, total in enumerate(self.sums):
                self.wait_for(0.3 + 0.35 * model)
                ring = Stroke(theme.accent, 4).rounded(bounds(total.formulas[0][1], 0.08))
                self.play(Create(ring))
                self.line.add(ring)

    def curve(self) -> None:
        theme, facts = self.theme, self.facts
        self.plot = plot = Curve(theme, STAGE, facts, self.label("probability_axis"))
        with self.say("whole"):
            totals = [total.numbers[2] for total in self.sums]
            kept = (self.heading, self.caption, *totals, *self.titles)
            gone = [
                mobject for mobject in self.mobjects if mobject not in kept and isinstance(mobject, VMobject)
            ]
            self.play(hide(*gone), run_time=0.5)
            self.play(show(plot.axes), Create(plot.line), run_time=1.6)
            places = plot.point(facts.probabilities, facts.kl)
            self.play(
                *(
                    part.animate.move_to(place).scale(0.3).set_opacity(0)
                    for place, *parts in zip(places, totals, self.titles, strict=True)
                    for part in parts
                ),
                during(0.6, 1, show(plot.marks)),
                run_time=1.4,
            )
            self.remove(*totals, *self.titles)
        with self.say("zero"):
            self.play(Sweep(plot.zoom, 1), run_time=2)
            self.play(show(self._tags()), run_time=0.6)
        with self.say("lesson"):
            wall = plot.line.points[plot.line.points[:, 0] <= plot.point(facts.share, 0)[0]][::-1]
            if len(wall) > 8:
                self.play(ShowPassingFlash(Stroke(theme.accent, 9).line(along(wall, 60)), 0.4), run_time=2.5)

    def _add_up(self, model: int, pace: float) -> None:
        """The model's bars give way to the terms of its KL, one at a time."""
        bars, total = self.charts[model], self.sums[model]
        self.play(
            hide(bars.chart, bars.outlines, bars.model, bars.miss, *{bars.knock_on} & {*self.mobjects}),
            run_time=0.4,
        )
        self.add(total.bars)
        for term in (0, 1):
            named = show(total.names[term], total.formulas[term], *[total.axis][term:])
            self.play(
                named,
                Sweep(total.grown, term + 1),
                during(0.7, 1, show(total.numbers[term])),
                run_time=1.5 * pace,
            )
        self.play(
            show(total.total_name),
            Sweep(total.grown, 3),
            during(0.7, 1, show(total.numbers[2])),
            run_time=1.3 * pace,
        )

    def _words(self, key: str, color: str) -> Text:
        return Text(self.label(key), color, 40, width=3, lines=1)

    def _title(self, model: int) -> Text:
        return Text(
            self.label("model_name", letter=MODELS[model]), self.theme.q, 40, bold=True, width=2, lines=1
        )

    def _miss(self, model: int) -> Formula:
        facts, theme = self.facts, self.theme
        given, share = probability_text(facts.probabilities[model]), probability_text(facts.share)
        miss = fixed(facts.misses[model], signed=True)
        return Formula(theme, (f'"{given}"', theme.q), "-", (f'"{share}"', theme.p), f'= "{miss}"', size=34)

    def _verdict(self, heading: str, body: str, *, right: bool) -> VGroup:
        words = Text(self.label(body), self.theme.ink, 36, width=5.8, lines=1)
        return verdict(self.theme, self.label(heading), words, right=right)

    def _tags(self) -> VGroup:
        """The names of the three marks, clear of the curve, the stems and each other."""
        theme, facts, plot = self.theme, self.facts, self.plot
        places = plot.point([*facts.probabilities, facts.share], [*facts.kl, 0])
        tags = VGroup(
            *(
                Text(f"{name}: {fixed(kl)}", theme.q, 44, bold=True)
                for name, kl in zip(MODELS, facts.kl, strict=True)
            ),
            Text(self.label("share"), theme.p, 34, width=2.6, lines=1),
        )
        stems = [
            np.linspace(place, plot.point(x, 0), 30)
            for place, x in zip(places, facts.probabilities, strict=False)
        ]
        room = Room(plot.area.inset(left=0.1, bottom=0.05)).avoid(along(plot.line.points, 200), *stems)
        for tag, place, toward in zip(tags, places, (UR, UP, UP), strict=True):
            room.place(tag, place, toward)
        return tags
