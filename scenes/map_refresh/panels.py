"""What stands beside and under the town."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import FRAME, STAGE, Box
from lecturereel.kit.live import follow, watch
from lecturereel.kit.meter import Meter
from lecturereel.kit.shapes import Fill, Stroke, bounds, cased, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, TITLE, VALUE, styled
from lecturereel.kit.text import Readout
from lecturereel.script.display import fixed, percent, whole
from lecturereel.theme import Theme
from mathcore.drift import density
from mathcore.sawtooth import Moment
from scenes.map_refresh.facts import PINS, Facts
from scenes.map_refresh.overlay import MappedTown, Pins, Shops, Verdicts, specimen
from scenes.map_refresh.sketch import polygon
from scenes.shared.bells import Bells, Hill

Labels = Callable[..., str]
MOST_FACTORS = 6


def years_text(time: float, most: int) -> str:
    return fixed(time, 1 if most < 100 and time % 1 else 0)


def matte(theme: Theme, camera_frame: VGroup) -> Fill:
    """Keeps the heading's and the captions' places clear while the camera is close to the town."""
    shape = on(Layer.CARD, Fill(theme.background))

    def draw(left: float, bottom: float, right: float, top: float) -> None:
        corners = [
            box.at(*corner)
            for box in (FRAME.inset(-1, -1, -1, -1), STAGE)
            for corner in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        ring = np.concatenate([polygon(corners[:4]), polygon(corners[:3:-1])])
        view = Box(left, bottom, right, top)
        scale = view.width / FRAME.width
        shape.points = view.center + ring * scale if scale < 0.99 else ring[:0]

    return watch(shape, lambda: bounds(camera_frame), draw)


def tally(theme: Theme, box: Box, label: Labels, town: MappedTown) -> VGroup:
    """How many pins are right and how many stale, and the map's date."""
    cells = box.columns(1, 1, 1.4, gap=0.1)
    right, stale, bought = (
        Readout("", color, BODY.size, align=side, width=cell.width - 0.5, lines=1).at(
            cell.inset(left=0.5).side(side)
        )
        for cell, color, side in zip(
            cells, (theme.fresh, theme.stale, theme.p), (LEFT, LEFT, RIGHT), strict=True
        )
    )
    keys = [dock(specimen(theme, 0.32, stale=bool(n)), cell, LEFT) for n, cell in enumerate(cells[:2])]

    def draw(now: Moment, gone: int) -> None:
        right.set_text(label("right", count=whole(PINS - gone)))
        stale.set_text(label("stale", count=whole(gone)))
        bought.set_text(label("bought" if now.tooth else "first_map", year=whole(now.refreshed_at)))

    return watch(VGroup(right, stale, bought, *keys), lambda: (town.playhead.now, round(town.gone)), draw)


def one_year(theme: Theme, box: Box, label: Labels, town: MappedTown) -> VGroup:
    """The map's shops in rank and file, so that the share which a year takes can be seen at a glance."""
    head, grid, foot = box.rows(0.6, 4.3, 0.8, gap=0.1)
    columns, rows = np.divmod(np.arange(PINS)[::-1], 4)
    feet, size = (
        np.array([grid.at((x + 0.5) / 5, (y + 0.2) / 4) for x, y in zip(columns, rows, strict=True)]),
        0.52,
    )
    shops, verdicts = Shops(theme, size), Verdicts(theme, size)

    def draw(gone: float) -> None:
        change = np.clip(gone - np.arange(PINS), 0, 1)
        shops.place(feet, change < 0.5, np.minimum(3 * change, 1))
        verdicts.place(feet[change < 0.5], feet[change >= 0.5])

    captions = [
        dock(styled(theme, label(key), style, color, width=cell.width), cell, side)
        for cell, color, keys in zip(
            foot.columns(1, 1),
            (theme.fresh, theme.stale),
            (("stay_share", "stay"), ("close_share", "close")),
            strict=True,
        )
        for key, style, side in zip(keys, (HEADLINE, LABEL), (UP, DOWN), strict=True)
    ]
    title = dock(styled(theme, label("each_year"), HEADLINE, width=head.width), head)
    return watch(
        VGroup(verdicts, shops, Pins(theme, size).place(feet), title, *captions), lambda: (town.gone,), draw
    )


def product(theme: Theme, box: Box, base: str, years: int) -> Formula:
    """A factor for each year, or with dots for those in the middle if there is no room."""
    base = f'"{base}"'
    formula = Formula(theme, base, *[f"times {base}"] * (min(years, MOST_FACTORS) - 1), size=VALUE.size)
    if len(formula) < years or (years > 2 and formula.width > box.width):
        formula = Formula(theme, base, "times dots.c", f"times {base}", size=VALUE.size)
    return dock(formula.scale(min(1, box.width / formula.width)), box)


def power(theme: Theme, box: Box, facts: Facts, years: int, color: str) -> Formula:
    (sign, share), base = facts.figure(years), f'"{facts.words()["survival"]}"'
    raised = f'({base})^"{whole(years)}"' if "e" in base else f'{base}^"{whole(years)}"'
    formula = Formula(theme, raised, (f'{sign} "{share}"', color), size=TITLE.size)
    return dock(formula.scale(min(1, box.width / formula.width)), box)


class Scores:
    """The result of checking a `new` map and an `aged` one, each under the words that say which it is."""

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self._label, self._facts = label, facts
        self.new, self.aged = (
            VGroup(
                Readout(when, theme.ink, LABEL.size, width=cell.width, lines=1).at(cell.at(0.5, 0.84)),
                Readout(share, color, TITLE.size, bold=True, width=cell.width, lines=1).at(
                    cell.at(0.5, 0.36)
                ),
            )
            for cell, (when, share, color) in zip(
                box.columns(1, 1, gap=0.1),
                ((label("when_new"), percent(1), theme.fresh), ("", "", theme.accent)),
                strict=True,
            )
        )

    def draw(self, now: Moment) -> None:
        when, share = self.aged
        when.set_text(self._label("when_aged", age=years_text(now.time, self._facts.oldest_age)))
        share.set_text(self._facts.text(now.share, now.aged))


class DriftingModel:
    """What the town and its map stand for, with a clock that can run while the model stands still."""

    REACH = 1.5

    def __init__(self, theme: Theme, box: Box, label: Labels, facts: Facts) -> None:
        self.gap, self.turns = ValueTracker(0), ValueTracker(0)
        self._theme = theme
        head, names, area = box.rows(1.3, 0.5, 3.6, gap=0.2)
        self.axis = axis = Bells(theme, area.inset(bottom=0.75), self.REACH, label("answers"), numbered=False)
        self.model = model = Hill(theme.q, theme.q_fill)
        follow(model, self.gap, lambda gap: axis.solid(model, gap))
        self.data = on(Layer.OUTLINE, axis.outline(cased(Stroke(theme.p, 5), theme.background), 0))
        self.data_name, self.model_name = (
            dock(styled(theme, label(key), BODY, color, width=names.width / 2.1), names, side)
            for key, color, side in (("map_is", theme.p, LEFT), ("town_is", theme.q, RIGHT))
        )
        face, score = head.columns(1, 2)
        hands = Stroke(theme.ink, 5)

        def turn(turns: float) -> None:
            angles = 2 * np.pi * turns * np.array([1, 1 / 12])
            hands.segments(
                face.center, face.center + points_of(np.sin(angles), np.cos(angles)) * [[0.46], [0.3]]
            )

        self.clock = follow(VGroup(Stroke(theme.muted, 5).discs(face.center, 0.58), hands), self.turns, turn)
        meter = Meter(
            theme,
            label("worth"),
            self.gap,
            facts.worth_at,
            theme.fresh,
            style=TITLE,
            stacked=True,
            width=score.width,
        )
        self.meter = dock(meter, score)

    def slices(self) -> VGroup:
        """The model's bell, cut into as many upright strips as the town has shops."""
        edges = np.linspace(-3, 3, PINS + 1)
        (x, floor, _), tops = self.axis.point(edges).T, self.axis.point(edges, density(edges))[:, 1]
        return VGroup(
            *(
                Fill(self._theme.q_fill, 0.7).polygon(
                    points_of(x[[n + 1, n + 1, n, n]], [floor[n], tops[n + 1], tops[n], floor[n]])
                )
                for n in range(PINS)
            )
        )

    def beads(self) -> Fill:
        """As many dots along the data's bell as the map has pins."""
        answers = np.linspace(-3, 3, PINS)
        return Fill(self._theme.p).discs(self.axis.point(answers, density(answers)), 0.07)
