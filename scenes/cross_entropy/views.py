"""What stands around the columns: the next token, the curve of surprise, names and values."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, UR, ValueTracker, VGroup, VMobject

from lecturereel.kit.bars import Numbers, name_labels
from lecturereel.kit.docking import dock
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, NOTE, VALUE, Style, styled
from lecturereel.kit.text import Text, text_width
from lecturereel.script.display import amount, relation, typed
from lecturereel.theme import Theme
from scenes.cross_entropy.columns import Columns
from scenes.cross_entropy.facts import HALVINGS, PUSHED_TO, Facts

_LEADER = 0.25
_AXIS_NAME = 0.45


class NextToken(VGroup):
    """A line of text, drawn as strokes, that ends in an empty slot."""

    def __init__(self, theme: Theme, box: Box, name: str) -> None:
        written, self._slot, after = box.inset(1.2, 0.15, 1.2, 0.15).columns(4.6, 3, 2.6, gap=0.25)
        words = written.inset(bottom=written.height / 2 - 0.1, top=written.height / 2 - 0.1)
        self.text = [
            Fill(theme.muted, 0.6).rounded(one, 0.1) for one in words.columns(2, 4, 1.5, 3, 5, 2, gap=0.16)
        ]
        self.slot = VGroup(
            Stroke(theme.accent, 4).rounded(self._slot),
            dock(styled(theme, name, BODY, theme.accent, width=after.width), after, LEFT),
        )
        self._theme = theme
        super().__init__(*self.text, self.slot)

    def filled(self, word: str) -> Text:
        return dock(styled(self._theme, word, HEADLINE, width=self._slot.width - 0.3), self._slot)


def column_names(theme: Theme, box: Box, shares: Points, names: list[str]) -> tuple[VGroup, float]:
    """Each under its column if there is room, else evenly spaced with leaders; and the columns' floor."""
    columns = box.left + box.width * (np.cumsum(shares) - shares / 2)
    widths = np.array([text_width(name, NOTE.size) for name in names])
    lefts, rights = columns - widths / 2, columns + widths / 2
    if np.all(lefts[1:] > rights[:-1] + 0.06) and lefts[0] > box.left - 0.5 and rights[-1] < box.right + 0.2:
        places = points_of(columns, -0.27)
        labels = VGroup(
            *(styled(theme, n, NOTE, theme.ink).at(at) for n, at in zip(names, places, strict=True))
        )
    else:
        xs = box.left + box.width * (np.arange(len(names)) + 0.5) / len(names)
        leaders = Stroke(theme.muted, 1.5).segments(points_of(columns, 0), points_of(xs, -_LEADER))
        labels = VGroup(leaders, *name_labels(names, xs, -_LEADER - 0.08, theme.ink))
    floor = box.bottom + _AXIS_NAME - bounds(labels).bottom
    return labels.shift(UP * floor), floor


class SurpriseCurve:
    """Surprise against probability, a dot that rides it, and the equal steps that halving takes."""

    def __init__(self, theme: Theme, columns: Columns, facts: Facts, chance: ValueTracker) -> None:
        heights = np.linspace(0, columns.ceiling.get_value(), 80)
        self.line = Stroke(theme.ink, 5).line(columns.point(facts.probability_of(heights), heights))
        self.dot = on(Layer.MARK, Fill(theme.accent))
        follow(self.dot, chance, lambda p: self.dot.discs(columns.point(p, facts.surprise_of(p)), 0.13))
        self.steps, self.rises = [], []
        for before, after in pairwise(HALVINGS):
            start, corner, end = columns.point(
                [before, after, after], facts.surprise_of([before, before, after])
            )
            name = styled(theme, f"1/{typed(1 / after)}", LABEL, theme.p).next_to(end, UR, buff=0.1)
            tread = Stroke(theme.muted, 2.5, dashed=True).line([start, corner])
            self.steps.append(VGroup(tread, Fill(theme.accent).arrows(corner, end, 0.055), name))
            rise = styled(theme, f"+{facts.words()['step']}", BODY, theme.accent)
            if corner[0] - columns.area.left > rise.width + 0.3:
                self.rises.append(rise.next_to((corner + end) / 2, LEFT, buff=0.15))


def model_numbers(theme: Theme, bars: LiveBars, facts: Facts, stage: ValueTracker) -> Numbers:
    """Each rests on its solid bar, so that it is not taken for the outline's."""
    numbers = on(Layer.MARK, Numbers(bars.chart, theme.q, 2))
    numbers.set_values(facts.p).scale(NOTE.size / numbers.readouts[0].size)  # to fit inside an outline

    def draw(now: float) -> None:
        q = facts.q_at(now)
        numbers.set_values(q, typed=(q == PUSHED_TO) | (now == 0))
        numbers.nest(q, facts.p, bars.chart.bar_width + 0.04)

    bars.follow(numbers, stage, draw)
    return numbers


def average_line(theme: Theme, columns: Columns, facts: Facts, name: str) -> VGroup:
    level = columns.point([0, 1], facts.data_entropy)
    room = LabelPlacer(columns.area).avoid(along(level, 80))
    for box in columns.boxes(0, facts.surprise):
        room.avoid(Fill(theme.p).rects(*box))
    middle = columns.boxes(0, facts.data_entropy, facts.widest)[0].side(UP)
    words = room.place(styled(theme, name, BODY, width=2.5), middle, UP)
    return on(Layer.MARK, VGroup(Stroke(theme.ink, 4, dashed=True).line(level), words))


def edge(theme: Theme, column: Box, side: Points) -> VMobject:
    """A highlight on the base (DOWN) or the height (RIGHT) of a column."""
    start, end = column.side(DOWN + RIGHT), column.side(DOWN + LEFT if side[1] else UR)
    return on(Layer.MARK, Stroke(theme.accent, 10).line([start, end]))


def area_meter(
    theme: Theme,
    name: VMobject,
    tracker: ValueTracker,
    read: Callable[[float], float],
    color: str,
    style: Style = VALUE,
) -> Meter:
    """With ≈, because rounded values need not add up."""
    return Meter(
        theme, name, tracker, lambda now: " ".join(relation(amount(read(now)), "≈")), color, style=style
    )
