"""Columns whose areas add up to an entropy, the table under them, and the ledger beside them."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.bars import name_labels
from lecturereel.kit.formula import Formula
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Shape, Stroke, bounds, points_of
from lecturereel.kit.text import Readout, Text, fits_in, row, text_width
from lecturereel.script.display import MINUS, amount, fitted
from lecturereel.theme import Theme
from scenes.cross_entropy.facts import PUSHED_TO, Facts

ROW = 0.35
_LEADER = 0.25


class Table:
    """Each station's name, p and q: under its column if there is room, else evenly spaced with leaders."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, names: list[str], stage: ValueTracker) -> None:
        columns = box.left + box.width * (np.cumsum(facts.p) - facts.p / 2)
        widths = np.array([text_width(name, 30) for name in names]).clip(min=0.75)
        direct = (
            np.all(np.diff(columns) > (widths[1:] + widths[:-1]) / 2 + 0.08)
            and columns[0] - widths[0] / 2 > box.left - 0.4
            and columns[0] > box.left + 0.2
            and columns[-1] + widths[-1] / 2 < box.right + 0.3
        )
        if direct:
            xs = columns
            labels = VGroup(
                *(Text(n, theme.ink, 30).at(points_of(x, -0.12)) for n, x in zip(names, xs, strict=True))
            )
        else:
            xs, labels = self._evenly(box, names, theme.ink)
        q_row = box.bottom - bounds(labels).bottom + 0.24
        labels.shift(UP * (q_row - 0.24))
        p_row = q_row + ROW
        self.top = p_row + 0.26 + (0 if direct else _LEADER)
        leaders = Stroke(theme.muted, 1.5)
        if not direct:
            leaders.segments(points_of(columns, self.top), points_of(xs, self.top - _LEADER - 0.05))
        pitch, size = float(np.diff(xs).min()), 30 if direct else 28
        rooms = np.minimum(pitch - 0.06, 2 * np.minimum(xs - box.left + 0.2, box.right + 0.3 - xs))
        self._digits, self._fits = 3 if pitch > 0.8 else 2, [fits_in(room, size) for room in rooms]
        self._p = facts.p

        def numbers(symbol: str, color: str, height: float) -> VGroup:
            head = Formula(theme, symbol, size=36).move_to(points_of(box.left - 0.35, height))
            return VGroup(head, *(Readout("", color, size).at(points_of(x, height)) for x in xs))

        p_numbers, self.model = numbers("p", theme.p, p_row), numbers("q", theme.q, q_row)
        self._write(p_numbers, facts.p)
        self.data = VGroup(p_numbers, leaders)
        self.names = labels.shift(UP * ROW)
        """They stand in the row of q until it is shown."""
        follow(self.model, stage, lambda now: self._write(self.model, facts.model_at(now).q))

    @staticmethod
    def _evenly(box: Box, names: list[str], color: str) -> tuple[Points, VGroup]:
        fractions = (np.arange(len(names)) + 0.5) / len(names)
        labels = name_labels(names, box.left + box.width * fractions, 0, color)
        box = box.inset(left=max(box.left - 0.7 - bounds(labels).left, 0))
        return box.left + box.width * fractions, name_labels(
            names, box.left + box.width * fractions, 0, color
        )

    def _write(self, numbers: VGroup, values: Points) -> None:
        for readout, value, share, fits in zip(numbers[1:], values, self._p, self._fits, strict=True):
            readout.set_text(fitted(value, self._digits, fits, as_typed=value in (share, PUSHED_TO)))


class Columns:
    """One column for each station, as wide as its share. `stage` picks the model of the solid ones."""

    def __init__(self, theme: Theme, area: Box, facts: Facts, stage: ValueTracker) -> None:
        self.area, self._facts, self._theme, self._stage = area, facts, theme, stage
        self.ceiling = ValueTracker(facts.ceiling_at(1))
        self.spread = ValueTracker(0)
        """From all standing at the axis, each with a corner on the curve, to side by side."""
        self.levelled = ValueTracker(0)
        """The tint flows like water to the average height, keeping its area."""
        self.present = np.flatnonzero(facts.p > 0)
        self._lefts = np.cumsum(facts.p) - facts.p
        self.ruler = NumberLine(theme, 5, upright=True)
        follow(self.ruler, self.ceiling, lambda ceiling: self.ruler.draw(area, ceiling))

    def point(self, across: ArrayLike, nats: ArrayLike) -> Points:
        area, up = self.area, np.minimum(np.divide(nats, self.ceiling.get_value()), 1)
        return points_of(area.left + area.width * np.asarray(across), area.bottom + area.height * up)

    def boxes(self, low: ArrayLike, high: ArrayLike, stations: ArrayLike | None = None) -> list[Box]:
        lefts = self._lefts * self.spread.get_value()
        lower, upper = self.point(lefts, low), self.point(lefts + self._facts.p, high)
        return [
            Box(*lower[i, :2], *upper[i, :2])
            for i in np.ravel(self.present if stations is None else stations)
        ]

    @staticmethod
    def fill(shape: Shape, boxes: list[Box]) -> Shape:
        return shape.rects(*np.reshape(boxes, (-1, 4)).T)

    def data(self, stations: ArrayLike) -> tuple[Shape, Shape]:
        """These stations' columns at the data's own surprise: a tint, and outlines."""

        facts, tint, outlines = self._facts, Fill(self._theme.p, 0.25), Stroke(self._theme.p, 4.5)

        def draw_tint(levelled: float, *_: float) -> None:
            heights = (1 - levelled) * np.where(
                facts.p > 0, facts.surprise, 0
            ) + levelled * facts.data_entropy
            self.fill(tint, self.boxes(0, heights, stations))

        view = [self.spread, self.ceiling]
        follow(outlines, view, lambda *_: self.fill(outlines, self.boxes(0, facts.surprise, stations)))
        return follow(tint, [self.levelled, *view], draw_tint), outlines

    def _following_model(self, mobject: VMobject, draw: Callable[[Points, Points], object]) -> VMobject:
        """`draw` gets the data's heights and the model's."""
        facts = self._facts
        return follow(
            mobject,
            [self._stage, self.ceiling],
            lambda now, _: draw(facts.surprise, facts.model_at(now).surprise),
        )

    def model(self) -> VMobject:
        solid = Fill(self._theme.q)
        solid.set_stroke(self._theme.background, 2)
        return self._following_model(solid, lambda _, model: self.fill(solid, self.boxes(0, model)))

    def gains(self) -> VMobject:
        solid = Fill(self._theme.kl)
        solid.set_stroke(self._theme.background, 2)
        return self._following_model(
            solid, lambda data, model: self.fill(solid, self.boxes(data, np.maximum(data, model)))
        )

    def savings(self) -> VMobject:
        lines = Stroke(self._theme.kl, 3)
        return self._following_model(
            lines, lambda data, model: hatch(lines, self.boxes(np.minimum(data, model), data))
        )

    def signs(self) -> VMobject:
        """Whether each column's excess counts for or against, over the columns that are wide enough."""
        facts = self._facts
        roomy = np.flatnonzero(facts.p * self.area.width > 0.4)
        signs = VGroup(*(Text("", self._theme.kl, 56, bold=True) for _ in roomy))

        def draw(data: Points, model: Points) -> None:
            terms = np.take(facts.signs_at(self._stage.get_value()), roomy)
            boxes = self.boxes(0, np.maximum(data, model), roomy)
            for sign, term, box in zip(signs, terms, boxes, strict=True):
                sign.set_text("+" if term > 0 else MINUS if term < 0 else "").at(box.at(0.5, 1) + UP * 0.24)

        return self._following_model(signs, draw)


class Entry(VGroup):
    """A card of the ledger: a key and a name, the value, and under them the formula."""

    def __init__(self, theme: Theme, width: float, key: VMobject, name: str, color: str, *parts: str) -> None:
        box = Box(0, 0, width, 1.52)
        inside = box.inset(0.2, 0.48, 0.2, 0.36)
        self.panel = Fill(theme.panel).rounded(box)
        words = Text(name, color, 32, width=inside.width - 1.7, lines=1)
        self.title = row(key, words).move_to(inside.at(0, 1), LEFT)
        self.value = Readout("", color, 48, align=RIGHT).at(inside.at(1, 1))
        self.formula = Formula(theme, *parts, size=37).move_to(inside.at(0, 0), LEFT)
        super().__init__(self.panel, self.title, self.value, self.formula)

    def write(self, value: float) -> None:
        """With ≈, because the three rounded values of the ledger need not add up."""
        text = amount(value)
        self.value.set_text(text if text.startswith("<") else f"≈ {text}")
