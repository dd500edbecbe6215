"""Three streams, one learner, and the area above the final loss."""

from functools import partial

from manim import (
    DOWN,
    LEFT,
    UP,
    Animation,
    Create,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    linear,
)

from scenes.display import whole
from scenes.epiplexity.column import GuessTable, LearningCurve, Tape, example
from scenes.epiplexity.facts import Facts
from scenes.kit.fades import during, hide, in_turn, show
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box
from scenes.kit.live import Sweep, follow
from scenes.kit.notes import line_swatch, swatch
from scenes.kit.plot import Axis
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke, bounds, points_of
from scenes.kit.text import Readout, Text, row

COLUMNS = STAGE.columns(1, 1, 1, gap=0.4)
NAME_HEIGHT, ESTIMATE_HEIGHT, LEGEND_HEIGHT = 2.78, 2.16, -2.5
TABLE_SIDE, THUMBNAIL_SIDE = 3.6, 1.1
FILES = (
    ["KEY = q7Xv92LmA0dz", "TOKEN = 8hRw3NbK5e", "SALT = Zp41cYt6Gj", "HASH = f09a7be3d1"],
    ["print('hello')"] * 4,
    ["def gcd(a, b):", "   while b:", "      a, b = b, a % b", "   return a"],
)


class Epiplexity(LectureScene[Facts]):
    def streams(self) -> None:
        theme, facts = self.theme, self.facts
        self.step, read = ValueTracker(0), ValueTracker(0)
        self.names, self.tapes, self.tables, self.table_labels = VGroup(), VGroup(), VGroup(), VGroup()
        for stream, column in enumerate(COLUMNS):
            box = Box(column.right - TABLE_SIDE - 0.1, -2.3, column.right - 0.1, TABLE_SIDE - 2.3)
            name = Text(self.label(facts.streams[stream]), theme.ink, 44, bold=True, width=2.8, lines=1)
            self.names.add(name.at(points_of(box.center[0], NAME_HEIGHT - 0.1)))
            tape = Tape(theme, box._replace(bottom=1.55, top=2.25), facts.symbols)
            self.tapes.add(follow(tape, [read, self.step], partial(self._read, tape, stream)))
            table = GuessTable(theme, box, facts.symbols)
            self.tables.add(follow(table, self.step, partial(self._fill_in, table, stream)))
            self.table_labels.add(table.axis_labels(theme, self.label("previous"), self.label("next")))

        self.tell("open", in_turn(show(*self.tapes, shift=UP * 0.3)), run_time=1.2)
        with self.say("three"):
            arrivals = during(0, 0.8, in_turn(show(*self.names), 0))
            self.play(arrivals, Sweep(read, 14, linear), run_time=4, until=0.6)
            self.play(show(self.tables, self.table_labels), run_time=0.8)
        self.tell("learn", Sweep(self.step, facts.steps, _slow_start), run_time=5, until=0.9)

    def curves(self) -> None:
        theme, facts = self.theme, self.facts
        self.drawn = ValueTracker(0)
        words = self.label("step"), self.label("loss")
        self.panels = [
            LearningCurve(theme, column._replace(bottom=-2.05, top=1.85), facts, stream, *words)
            for stream, column in enumerate(COLUMNS)
        ]
        for mobject in (*self.tapes, *self.tables):
            mobject.clear_updaters()
        tidying = [
            move
            for name, table, column in zip(self.names, self.tables, COLUMNS, strict=True)
            for move in (
                table.animate.scale(THUMBNAIL_SIDE / TABLE_SIDE).move_to(column.at(0, 1), UP + LEFT),
                name.animate.move_to(points_of(column.left + THUMBNAIL_SIDE + 0.2, NAME_HEIGHT), LEFT),
            )
        ]
        first = row(line_swatch(theme.ink), Formula(theme, "L_i"), Text(self.label("first"), theme.ink, 34))
        final = row(
            line_swatch(theme.accent, dashed=True),
            Formula(theme, ("L_M", theme.accent)),
            Text(self.label("final"), theme.ink, 34),
        )
        self.legend = row(first, final, gap=0.9).set_y(LEGEND_HEIGHT)
        with self.say("loss"):
            self.play(during(0, 0.4, hide(self.tapes, self.table_labels)), tidying, run_time=1)
            self.play(show(*(panel.plot for panel in self.panels), first), run_time=0.6)
        self.add(*(follow(panel.line, self.drawn, panel.draw_until) for panel in self.panels))
        self.tell("shapes", Sweep(self.drawn, facts.steps, _slow_start), run_time=4, until=0.9)
        self.tell("final", show(final, *(panel.final for panel in self.panels)))

    def areas(self) -> None:
        theme, facts, panels = self.theme, self.facts, self.panels
        formula = Formula(
            theme, ("S", theme.kl), "approx inline(sum_i)", "\\(", "L_i", "-", ("L_M", theme.accent), "\\)"
        )
        above = row(
            swatch(theme.kl), Text(self.label("epiplexity"), theme.kl, 38, bold=True), formula, gap=0.2
        )
        below = row(swatch(theme.grid), Text(self.label("entropy"), theme.muted, 38, bold=True), gap=0.2)
        self.key = VGroup(above, below.next_to(above, buff=1).match_y(above[1])).center().set_y(LEGEND_HEIGHT)
        self.estimates = VGroup(
            *(
                row(Formula(theme, ("S approx", theme.kl), size=44), Readout(whole(estimate), theme.kl, 44))
                for estimate in facts.epiplexity
            )
        )
        for estimate, name in zip(self.estimates, self.names, strict=True):
            estimate.scale(min(1, 2.9 / estimate.width))
            estimate.move_to(points_of(name.get_left()[0], ESTIMATE_HEIGHT), LEFT)

        symbols = [entry[1] for entry in self.legend]
        with self.say("above"):
            self._shade(
                [panel.structure for panel in panels], hide(*(x for e in self.legend for x in e[::2]))
            )
            landed = formula[3], formula[5]
            self.play(
                [ReplacementTransform(*pair) for pair in zip(symbols, landed, strict=True)], run_time=0.8
            )
            self.play(show(*above[:2], *(part for part in formula if part not in landed)), run_time=0.6)
        with self.say("below"):
            self._shade([panel.noise for panel in panels], show(below))
        with self.say("result"):
            self.play(in_turn(show(*self.estimates, shift=UP * 0.2)), run_time=1.2)
            if facts.richest is not None:
                self.play(Indicate(self.estimates[facts.richest], 1.15, theme.accent), run_time=1.2)
        self.tell("rough", Indicate(self.estimates[0], 1.15, theme.accent), run_time=1.2)

    def choosing(self) -> None:
        theme, facts = self.theme, self.facts
        estimates = Axis(min(*facts.epiplexity, 0), max(*facts.epiplexity, 1))
        boxes = [column._replace(bottom=-1.65, top=0.95) for column in COLUMNS]
        self.bars, zeros, cards = VGroup(), VGroup(), VGroup()
        for stream, box in enumerate(boxes):
            zero, end = box.left + box.width * estimates.fraction([0, facts.epiplexity[stream]])
            self.bars.add(Fill(theme.kl).rects(zero, 1.22, end, 1.62))
            zeros.add(Stroke(theme.muted, 2.5).line([[zero, 1.12], [zero, 1.72]]))
            cards.add(example(theme, box, self.label(f"like_{facts.streams[stream]}"), FILES[stream]))
        plots = [part for panel in self.panels for part in (panel.plot, panel.line, panel.final, panel.noise)]
        with self.say("code"):
            self.play(hide(*plots, self.key), run_time=0.4)
            poured = zip((panel.structure for panel in self.panels), self.bars, strict=True)
            self.play([ReplacementTransform(*pair) for pair in poured], show(zeros), run_time=0.9)
            self.play(in_turn(show(*cards, shift=UP * 0.3), 0.3), run_time=2)
            self.play(Create(Stroke(theme.kl, 5).rounded(bounds(cards[-1]))), run_time=0.8)

        text, images = (
            row(Formula(theme, ("S", theme.kl), size=44), Text(self.label(key), theme.ink, 40), gap=0.04)
            for key in ("text", "images")
        )
        finding = row(text, Formula(theme, ">>", size=44), images, gap=0.25)
        credit = Text(self.label("credit"), theme.muted, 30, width=STAGE.width, lines=1)
        self.tell("paper", in_turn(show(credit.at(DOWN * 2.62), finding.set_y(-2.08))), run_time=1.5)

    def _read(self, tape: Tape, stream: int, read: float, step: float) -> None:
        tape.read(self.facts.symbols_at(stream, read + step, len(tape.cells)))

    def _fill_in(self, table: GuessTable, stream: int, step: float) -> None:
        table.fill_in(self.facts.guesses_at(stream, step))

    def _shade(self, areas: list[Fill], beside: list[Animation]) -> None:
        """Bring on areas behind the curves."""
        self.bring_to_back(*areas)
        self.play(show(*areas), beside, run_time=1)


def _slow_start(progress: float) -> float:
    return progress**2
