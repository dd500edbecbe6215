"""One stream's column of the picture: its symbols, the learner's table, and the learning curve."""

import string

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup

from mathcore.epiplexity import Guesses
from scenes.epiplexity.facts import Facts
from scenes.kit.formula import Formula
from scenes.kit.layout import MIN_TEXT_SIZE, Box
from scenes.kit.plot import Axis, Plot, round_up
from scenes.kit.shapes import Fill, Stroke, bounds, points_of
from scenes.kit.text import Text
from scenes.theme import Theme

_LETTERS = string.ascii_uppercase + string.digits + string.ascii_lowercase
_SMALLEST_MARK = 0.03


class Tape(VGroup):
    """A window on a stream. Symbols are letters, or numbers if there are too many for that."""

    def __init__(self, theme: Theme, box: Box, symbols: int) -> None:
        lettered = symbols <= len(_LETTERS)
        self._alphabet = _LETTERS if lettered else [str(symbol) for symbol in range(symbols)]
        cells = box.inset(left=0.1, right=0.1).columns(*[1] * (9 if lettered else 6), gap=0)
        self.cells = [Text("", theme.p, 42 if lettered else 32).at(cell.center) for cell in cells]
        super().__init__(Fill(theme.panel).rounded(box), *self.cells)

    def read(self, symbols: list[int]) -> None:
        for cell, symbol in zip(self.cells, symbols, strict=False):
            cell.set_text(self._alphabet[symbol])


class GuessTable(VGroup):
    """The learner: a mark for each next symbol that it favours, whose area is the probability."""

    def __init__(self, theme: Theme, box: Box, symbols: int) -> None:
        self._symbols = symbols
        self._area = box.inset(0.08, 0.08, 0.08, 0.08)
        self.marks = Fill(theme.q)
        super().__init__(Fill(theme.panel).rects(*box), Stroke(theme.grid, 2.5).rects(*box), self.marks)

    def fill_in(self, guesses: Guesses) -> None:
        area, cell = self._area, self._area.width / self._symbols
        x, y = area.left + (guesses.following + 0.5) * cell, area.top - (guesses.previous + 0.5) * cell
        half = np.maximum(min(1.7 * cell, cell + 0.1) * np.sqrt(guesses.probability), _SMALLEST_MARK) / 2
        self.marks.rects(x - half, y - half, x + half, y + half)

    def axis_labels(self, theme: Theme, previous: str, following: str) -> VGroup:
        box = bounds(self)
        return VGroup(
            Text(previous, theme.muted, 30).rotate(np.pi / 2).move_to(box.at(0, 0.5) + LEFT * 0.24),
            Text(following, theme.muted, 30).at(box.at(0.5, 0) + DOWN * 0.25),
        )


class LearningCurve:
    """The parts of one stream's plot, which come on one after another."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, stream: int, step: str, loss: str) -> None:
        self._facts, self._stream = facts, stream
        top = round_up(max(facts.curves.max(), *facts.final_loss), 5)
        steps = Axis(0, facts.steps, ticks=[0, facts.steps])
        self.plot = plot = Plot(theme, box.inset(right=0.2), steps, Axis(0, top, loss), grid=False)
        plot.add(Text(step, theme.muted, 30).at(plot.area.at(0.45, 0) + DOWN * 0.27))
        self.line = Stroke(theme.ink, 3.5)
        final, ends = facts.final_loss[stream], [0, facts.steps]
        level = plot.point(ends, final)
        name = Formula(theme, ("L_M", theme.accent), size=MIN_TEXT_SIZE + 4)
        self.final = VGroup(
            Stroke(theme.accent, 3.5, dashed=True).line(level),
            name.next_to(level[1], RIGHT, 0.08).shift(UP * 0.06),
        )
        self.structure = Fill(theme.kl, 0.85).polygon(
            plot.between(facts.curve_steps, facts.curves[stream], final)
        )
        self.noise = Fill(theme.grid).polygon(plot.between(ends, final, 0))

    def draw_until(self, step: float) -> None:
        self.line.line(self.plot.point(*self._facts.curve_until(self._stream, step)))


def example(theme: Theme, box: Box, title: str, lines: list[str]) -> VGroup:
    """Real data of a stream's kind, as a card with a few lines of a file."""
    card = VGroup(
        Fill(theme.panel).rounded(box),
        Text(title, theme.ink, 36, bold=True, width=box.width - 0.3, lines=1).at(box.at(0.5, 1) + DOWN * 0.4),
    )
    for index, line in enumerate(lines):
        indent = 0.1 * (len(line) - len(line.lstrip()))
        start = points_of(box.left + 0.4 + indent, box.top - 0.95 - 0.39 * index)
        card.add(Text(line.lstrip(), theme.p, 36, align=LEFT).at(start))
    return card
