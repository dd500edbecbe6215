"""The log of p over q: first as a curve with equal steps, then as columns whose areas add up to KL."""

import numpy as np
from manim import DL, DOWN, LEFT, RIGHT, UP, UR, ValueTracker, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.rimmed import RimmedArrows
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, VALUE, styled
from lecturereel.kit.text import Text, fits_in, row
from lecturereel.script.display import fixed, typed, typed_percent, typed_remainder
from lecturereel.script.script import Script
from lecturereel.theme import Theme
from scenes.missing_station.facts import HALVING, MODELS, Facts

FORMULA, _BODY = STAGE.rows(0.9, 4.85, gap=0.05)
AREA = _BODY.inset(left=0.9, bottom=0.8, right=0.3, top=0.15)
_STEM, _MOST_STEPS, _NAME_WIDTH = 0.07, 8, 2.4


class Surprise(VGroup):
    """The curve of log(p / q) against q, without its `scale`, which the columns share."""

    def __init__(self, theme: Theme, script: Script, facts: Facts) -> None:
        self._theme, self._script, self._facts = theme, script, facts
        levels = facts.log_ratios[np.isfinite(facts.log_ratios)]
        high = max(1.1 * levels.max(initial=0), 3.2 * HALVING)
        self.low, self.high = min(1.25 * levels.min(initial=0), -0.2 * high), high
        right = min(1.15 * max(*facts.probabilities, 1.5 * facts.share, 1e-6), 1)
        across = Axis(-0.015 * right, right, script.label("probability_axis"))
        self.plot = plot = Plot(theme, _BODY, across, Axis(self.low, high), grid=False, area=AREA)
        self.scale_of_logs = plot.y_ticks
        super().__init__(plot.x_ticks, plot.x_label)
        self.path = np.zeros((0, 3))
        if facts.share:
            logs = np.linspace(high, max(self.low, facts.extra_surprise(right)), 200)
            self.path = plot.point(facts.probability_at(logs), logs)
        self.line, self.data = Stroke(theme.ink, 6).line(self.path[::-1]), plot.point(facts.share, 0)
        self.level = Stroke(theme.muted, 2.5).line(plot.point([across.low, right], 0))
        self.ring = on(Layer.MARK, Stroke(theme.p, 6).discs(self.data, 0.15))
        self.match = Formula(theme, "q = p", size=HEADLINE.size).move_to(self.data + UR * 0.2, DL)
        self.match.set_x(min(self.match.get_x(), AREA.right - 0.3))
        self.steps = min(int(high / HALVING), _MOST_STEPS)

    def height_of(self, logs: Points | float) -> Points:
        return self.plot.point(0, np.clip(logs, self.low, self.high))[..., 1]

    def stairs(self, climbed: ValueTracker) -> VGroup:
        """Halve, and go up to the curve; and again. The treads shrink, and the risers do not."""
        theme, logs = self._theme, HALVING * np.arange(self.steps + 1)
        corners = self.plot.point(self._facts.probability_at(logs), logs)
        knees = points_of(corners[1:, 0], corners[:-1, 1])
        treads, risers = Stroke(theme.q, 7), Stroke(theme.kl, 9)
        words = []
        for step, (start, knee, end) in enumerate(zip(corners, knees, corners[1:], strict=False)):
            if start[0] - knee[0] > 0.55 and end[1] - knee[1] > 0.42:
                half = styled(theme, "", BODY, theme.q).at((start + knee) / 2 + DOWN * 0.26)
                words.append((half, "÷2", step + 0.4))
            if end[1] - knee[1] > 0.42:
                rise = styled(theme, "", BODY, theme.kl, align=LEFT).at(end + UR * 0.2 + UP * 0.06)
                words.append((rise, fixed(HALVING, 2, signed=True), step + 0.9))

        def draw(now: float) -> None:
            for shape, starts, ends, delay in (
                (treads, corners[:-1], knees, 0),
                (risers, knees, corners[1:], 1),
            ):
                done = np.clip(2 * (now - np.arange(self.steps)) - delay, 0, 1)
                shape.segments(starts[done > 0], (starts + done[:, None] * (ends - starts))[done > 0])
            for text, string, due in words:
                text.set_text(string if now >= due else "")

        return follow(VGroup(treads, risers, *(text for text, _, _ in words)), climbed, draw)

    def misses(self) -> list[RimmedArrows]:
        """Along the level, from the data to each model."""
        ends = self.plot.point(self._facts.probabilities, 0)
        inward = np.clip(ends - self.data, -0.15, 0.15)
        return [
            on(Layer.MARK, RimmedArrows(self._theme, 0.06).between(self.data + step, end - step / 2))
            for end, step in zip(ends, inward, strict=True)
        ]

    def tags(self) -> list[VGroup]:
        """Each model's dot on the curve, and by what factor it is off, if the words speak of that."""
        theme, facts, script = self._theme, self._facts, self._script
        ends = points_of(
            self.plot.point(facts.probabilities, 0)[:, 0], self.height_of(facts.log_ratios[:, 0])
        )
        stems = np.linspace(ends, points_of(ends[:, 0], self.data[1]), 40)
        placer = LabelPlacer(AREA.inset(left=0.15, bottom=0.08))
        placer.avoid(along(self.path, 200), along(self.level.points, 120), stems, self.match)
        placer.avoid_dots(np.vstack([ends, self.data]))
        tags = []
        for letter, given, end in zip(MODELS, facts.probabilities, ends, strict=True):
            dot = Fill(theme.q_fill).discs(end, 0.14 if given else 0)  # zero is not on the curve
            factor = script.label("factor", factor=script.values[f"factor_{letter.lower()}"])
            words = f"{letter}: {factor if facts.words()['by_factor'] else typed(given)}"
            name = styled(theme, words, VALUE, theme.q, width=4)
            anchor = points_of(end[0], max(end[1], self.data[1]))
            tags.append(on(Layer.MARK, VGroup(dot, placer.place(name, anchor, UR))))
        return tags


class Columns(VGroup):
    """One model's KL as areas. The station's column starts as a stem on the curve.

    `moved` takes it to its panel, `weighed` gives it its share, and `rest` grows the others' column.
    """

    def __init__(self, theme: Theme, script: Script, facts: Facts, model: int, curve: Surprise) -> None:
        self._theme, self._script, self._facts, self._model = theme, script, facts, model
        self.panel = panel = AREA.inset(left=0.3, right=-0.3).columns(1, 1, gap=0.7)[model]
        self.zero, self.heights = float(curve.height_of(0)), curve.height_of(facts.log_ratios[model])
        self._shares = typed_percent(facts.share), typed_remainder(facts.share)
        self._names = script.term(facts.station), script.label("others")
        self._page = panel.inset(left=1.55, bottom=panel.height - 2.55)
        # The sum is written over the others' column, unless the drawing is in its way.
        self._roomy = (
            facts.share < 0.23 and curve.height_of(max(facts.log_ratios[:, 1].max(), 0)) < self._page.bottom
        )
        self.edges = panel.left + (panel.width if self._roomy else 1.3) * np.array([0, facts.share, 1])
        self._stem = float(curve.plot.point(facts.probabilities[model], 0)[0])
        self.risen, self.moved, self.weighed, self.rest = trackers = [ValueTracker(0) for _ in range(4)]
        self._rising, self._endless = Fill(theme.kl), Fill(theme.kl)
        self._falling, self._rims = Stroke(theme.kl, 3), Stroke(theme.kl, 3)
        super().__init__(self._rising, self._endless, self._falling, self._rims)
        follow(self, trackers, self._draw)
        self.level = Stroke(theme.muted, 2.5).line(points_of(self.edges[::2], self.zero))

    def _draw(self, risen: float, moved: float, weighed: float, rest: float) -> None:
        start, split, end = self.edges
        left = self._stem - _STEM + moved * (start - self._stem + _STEM)
        spans = (left, left + 2 * _STEM + weighed * (split - start - 2 * _STEM)), (split, end)
        rising, falling, endless = list[Box](), list[Box](), list[Box]()
        for (low, high), grown, height, term in zip(
            spans, (risen, rest), self.heights, self._facts.terms[self._model], strict=True
        ):
            bottom, top = sorted((self.zero, self.zero + grown * (height - self.zero)))
            if top > bottom:
                (endless if np.isinf(term) else falling if term < 0 else rising).append(
                    Box(low, bottom, high, top)
                )
        self._rising.rects(*np.reshape(rising, (-1, 4)).T)
        self._rims.rects(*np.reshape(falling, (-1, 4)).T)
        hatch(self._falling, falling)
        tails, tips = (np.reshape([box.at(0.5, up) for box in endless], (-1, 3)) for up in (0, 1))
        self._endless.arrows(tails, tips, 0.1)

    def _products(self) -> list[str]:
        """Each area as share times height, if there is room to name the columns under them instead."""
        logs = self._facts.log_ratios
        texts = [
            [
                f"{share} × {fixed(log, self._facts.digits)}"
                for share, log in zip(self._shares, pair, strict=True)
            ]
            for pair in logs
        ]
        fit = all(fits_in(_NAME_WIDTH, LABEL.size)(text) for pair in texts for text in pair)
        return texts[self._model] if self._roomy and fit and self._facts.share else []

    def brackets(self) -> list[VGroup]:
        """The share under each column."""
        theme, level = self._theme, AREA.bottom - 0.1
        brackets, free = [], self.panel.left
        for left, right, share, name in zip(
            self.edges, self.edges[1:], self._shares, self._names, strict=False
        ):
            corners = points_of([left, left, right, right], level - np.array([0, 0.14, 0.14, 0]))
            words = row(
                styled(theme, share, HEADLINE, theme.p, width=1.05 if self._products() else 2.4),
                *([styled(theme, name, LABEL, width=1.65)] if self._products() else []),
            )
            words.move_to(points_of(max((left + right) / 2, free + words.width / 2), level - 0.45))
            brackets.append(VGroup(Stroke(theme.p, 5).line(corners), words))
            free = words.get_right()[0] + 0.3
        return brackets

    def working(self) -> list[VGroup]:
        """The model's name, the two areas, and their sum."""
        theme, script, facts = self._theme, self._script, self._facts
        head, *bands = self._page.rows(1, 1, 1, 1.25, gap=0)
        title = styled(
            theme, script.label("model_name", letter=MODELS[self._model]), HEADLINE, theme.q, width=3
        )
        lines = [VGroup(dock(title, head, LEFT))]
        names = *(self._products() or self._names), "KL"
        for band, name, number in zip(bands, names, facts.printed_sum(self._model), strict=True):
            style = VALUE._replace(bold=band is bands[-1])
            value: Text = styled(theme, number, style, theme.kl, width=1.85)
            lines.append(
                VGroup(
                    dock(styled(theme, name, BODY, width=_NAME_WIDTH), band, LEFT), dock(value, band, RIGHT)
                )
            )
        lines[-1].add(Stroke(theme.muted, 2.5).line([bands[-1].at(0, 1), bands[-1].at(1, 1)]))
        return lines
