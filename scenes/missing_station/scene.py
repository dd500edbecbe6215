"""Problem 2: two models miss one station's share. Which pays more?"""

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UL,
    UP,
    UR,
    Create,
    FadeTransform,
    Indicate,
    ShowPassingFlash,
    VGroup,
    VMobject,
)

from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import HEADING, STAGE, Points
from lecturereel.kit.live import Sweep
from lecturereel.kit.notes import card, question_card, strike, swatch, verdict
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Stroke, bounds
from lecturereel.kit.text import Text, row
from scenes.missing_station.facts import MODELS, Facts
from scenes.missing_station.views import Curve, DataBars, ModelBars, Waterfall
from scenes.shared.scene import HurriedScene

BANNER = STAGE._replace(bottom=1.85, top=3.1)
HALVES = STAGE._replace(top=1.7).columns(1, 1, gap=0.5)
PANELS = [half.inset(top=0.5) for half in HALVES]
ALONE = STAGE.inset(left=1.5, right=1.5, top=0.9)
"""The data's place before it is copied for the two models."""


class MissingStationScene(HurriedScene[Facts]):
    def question(self) -> None:
        theme, facts = self.theme, self.facts
        data = DataBars(theme, self.script, ALONE, facts)
        self.charts = charts = [
            ModelBars(theme, self.script, PANELS[model], facts, model) for model in (0, 1)
        ]
        legend = VGroup(
            row(swatch(theme.p, outline=True), self._words("data", theme.p), Formula(theme, "p", size=44)),
            row(swatch(theme.q), self._words("model", theme.q), Formula(theme, "q", size=44)),
        )
        legend.arrange(RIGHT, buff=0.9).move_to(BANNER.center)
        with self.say("open"):
            self.play(show(data, legend[0]))
            self.wait_for(0.55)
            self.play(Indicate(data.numbers[facts.index], 1.6, theme.p), run_time=1.2)
            self.play(swap(data, VGroup(*(bars.data for bars in charts))), run_time=0.6)

        headers = [self._header(model) for model in (0, 1)]
        with self.say("models"):
            for model, bars in enumerate(charts):
                self.bring_to_back(bars.model)  # behind the outlines
                arriving = [bars.model, headers[model][0]] + ([] if model else [legend[1]])
                self.play(hide(bars.data.numbers), during(0.4, 1, show(*arriving)), run_time=0.5)
                self.play(Sweep(bars.given, facts.probabilities[model]), run_time=1.2)
        others = [number for bars in charts for i, number in enumerate(bars.numbers) if i != facts.index]
        self.tell("rest", [Indicate(number, 1.15, theme.ink) for number in others], run_time=0.8)

        self.asked = question_card(theme, self.label("question"), BANNER.inset(left=3.55, right=3.55))
        with self.say("ask"):
            self.play(show(*(bars.miss for bars in charts), *(header[1] for header in headers)))
            self.wait_for(0.55)
            self.play(swap(legend, self.asked), run_time=0.6)
        self.think()

    def tempting(self) -> None:
        self.guess_words = self._card_text("guess")
        guess = verdict(self.theme, self.label("tempting"), self.guess_words, right=False)
        guess.move_to(BANNER.at(0.76, 0.5))
        with self.say("guess"):
            self.play(self.asked.animate.move_to(BANNER.at(0.24, 0.5)), during(0.5, 1, show(guess)))
            self.wait_for(0.45)
            if self.facts.words()["lure"] == "takes":
                self.play(show(self.charts[int(self.facts.misses.argmax())].knock_on))

    def terms(self) -> None:
        theme, facts = self.theme, self.facts
        self.sums = [Waterfall(theme, self.script, PANELS[model], facts, model) for model in (0, 1)]
        with self.say("station"):
            self._first_term(0, run_time=1.2)
        with self.say("first"):
            self._other_terms(0, run_time=1.5)

        answer = verdict(theme, self.label("answer"), self._card_text("result"), right=True).move_to(
            self.asked
        )
        with self.say("second"):
            self._first_term(1, run_time=0.7)
            self._other_terms(1, run_time=0.8)
        struck = [] if facts.words()["tempting_right"] else [Create(strike(theme, self.guess_words))]
        self.tell("answer", swap(self.asked, answer), struck)
        with self.say("why"):
            for model, total in enumerate(self.sums):
                self.wait_for(0.3 + 0.35 * model)
                ring = Stroke(theme.accent, 4).rounded(bounds(total.formulas[0][1], 0.08))
                self.play(Create(ring), show(*self._factor(model)), run_time=0.7)

    def curve(self) -> None:
        theme, facts = self.theme, self.facts
        self.plot = plot = Curve(theme, self.script, STAGE, facts)
        totals = [total.numbers[2] for total in self.sums]
        kept = (self.heading, self.caption, *totals)
        gone = [mobject for mobject in self.mobjects if mobject not in kept and isinstance(mobject, VMobject)]
        tags = self._tags(LabelPlacer(plot.inside).avoid(plot.obstacles()))
        with self.say("whole"):
            self.play(hide(*gone), run_time=0.5)
            self.play(
                show(plot.axes),
                Create(plot.line),
                [FadeTransform(total, tag, stretch=False) for total, tag in zip(totals, tags, strict=True)],
                during(0.7, 1, show(plot.marks)),
                run_time=2.4,
            )
        with self.say("closer"):
            self.play(Sweep(plot.zoom, 1), during(0, 0.15, hide(*tags)), run_time=1.5)
            notes, taken = self._notes()
            self.play(show(notes), run_time=0.7)
        flash = ShowPassingFlash(Stroke(theme.accent, 10).line(plot.wall()), 0.4)
        self.tell("zero", flash, during(0.5, 1, show(self._limit(taken))), self.reveal_title(), run_time=2)
        self.tell("lesson")

    def _first_term(self, model: int, run_time: float) -> None:
        """The model's bars give way to the terms of its KL. One of their numbers moves into the first."""
        bars, total = self.charts[model], self.sums[model]
        given = bars.numbers[self.facts.index].copy()
        leaving = [*bars.data.without_numbers(), bars.model, bars.miss]
        self.add(given)
        self.play(hide(*leaving, *([bars.knock_on] if bars.knock_on in self.mobjects else [])), run_time=0.4)
        weight, (share, rule, denominator) = total.formulas[0]
        self.play(
            show(total.axes, total.names[0], weight, share, rule),
            FadeTransform(given, denominator, stretch=False),
            run_time=run_time,
        )
        self.add(total.bars)
        self.play(Sweep(total.grown, 1), during(0.7, 1, show(total.numbers[0])), run_time=run_time)

    def _other_terms(self, model: int, run_time: float) -> None:
        total = self.sums[model]
        for term in (1, 2):
            self.play(
                during(0, 0.5, show(total.names[term], total.formulas[term])),
                Sweep(total.grown, term + 1),
                during(0.7, 1, show(total.numbers[term])),
                run_time=run_time,
            )

    def _words(self, key: str, color: str) -> Text:
        return Text(self.label(key), color, 40, width=3, lines=1)

    def _header(self, model: int) -> VGroup:
        name, miss = MODELS[model], self.facts.miss_text(model)
        return row(
            Text(self.label("model_name", letter=name), self.theme.q, 42, bold=True, width=2.2, lines=1),
            Text(self.label("miss", amount=miss), self.theme.ink, 36, width=3.5, lines=1),
            gap=0.45,
        ).move_to(HALVES[model].at(0, 1) + DOWN * 0.22, LEFT)

    def _factor(self, model: int) -> list[Text]:
        """By what factor the model is off, if the words speak of that."""
        words = self.facts.words()
        factor = self.label("factor", factor=self.script.values[("factor_a", "factor_b")[model]])
        text = Text(factor, self.theme.accent, 42, bold=True, align=RIGHT, width=2.1, lines=1)
        return [text.at(HALVES[model].at(0.97, 1) + DOWN * 0.22)] if words["by_factor"] else []

    def _card_text(self, key: str) -> Text:
        return Text(self.label(key), self.theme.ink, 36, width=5.8, lines=1)

    def _tags(self, room: LabelPlacer) -> list[Text]:
        facts = self.facts
        places = self.plot.point(facts.probabilities, facts.kl)
        # Dots that nearly touch keep their tags on their own sides.
        crowded, leftmost = np.linalg.norm(places[0] - places[1]) < 1, facts.probabilities.argmin()
        sides = [UL if crowded and model == leftmost else UR for model in (0, 1)]
        return [
            room.place(Text(f"{name}: {facts.kl_text(model)}", self.theme.q, 46, bold=True), place, side)
            for model, (name, place, side) in enumerate(zip(MODELS, places, sides, strict=True))
        ]

    def _notes(self) -> tuple[VGroup, Points]:
        """How far each model is from the data and how high that puts it; and the points that are taken."""
        theme, facts, plot = self.theme, self.facts, self.plot
        starts, ends = plot.point(facts.share, facts.kl), plot.point(facts.probabilities, facts.kl)
        truth, arrows = plot.misses()
        lines = np.vstack([plot.obstacles(), along(truth.points), *np.linspace(starts, ends, 80)])
        room = LabelPlacer(plot.inside).avoid(lines)
        notes = VGroup(truth, arrows, *self._tags(room))
        name = row(self._words("data", theme.p), Formula(theme, "p", size=44))
        notes.add(room.place(name, plot.point(facts.share, 0.5 * plot.ends[1]), RIGHT))
        for model, (start, end) in enumerate(zip(starts, ends, strict=True)):
            if abs(end[0] - start[0]) > 3:
                amount = Text(facts.miss_text(model), theme.ink, 36)
                notes.add(room.place(amount, start + 0.28 * (end - start), UP))
        return notes, np.vstack([lines, notes.get_all_points()])

    def _limit(self, taken: Points) -> VGroup:
        """Where the curve goes at zero: within the plot if there is room, else above it."""
        theme, limit = self.theme, "infinity" if self.facts.share > 0 else "0"
        formula = Formula(theme, "q -> 0 quad ==> quad", (f'"KL" -> {limit}', theme.kl), size=52)
        note = card(theme, formula, theme.kl, 0.24).move_to(self.plot.area.at(0.72, 0.78))
        box = bounds(note, 0.15)
        if ((taken[:, :2] > box[:2]) & (taken[:, :2] < box[2:])).all(axis=1).any():
            note.move_to(HEADING.at(1, 1), UR)
        return note
