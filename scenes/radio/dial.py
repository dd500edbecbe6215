"""The dial, with its scale and spectrum, and the preset keys below it."""

from collections.abc import Sequence

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layout import MIN_TEXT_SIZE, Box, Points
from lecturereel.kit.notes import card
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.text import Text, text_width
from lecturereel.theme import Theme
from scenes.radio.cabinet import GLASS, KEYS, blend
from scenes.radio.facts import Facts

TRACE = GLASS.inset(left=0.55, bottom=0.62, right=0.2, top=1.14)
"""From no power up to the strongest station's."""
_BANDS = Box(TRACE.left, GLASS.top - 0.5, TRACE.right, GLASS.top - 0.12)
_CHANNEL_POINTS = 41
_ONE_ROW = 6


def dial_point(facts: Facts, position: ArrayLike, power: ArrayLike) -> Points:
    across, up = np.asarray(position), np.asarray(power) / facts.peak_power
    return points_of(TRACE.left + across * TRACE.width, TRACE.bottom + up * TRACE.height)


def channel(facts: Facts, station: int) -> Points:
    """Positions across one station's stretch of the dial."""
    return np.linspace(station, station + 1, _CHANNEL_POINTS) / len(facts.names)


class Scale(VGroup):
    """What is printed on the glass: `marks` and `words`, and a rim round the needle's band."""

    def __init__(self, theme: Theme, bands: Sequence[str], frequency: str, power: str) -> None:
        boxes = _BANDS.columns(*[1] * len(bands), gap=0.06)
        ticks = points_of(np.linspace(TRACE.left, TRACE.right, 61), TRACE.bottom)
        lengths = np.where(np.arange(len(ticks)) % 5, 0.08, 0.17)[:, None]
        self._boxes, self.lit_band = boxes, Stroke(theme.accent, 2.5)
        self.marks = VGroup(
            *(Fill(theme.panel).rounded(box, 0.08) for box in boxes),
            Stroke(theme.muted, 2).segments(ticks, ticks + DOWN * lengths),
            Stroke(theme.muted, 2.5).line(ticks[[0, -1]]),
        )
        side = Text(power, theme.muted, 30)
        if side.width > TRACE.left - GLASS.left:  # two syllables fit upright, and read badly sideways
            side.rotate(np.pi / 2)
        self.words = VGroup(
            *(
                Text(band, theme.muted, MIN_TEXT_SIZE, bold=True, width=box.width, lines=1).at(box.center)
                for band, box in zip(bands, boxes, strict=True)
            ),
            Text(frequency, theme.muted, 30).at(TRACE.at(0.5, 0) + DOWN * 0.38),
            side.move_to(points_of(GLASS.left + 0.28, 0.4)),
        )
        super().__init__(self.marks, self.words, self.lit_band)

    def light_band(self, needle: float) -> None:
        self.lit_band.rounded(self._boxes[min(int(needle * len(self._boxes)), len(self._boxes) - 1)], 0.08)


def airwaves(theme: Theme, facts: Facts) -> VGroup:
    """The whole spectrum as a shadow: what is there to be found."""
    shadows = VGroup()
    for station in range(len(facts.names)):
        positions = channel(facts, station)
        power = dial_point(facts, positions, facts.spectrum_at(positions))
        outline = np.concatenate([power, dial_point(facts, positions[[-1, 0]], 0)])
        shadows.add(
            Fill(theme.panel).polygon(outline),
            Stroke(blend(theme.background, theme.muted, 0.5), 2.5).line(power),
        )
    return shadows


def callout(theme: Theme, words: str, color: str, target: Points) -> VGroup:
    """A note on the roomier side of the dial, with an arrow to `target`."""
    side = RIGHT if target[0] <= TRACE.center[0] else LEFT
    text = Text(words, color, 38, align=-side, width=TRACE.width / 2 - 1.3, lines=2)
    note = card(theme, text.at(points_of(target[0], TRACE.top - 0.15) + side * 1.15), color, 0.14)
    corner = bounds(note).at(0.5 - side[0] * 0.42, 0)
    return VGroup(Fill(theme.ink).arrows(corner, target, 0.04), note)


class Spectrum(VGroup):
    """What the needle has passed. Each channel has its own shapes, so a frame redraws only one."""

    def __init__(self, theme: Theme, facts: Facts) -> None:
        self._facts, self._reached = facts, [0.0] * len(facts.names)
        self._floors = [Fill(theme.grid) for _ in facts.names]
        self._areas = [Fill(theme.p, 0.3) for _ in facts.names]
        self._lines = [Stroke(theme.p, 3.5) for _ in facts.names]
        super().__init__(*self._floors, *self._areas, *self._lines)

    def reveal(self, needle: float) -> None:
        facts = self._facts
        for station, reached in enumerate(self._reached):
            positions = channel(facts, station)
            end = min(needle, positions[-1])
            if end <= max(reached, positions[0]):
                continue
            self._reached[station] = end
            positions = np.append(positions[positions < end], end)
            floor = dial_point(facts, positions, facts.floor_at(positions))
            power = dial_point(facts, positions, facts.spectrum_at(positions))
            # The floor starts a little early, or a seam would show between channels.
            ground = dial_point(facts, [end, max(positions[0] - 0.004, 0)], 0)
            self._floors[station].polygon([*floor, *ground, points_of(ground[1, 0], floor[0, 1])])
            self._areas[station].polygon(np.concatenate([power, floor[::-1]]))
            self._lines[station].line(power)


class Needle(Fill):
    def __init__(self, theme: Theme) -> None:
        super().__init__(theme.accent)

    def point_at(self, needle: float) -> None:
        top, bottom = _BANDS.bottom + 0.04, TRACE.bottom - 0.18
        aside = np.array([0.1, 0.022, 0.022, -0.022, -0.022, -0.1])
        heights = [top, top - 0.15, bottom, bottom, top - 0.15, top]
        self.polygon(points_of(TRACE.left + needle * TRACE.width + aside, heights))


class Presets(VGroup):
    """A key under each station, in two staggered rows if there are many. A stored key lights up."""

    def __init__(self, theme: Theme, facts: Facts, names: Sequence[str]) -> None:
        self._theme, self._stations = theme, names
        rows = KEYS.rows(1) if len(names) <= _ONE_ROW else KEYS.rows(1, 1, gap=0.07)
        half = min(len(rows) * TRACE.width / len(names) / 2 - 0.05, TRACE.width / len(names) / 2 + 0.3, 1.3)
        size = 32 if max(text_width(name, 32) for name in names) < 2 * half - 0.2 else MIN_TEXT_SIZE
        self.keys, self.names = VGroup(), VGroup()
        for station, (x, _, _) in enumerate(dial_point(facts, facts.centres, 0)):
            box = rows[station % len(rows)]._replace(left=x - half, right=x + half)
            name = Text("", theme.ink, size, width=box.width - 0.1, lines=3 - len(rows))
            self.keys.add(Fill(theme.grid).rounded(box, 0.1).set_stroke(theme.grid, 3))
            self.names.add(name.at(box.center).set_text(str(station + 1)))
        super().__init__(self.keys, self.names)

    def store(self, *stations: int) -> None:
        theme = self._theme
        for station in stations:
            self.keys[station].set_fill(blend(theme.panel, theme.m, 0.24)).set_stroke(theme.m)
            self.write_name(station)

    def write_name(self, station: int) -> None:
        self.names[station].set_text(self._stations[station])


class Columns(VGroup):
    """The peaks, on their way to being bars. Peak and bar alike are as tall as the share is large."""

    def __init__(self, theme: Theme, facts: Facts, tops: Points, base: float, width: float) -> None:
        peaks, bars = [], []
        for station in facts.on_air:
            positions = channel(facts, station)
            floor, power = facts.floor_at(positions), facts.spectrum_at(positions)
            rise = (power - floor) / (power - floor).max().clip(1e-300)
            sides = np.sign(np.arange(len(positions)) - len(positions) // 2) * width / 2
            rise[np.abs(np.arange(len(positions)) - len(positions) // 2) <= 1] = 1
            x, top, _ = tops[station]
            peak = np.concatenate([dial_point(facts, positions, side) for side in (power, floor)])
            bar = np.concatenate(
                [points_of(x + sides, base + rise * (top - base)), points_of(x + sides, base)]
            )
            around = [*range(len(positions)), *range(len(peak) - 1, len(positions) - 1, -1), 0]
            peaks.append(peak[around])
            bars.append(bar[around])
        self._peaks, self._bars = np.array(peaks), np.array(bars)
        self._shapes = Fill(theme.p, 0.3), Stroke(theme.p, 4)
        super().__init__(*self._shapes)

    def form(self, progress: float) -> None:
        outlines = self._peaks + progress * (self._bars - self._peaks)
        for shape in self._shapes:
            shape.lines(outlines)
        self._shapes[0].set_fill(opacity=0.3 * (1 - progress))  # p is hollow from here on


def above(points: Points) -> Points:
    """Where a share is written, over a peak or a bar."""
    return points + UP * 0.22
