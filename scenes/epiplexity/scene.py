"""Three streams, one learner, and the area above the final loss."""

from functools import partial

from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Create,
    GrowFromPoint,
    Indicate,
    ReplacementTransform,
    TransformFromCopy,
    ValueTracker,
    VGroup,
    VMobject,
    linear,
)

from lecturereel.kit.fades import during, hide, in_turn, show
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import HEADING, STAGE, Box
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.notes import line_swatch, swatch
from lecturereel.kit.plot import Axis
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import whole
from scenes.epiplexity.curve import LearningCurve, hatching
from scenes.epiplexity.facts import NOISE, RULES, RUN_UP, Facts
from scenes.epiplexity.samples import FILES, file_card, picture_card
from scenes.epiplexity.tapes import RuleList, Tape
from scenes.shared.scene import HurriedScene

TAPES = [Box(-4.1, top - 0.85, STAGE.right, top) for top in (2.95, 1.35, -0.3)]
LARGE_PLOT, KEY = STAGE._replace(top=2.85).columns(8.5, 4.5, gap=0.4)
COLUMNS = STAGE.columns(1, 1, 1, gap=0.4)
NAME_HEIGHT, ESTIMATE_HEIGHT = 2.72, 2.05


class Epiplexity(HurriedScene[Facts]):
    def streams(self) -> None:
        theme, facts = self.theme, self.facts
        start, places = facts.example
        self.step, read = ValueTracker(0), ValueTracker(start - RUN_UP)
        self.names, self.lists, self.counts = VGroup(), VGroup(), VGroup()
        self.tapes: list[Tape] = []
        for stream, box in enumerate(TAPES):
            name = Text(self.label(facts.streams[stream]), theme.ink, 46, bold=True, align=LEFT)
            self.names.add(name.at(points_of(STAGE.left, box.center[1])))
            tape = Tape(theme, box, facts, stream)
            self.tapes.append(watch(tape, lambda: (int(read.get_value()),), tape.read))
            found = RuleList(theme, box, 3 if stream == RULES else 1, facts, stream)
            self.lists.add(watch(found, self._checkpoint, found.fill_in))
            count = Readout("", theme.q, 34, align=LEFT, width=2.5, lines=1)
            count.at(points_of(STAGE.left, box.bottom - 0.32))
            self.counts.add(watch(count, self._checkpoint, partial(self._count, count, stream)))

        with self.say("open"):
            self.play(in_turn(show(*self.tapes)), run_time=0.9)
            self.play(Sweep(read, start, linear), run_time=2.5, until=1)
        self.tell("three", in_turn(show(*self.names, shift=RIGHT * 0.2), 0), run_time=2.5, until=0.8)

        self.rings = [self.tapes[RULES].ring(place) for place in places]
        before, after = (Text(symbol, theme.accent, 110, bold=True) for symbol in facts.example_rule)
        arrow = Fill(theme.accent).arrows([0, 0], [1.9, 0], 0.07)
        rule = VGroup(before, arrow, after).arrange(buff=0.3).move_to(TAPES[RULES].at(0.5, 0) + DOWN * 0.95)
        rule.add(Text(self.label("usually"), theme.accent, 36).next_to(arrow, UP, 0.02))
        with self.say("rule"):
            self.play(in_turn([Create(ring) for ring in self.rings], 0.2), run_time=1.1)
            pair = self.tapes[RULES].cells[places[0] : places[0] + 2]
            flights = [TransformFromCopy(*ends) for ends in zip(pair, (before, after), strict=True)]
            self.play(flights, during(0.6, 1, show(arrow, rule[-1])), run_time=1)

        self.clock = Readout("", theme.muted, 36, align=RIGHT).at(HEADING.at(1, 0.5))
        watch(self.clock, self._checkpoint, self._count_steps)
        with self.say("learn"):
            self.wait_for(0.15)
            self.play(hide(*rule), show(self.counts, self.clock), run_time=0.5)
            self.add(self.lists)
            self.play(Sweep(self.step, facts.steps, _slow_start), run_time=5, until=0.95)

    def curve(self) -> None:
        theme, facts = self.theme, self.facts
        large = self.large = self._curve(LARGE_PLOT, RULES)
        name, count = self.names[RULES], self.counts[RULES]
        top = LARGE_PLOT.top - 0.1
        first = self._key(0.94, line_swatch(theme.ink), Formula(theme, "L_i"), self._words("first"))
        symbol = Formula(theme, ("L_M", theme.p))
        final = self._key(0.79, line_swatch(theme.p, dashed=True), symbol, self._words("final", theme.p))
        with self.say("loss"):
            others = (*self.names[:RULES], *self.counts, self.clock)
            self.play(hide(*self.tapes, self.lists, *self.rings, *others), run_time=0.35)
            self.step.set_value(0)
            count.at(points_of(-0.9, top))
            self.play(name.animate.move_to(points_of(-1.3, top), RIGHT), run_time=0.5)
            self.play(show(large.plot, first, count), run_time=0.4)
            self.add(follow(large.line, self.step, large.draw_until))
            self.play(Sweep(self.step, facts.steps, _slow_start), run_time=4, until=1)
        self.tell("final", Create(large.final[0]), show(final, large.final[1]))

        parts = ("S", theme.kl), "approx inline(sum_i)", "\\(", "L_i", "-", ("L_M", theme.p), "\\)"
        formula = Formula(theme, *parts, size=52).move_to(KEY.at(0, 0.4), LEFT)
        above = self._key(0.56, swatch(theme.kl), self._words("epiplexity", theme.kl, 52))
        note = large.note(self.label("extra")) if facts.words()["area_is_structure"] else VGroup()
        with self.say("above"):
            self.bring_to_back(large.structure)
            self.play(show(large.structure), during(0.4, 1, show(note)), run_time=1.2)
            self.wait_for(0.6)
            landed = formula[3], formula[5]
            self.play([TransformFromCopy(*pair) for pair in zip((first[1], symbol), landed, strict=True)])
            rest = (part for part in formula if part not in landed)
            self.play(show(above, *rest), self.reveal_title(), run_time=0.6)
        sample = hatching(theme, Box(0, 0, 0.4, 0.3), 0.1)
        below = self._key(0.14, sample, self._words("entropy", theme.p, 42))
        self.bring_to_back(large.noise)
        self.tell("below", Create(large.noise), during(0.5, 1, show(below)), run_time=1.2)
        self.explanation = [first, final, *formula, note, count]
        self.legend = [above, below]

    def areas(self) -> None:
        theme, facts, large = self.theme, self.facts, self.large
        self.panels = panels = [
            self._curve(column._replace(bottom=-2.15, top=1.7), stream)
            for stream, column in enumerate(COLUMNS)
        ]
        small, others = panels[RULES], panels[:RULES]
        small.draw_until(facts.steps)
        large.line.clear_updaters()
        homes = [points_of(column.center[0], NAME_HEIGHT) for column in COLUMNS]
        for name, home in zip(self.names[:RULES], homes, strict=False):
            name.move_to(home)
        self.estimates = [
            row(Formula(theme, ("S approx", theme.kl), size=52), Readout(estimate, theme.kl, 52))
            for estimate in facts.estimate_texts
        ]
        for estimate, column in zip(self.estimates, COLUMNS, strict=True):
            estimate.scale(min(1, 3.4 / estimate.width)).move_to(points_of(column.center[0], ESTIMATE_HEIGHT))

        with self.say("shapes"):
            self.play(
                hide(*self.explanation, *self.legend, large.plot, large.final, large.noise), run_time=0.3
            )
            self.play(
                ReplacementTransform(large.structure, small.structure),
                ReplacementTransform(large.line, small.line),
                self.names[RULES].animate.move_to(homes[RULES]),
                run_time=0.7,
            )
            VGroup(*self.legend).arrange(buff=1.2).set_y(-2.55)
            axes = (panel.plot for panel in panels)
            self.play(show(*axes, small.final, small.noise, *self.names[:RULES], *self.legend), run_time=0.4)
            for panel in others:
                drawn = ValueTracker(0)
                self.add(follow(panel.line, drawn, panel.draw_until))
                self.play(Sweep(drawn, facts.steps, _slow_start), run_time=1.2)
        with self.say("result"):
            shading = [part for panel in others for part in (panel.structure, panel.noise, panel.final)]
            self.bring_to_back(*(part for panel in others for part in (panel.structure, panel.noise)))
            self.play(show(*shading), run_time=0.5)
            self.play(in_turn(show(*self.estimates, shift=UP * 0.2)), self.reveal_title())
            if facts.richest is not None:
                self.play(Indicate(self.estimates[facts.richest], 1.15, theme.accent))
        meant = NOISE if facts.words()["noise_below_zero"] else facts.largest
        self.tell("rough", Indicate(self.estimates[meant], 1.15, theme.accent), run_time=1.2)

    def choosing(self) -> None:
        theme, facts = self.theme, self.facts
        scale = Axis(min(*facts.epiplexity, 0), max(*facts.epiplexity, 1))
        bars, zeros, cards = [], [], []
        for stream, column in enumerate(COLUMNS):
            zero, end = column.left + column.width * scale.fraction([0, facts.epiplexity[stream]])
            bars.append(Fill(theme.kl).rects(zero, 1.1, end, 1.55))
            zeros.append(Stroke(theme.muted, 2.5).line([[zero, 1.0], [zero, 1.65]]))
            title = self.label(f"like_{facts.streams[stream]}")
            cards.append(file_card(theme, column._replace(bottom=-2.7, top=0.8), title, FILES[stream]))
        plots = [part for p in self.panels for part in (p.plot, p.line, p.final, p.noise, p.structure)]
        rim = Stroke(theme.kl, 5).rounded(bounds(cards[RULES]))
        with self.say("code"):
            self.play(hide(*plots, *self.legend), run_time=0.3)
            growing = [GrowFromPoint(bar, zero.get_center()) for bar, zero in zip(bars, zeros, strict=True)]
            self.play(growing, show(*zeros), run_time=0.7)
            for card in cards:
                self.play(show(card), run_time=0.3)
                self.hold(0.3)
            self.wait_for(0.8)
            self.play(Create(rim), run_time=0.6)
        self.choices = [*self.names, *self.estimates, *bars, *zeros, *cards, rim]

    def paper(self) -> None:
        theme = self.theme
        left, middle, right = STAGE.inset(0.4, 1.0, 0.4, 1.2).columns(5, 2, 5, gap=0.2)
        text = file_card(theme, left, self.label("text"), self.label("prose").split(" / "))
        images = picture_card(theme, right, self.label("images"))
        rim = Stroke(theme.kl, 5).rounded(left)
        measure = Text(self.label("epiplexity"), theme.kl, 52, bold=True).at(UP * 2.45)
        sign = Formula(theme, (">>", theme.kl), size=130).move_to(middle.center)
        credit = Text(self.label("credit"), theme.muted, 38, width=STAGE.width, lines=1).at(DOWN * 2.4)
        with self.say("finding"):
            self.play(hide(*self.choices), run_time=0.3)
            self.play(show(credit, text, images), run_time=0.5)
            self.wait_for(0.45)
            self.play(show(measure, sign), Create(rim), run_time=0.7)

    def _checkpoint(self) -> tuple[int]:
        return (self.facts.checkpoint_at(self.step.get_value()),)

    def _count(self, count: Readout, stream: int, checkpoint: int) -> None:
        count.set_text(self.label("found", count=whole(len(self.facts.rules_found(stream, checkpoint)))))

    def _count_steps(self, checkpoint: int) -> None:
        self.clock.set_text(f"{self.label('step')} {whole(self.facts.stops[checkpoint])}")

    def _curve(self, box: Box, stream: int) -> LearningCurve:
        return LearningCurve(self.theme, box, self.facts, stream, self.label("step"), self.label("loss"))

    def _words(self, key: str, color: str | None = None, size: float = 38) -> Text:
        return Text(self.label(key), color or self.theme.ink, size, bold=size > 40, width=3.9, lines=1)

    def _key(self, height: float, *items: VMobject) -> VGroup:
        return row(*items, gap=0.18).move_to(KEY.at(0, height), LEFT)


def _slow_start(progress: float) -> float:
    return progress**3
