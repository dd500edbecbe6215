"""Surprise as height and probability as width, so that entropy, cross-entropy and KL are areas."""

from collections.abc import Callable

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    ApplyMethod,
    Create,
    FadeOut,
    FadeTransform,
    Indicate,
    ReplacementTransform,
    TransformFromCopy,
    ValueTracker,
    VGroup,
    smooth,
)

from lecturereel.kit.fades import dim, during, hide, show
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.notes import swatch
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Fill, Shape, Stroke, bounds, points_of
from lecturereel.kit.text import Readout, Text, fits_in, row
from lecturereel.script.display import amount, fitted, typed
from scenes.cross_entropy.facts import Facts, Model
from scenes.cross_entropy.views import ROW, Columns, Entry, Table
from scenes.shared.scene import HurriedScene

CHART, LEDGER = STAGE.columns(1.9, 1, gap=0.35)
CHART = CHART.inset(left=0.6)
PITCH = 1.65
"""From one entry of the ledger to the next."""
IDENTITY = LEDGER.inset(top=3 * PITCH)
RARE = 0.05


class CrossEntropyScene(HurriedScene[Facts]):
    def surprise(self) -> None:
        theme, facts = self.theme, self.facts
        self.stage = ValueTracker(0)
        self.table = Table(theme, CHART, facts, [self.script.term(name) for name in facts.names], self.stage)
        area = CHART._replace(bottom=self.table.top, top=CHART.top - 0.45)
        self.columns = columns = Columns(theme, area, facts, self.stage)
        ceiling = columns.ceiling.get_value()
        y_name = Text(self.label("surprise_axis"), theme.muted, 30, align=LEFT, width=6, lines=1)
        x_name = Text(self.label("probability"), theme.muted, 30, width=6, lines=1)
        self.x_axis = VGroup(
            NumberLine(theme, 5, upright=False).draw(area, 1), x_name.at(area.at(0.5, 0) + DOWN * 0.72)
        )
        heights = np.linspace(0, ceiling, 80)
        self.curve = Stroke(theme.ink, 5).line(columns.point(facts.probability_of(heights), heights))
        self.chance = ValueTracker(1)
        self.rider = self._rider()
        with self.say("open"):
            y_name.at(points_of(STAGE.left, STAGE.top - 0.1))
            self.play(show(columns.ruler, y_name, self.x_axis, self.rider))
            self.bring_to_back(self.curve)
            self.play(Create(self.curve), until=1)

        with self.say("rare"):
            self.play(Indicate(self.rider[-1], 1.2, theme.ink))
            self.wait_for(0.4)
            self.play(Sweep(self.chance, RARE), run_time=2.4, until=1)

        words = Text(self.label("surprise"), theme.ink, 52, width=2.2, lines=1)
        self.definition = row(words, Formula(theme, "= -log p", size=56)).move_to(area.at(0.62, 0.82))
        self.tell("formula", show(self.definition, shift=UP * 0.3))

    def entropy(self) -> None:
        theme, facts, columns = self.theme, self.facts, self.columns
        first, others = columns.data(facts.widest), columns.data(np.setdiff1d(columns.present, facts.widest))
        width, height = self._side_names(first[1])
        box = bounds(first[1])
        sides = [
            Stroke(theme.accent, 9).line([box.at(*start), box.at(*end)])
            for start, end in (((0, 0), (1, 0)), ((1, 0), (1, 1)))
        ]
        station = Text(self.script.term(facts.pushed_station), theme.p, 52, width=LEDGER.width, lines=1)
        with self.say("column"):
            self.play(Sweep(self.chance, facts.p[facts.widest]))
            self.play(show(*first, station.at(LEDGER.at(0.5, 0.94))), run_time=0.6)
            self.wait_for(0.45)
            self.play(show(width), Create(sides[0]), run_time=0.6)
            self.wait_for(0.75)
            self.play(show(height), Create(sides[1]), run_time=0.6)

        key = swatch(theme.p, outline=True)
        entry = Entry(
            theme, LEDGER.width, key, self.label("entropy"), theme.p, "H(p) = sum", "p", "dot", "(-log p)"
        )
        self.entropy_entry, formula = entry.move_to(LEDGER.center), entry.formula
        entry.write(facts.data_entropy)
        self.tints, self.outlines = [first[0], others[0]], [first[1], others[1]]
        baseline = Stroke(theme.muted, 2.5).line([columns.area.at(0, 0), columns.area.at(1, 0)])
        with self.say("spread"):
            self.play(hide(self.rider, self.definition, station, *sides), run_time=0.4)
            self.bring_to_back(entry.panel)
            self.play(
                show(*others, entry.panel),
                during(0.6, 1, show(formula[0], formula[2])),
                ReplacementTransform(width[0], formula[1]),
                FadeTransform(height, formula[3], stretch=False),
                run_time=1.3,
            )
            self.play(
                Sweep(columns.spread, 1),
                during(0, 0.4, hide(self.curve, self.x_axis)),
                during(0, 0.2, show(baseline)),
                during(0.6, 1, show(self.table.data, self.table.names)),
                run_time=2,
            )
        level = columns.point([0, 1], facts.data_entropy)
        room = LabelPlacer(columns.area).avoid(along(level, 80))
        for box in columns.boxes(0, facts.surprise):
            room.avoid(Fill(theme.p).rects(*box))
        name = Text(self.label("average"), theme.ink, 34, width=2.5, lines=1)
        room.place(
            name,
            columns.point(facts.p[: facts.widest].sum() + facts.p[facts.widest] / 2, facts.data_entropy),
            UP,
        )
        self.average = VGroup(Stroke(theme.ink, 4, dashed=True).line(level), name)
        with self.say("area"):
            self.play(
                Sweep(columns.levelled, 1), during(0.7, 1, show(self.average, entry.value)), run_time=1.8
            )
            self.wait_for(0.65)
            self.play(Sweep(columns.levelled, 0), show(entry.title), run_time=1.3)

    def cross(self) -> None:
        theme, above = self.theme, self.entropy_entry
        self.solid = self.columns.model()
        parts = "H(p, q) = sum", "p", "dot", "(-log q)"
        self.cross_entry = entry = Entry(
            theme, LEDGER.width, swatch(theme.q), self.label("cross_entropy"), theme.ink, *parts
        )
        entry.move_to(LEDGER.center + DOWN * PITCH / 2)
        self._keep_true(entry, lambda model: model.cross_entropy)
        with self.say("heights"):
            self.play(
                hide(self.average),
                self._raise(above, PITCH / 2),
                self._raise(self.table.names, -ROW),
                run_time=0.7,
            )
            self.bring_to_back(self.solid, entry.panel)
            self.play(
                show(self.solid, self.table.model, entry.panel, entry.value),
                hide(*self.tints),
                TransformFromCopy(above.formula[1], entry.formula[1]),
                during(0.5, 1, show(entry.formula[0], *entry.formula[2:])),
                run_time=1.3,
            )
        with self.say("area"):
            self.play(Sweep(self.stage, 1), run_time=2.5, until=0.7)
            self.play(show(entry.title), Indicate(entry.value, 1.2, theme.ink))

    def excess(self) -> None:
        theme, columns = self.theme, self.columns
        gains, savings, signs = columns.gains(), columns.savings(), columns.signs()
        entry = Entry(
            theme,
            LEDGER.width,
            swatch(theme.kl),
            self.label("kl"),
            theme.kl,
            '"KL"(p || q) = sum p dot log(p slash q)',
        )
        top = LEDGER.at(0.5, 1) + DOWN * entry.height / 2
        entry.move_to(top + DOWN * 2 * PITCH)
        self._keep_true(entry, lambda model: model.kl)
        rise = top[1] - self.entropy_entry.get_center()[1]
        with self.say("signs"):
            self.add(gains, savings, *self.outlines)
            self.play(
                dim(self.solid),
                show(gains),
                during(0.5, 1, show(savings, signs)),
                self._raise(self.entropy_entry, rise),
                self._raise(self.cross_entry, rise),
                run_time=1,
            )
            self.play(dim(self.cross_entry.title[0]), run_time=0.3)
            self.wait_for(0.5)
            self.play(show(entry.panel, entry.formula), run_time=0.5)
            flying = signs.copy()
            self.play(
                *(FadeOut(sign, target_position=entry.value, path_arc=1) for sign in flying),
                during(0.7, 1, show(entry.value, entry.title)),
                run_time=1.6,
            )

        identity = Formula(theme, 'H(p, q) = H(p) + "KL"(p || q)', size=37).move_to(IDENTITY.center)
        with self.say("split"):
            self.play(show(Stroke(theme.accent, 3).rounded(IDENTITY), identity), run_time=0.4)
            self.play(Sweep(self.stage, 0), run_time=1.2)  # at q = p, only H(p) is left
            self.wait_for(0.8)
            self.play(Sweep(self.stage, 1), run_time=1.2)

    def push(self) -> None:
        theme, facts, columns = self.theme, self.facts, self.columns
        low = columns.ceiling.get_value()
        high = max(facts.ceiling_at(2), low)

        def giving_way(time: float) -> float:
            """The axis holds until the column nears its top."""
            return max(facts.ceiling_at(1 + smooth(time)) - low, 0) / (high - low) if high > low else 1

        with self.say("zero"):
            self.play(Indicate(self.table.model[1 + facts.widest], 1.4, theme.q))
            self.wait_for(0.35)
            self.play(Sweep(self.stage, 2), Sweep(columns.ceiling, high, giving_way), run_time=2.6)

        box = columns.boxes(facts.surprise, facts.model_at(2).surprise, facts.widest)[0]
        middle = box.at(0.5, 0.4)
        span = Fill(theme.background).arrows(middle, [box.at(0, 0.4), box.at(1, 0.4)], 0.055)
        words = Formula(theme, (f'p = "{typed(facts.p[facts.widest], 2)}"', theme.background), size=40)
        if words.width > box.width - 0.15:
            words = Formula(theme, ("p", theme.background), size=40)
        with self.say("weight"):
            self.play(show(span, words.next_to(middle, UP, buff=0.2)))
            self.wait_for(0.55)
            self.play(Indicate(self.table.data[0][1 + facts.widest], 1.4, theme.p), run_time=1.4)
        self.tell("lesson", Indicate(self.cross_entry.value, 1.2, theme.ink), run_time=1.4)

    def _keep_true(self, entry: Entry, read: Callable[[Model], float]) -> None:
        follow(entry.value, self.stage, lambda now: entry.write(read(self.facts.model_at(now))))

    def _raise(self, mobject: VGroup, distance: float) -> Animation:
        return ApplyMethod(mobject.shift, UP * distance)

    def _side_names(self, outline: Shape) -> tuple[Formula, Formula]:
        """For the width and the height of the first column, clear of it and of the curve."""
        box, room = bounds(outline), LabelPlacer(self.columns.area)
        room.avoid(along(self.curve.points, 120), along(outline.points, 120))
        width = room.place(Formula(self.theme, "p", size=48), box.at(0.5, 0), UP)
        return width, room.place(Formula(self.theme, "-log p", size=44), box.at(1, 0.4), RIGHT)

    def _rider(self) -> VGroup:
        """A dot on the curve, with its two coordinates read out."""
        theme, facts, columns = self.theme, self.facts, self.columns
        guides, dot = Stroke(theme.muted, 2.5, dashed=True), Fill(theme.accent)
        chance, nats = Readout("", theme.p, 96), Readout("", theme.ink, 96)
        chance_name, nats_name = (
            Text(self.label(key), theme.muted, 40, width=2.6, lines=1) for key in ("probability", "surprise")
        )
        readings = [(row(chance_name, Formula(theme, "p", size=44)), chance), (row(nats_name), nats)]
        for (name, value), up in zip(readings, (0.66, 0.28), strict=True):
            name.move_to(LEDGER.at(0.5, up) + UP * 0.5)
            value.at(LEDGER.at(0.5, up) + DOWN * 0.3)

        def draw(probability: float) -> None:
            height = float(facts.surprise_of(probability))
            place = columns.point(probability, height)
            guides.segments([columns.point(probability, 0), columns.point(0, height)], place)
            dot.discs(place, 0.12)
            is_share = probability == facts.p[facts.widest]
            chance.set_text(fitted(probability, 3, fits_in(LEDGER.width, 96), as_typed=is_share))
            nats.set_text(amount(height))

        return follow(VGroup(guides, dot, *(part for pair in readings for part in pair)), self.chance, draw)
