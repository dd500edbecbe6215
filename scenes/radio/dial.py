"""The dial, with its scale and spectrum, and the preset keys below it."""

from collections.abc import Sequence

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.bars import BarChart
from lecturereel.kit.docking import dock
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.notes import card
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.styles import BODY, LABEL, NOTE, styled
from lecturereel.kit.text import text_width
from lecturereel.theme import Theme
from scenes.radio.cabinet import GLASS, KEYS, blend
from scenes.radio.facts import Facts

TRACE = GLASS.inset(left=0.55, bottom=0.6, right=0.2, top=1.24)
"""From no power up to the strongest station's."""
_QUOTES = Box(GLASS.left + 0.12, GLASS.top - 0.72, GLASS.right - 0.12, GLASS.top - 0.12)
_BANDS = Box(TRACE.left, GLASS.bottom, TRACE.right, TRACE.bottom - 0.16)
_CHANNEL_POINTS = 41
_ONE_ROW = 6


def dial_point(facts: Facts, position: ArrayLike, power: ArrayLike) -> Points:
    across, up = np.asarray(position), np.asarray(power) / facts.peak_power
    return points_of(TRACE.left + across * TRACE.width, TRACE.bottom + up * TRACE.height)


def channel(facts: Facts, station: int) -> Points:
    """Positions across one station's stretch of the dial."""
    return np.linspace(station, station + 1, _CHANNEL_POINTS) / len(facts.names)


class Scale(VGroup):
    """What is printed on the glass: `marks` and `words`."""

    def __init__(self, theme: Theme, bands: Sequence[str], frequency: str, power: str) -> None:
        ticks = points_of(np.linspace(TRACE.left, TRACE.right, 61), TRACE.bottom)
        lengths = np.where(np.arange(len(ticks)) % 5, 0.08, 0.15)[:, None]
        self.marks = VGroup(
            Stroke(theme.muted, 2).segments(ticks, ticks + DOWN * lengths),
            Stroke(theme.muted, 2.5).line(ticks[[0, -1]]),
        )
        side = styled(theme, power, NOTE)
        if side.width > TRACE.left - GLASS.left:  # two syllables fit upright, and read badly sideways
            side.rotate(np.pi / 2)
        *boxes, end = _BANDS.columns(*[1] * len(bands), 1.3, gap=0.06)
        self.words = VGroup(
            *(
                styled(theme, band, NOTE, width=box.width).at(box.center)
                for band, box in zip(bands, boxes, strict=True)
            ),
            dock(styled(theme, frequency, NOTE, theme.ink, width=end.width), end, RIGHT),
            side.set_color(theme.ink).move_to(points_of(GLASS.left + 0.28, TRACE.center[1])),
        )
        super().__init__(self.marks, self.words)


class Quote(VGroup):
    """What the station is saying, over its peak. It comes through as the static clears."""

    def __init__(self, theme: Theme) -> None:
        self._words = styled(theme, "", BODY, width=_QUOTES.width - 0.5)
        self._panel, self._rim = Fill(theme.panel), Stroke(theme.p, 3)
        super().__init__(self._panel, self._rim, self._words)

    def say(self, words: str, x: float, presence: float) -> None:
        half = self._words.set_text(words if presence else "").width / 2 + 0.25
        x = min(max(x, _QUOTES.left + half), _QUOTES.right - half)
        box = _QUOTES._replace(left=x - half, right=x + half)
        self._words.at(box.center).set_fill(opacity=presence)
        self._panel.rounded(box).set_fill(opacity=presence)
        self._rim.rounded(box).set_stroke(opacity=presence)


class Flood(Fill):
    """A peak's area, filling from the floor as `level` goes from 0 to 1."""

    def __init__(self, theme: Theme, facts: Facts, station: int, level: ValueTracker) -> None:
        super().__init__(theme.p)
        positions = channel(facts, station)
        self._floor = dial_point(facts, positions, facts.floor_at(positions))
        self._power = dial_point(facts, positions, facts.spectrum_at(positions))
        follow(self, level, self._rise)

    def _rise(self, level: float) -> None:
        floor, surface = self._floor, self._power.copy()
        height = floor[:, 1].min() + level * (surface[:, 1].max() - floor[:, 1].min())
        surface[:, 1] = np.clip(height, floor[:, 1], surface[:, 1])
        self.polygon(np.concatenate([surface, floor[::-1]]))


def callout(theme: Theme, words: str, color: str, target: Points) -> VGroup:
    """A note on the roomier side of the dial, with an arrow to `target`."""
    side = RIGHT if target[0] <= TRACE.center[0] else LEFT
    text = styled(theme, words, BODY, color, align=-side, width=TRACE.width / 2 - 1.3, lines=2)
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
        top, bottom = _QUOTES.bottom - 0.02, TRACE.bottom - 0.15
        aside = np.array([0.1, 0.022, 0.022, -0.022, -0.022, -0.1])
        heights = [top, top - 0.15, bottom, bottom, top - 0.15, top]
        self.polygon(points_of(TRACE.left + needle * TRACE.width + aside, heights))


class Presets(VGroup):
    """A key under each station, in two staggered rows if there are many. A stored key lights up."""

    def __init__(self, theme: Theme, facts: Facts, names: Sequence[str]) -> None:
        self._theme, self._stations = theme, names
        rows = KEYS.rows(1) if len(names) <= _ONE_ROW else KEYS.rows(1, 1, gap=0.07)
        half = min(len(rows) * TRACE.width / len(names) / 2 - 0.05, TRACE.width / len(names) / 2 + 0.3, 1.3)
        style = LABEL if max(text_width(name, LABEL.size) for name in names) < 2 * half - 0.2 else NOTE
        self.keys, self.names = VGroup(), VGroup()
        for station, (x, _, _) in enumerate(dial_point(facts, facts.centres, 0)):
            box = rows[station % len(rows)]._replace(left=x - half, right=x + half)
            name = styled(theme, "", style, theme.ink, width=box.width - 0.1, lines=3 - len(rows))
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
    """The peaks, on their way to being bars: `form` lifts them onto the chart by 1, and squares them by 2."""

    def __init__(self, theme: Theme, facts: Facts, chart: BarChart) -> None:
        shapes, base, tops = [], chart.area.bottom, chart.tops(facts.captured_shares)
        aside = np.linspace(-0.5, 0.5, _CHANNEL_POINTS)
        for station in facts.on_air:
            positions, (x, top, _) = channel(facts, station), tops[station]
            floor, power = facts.floor_at(positions), facts.spectrum_at(positions)
            rise = (power - floor) / (power - floor).max().clip(1e-300)
            spread, sides = x + aside * chart.slot, x + np.sign(aside.round(9)) * chart.bar_width / 2
            flat = np.where(np.abs(aside) < 1.5 / _CHANNEL_POINTS, 1, rise)
            edges = (
                (dial_point(facts, positions, power), dial_point(facts, positions, floor)),
                (points_of(spread, base + rise * (top - base)), points_of(spread, base)),
                (points_of(sides, base + flat * (top - base)), points_of(sides, base)),
            )
            shapes.append([np.concatenate([upper, lower[::-1], upper[:1]]) for upper, lower in edges])
        self._stages = np.swapaxes(shapes, 0, 1)
        self._shapes = Fill(theme.p, 0.3), Stroke(theme.p, 4)
        super().__init__(*self._shapes)

    def form(self, progress: float) -> None:
        peaks, lifted, bars = self._stages
        squared = max(progress - 1, 0)
        for shape in self._shapes:
            shape.lines(peaks + min(progress, 1) * (lifted - peaks) + squared * (bars - lifted))
        self._shapes[0].set_fill(opacity=0.3 * (1 - squared))  # p is hollow from here on


def above(points: Points) -> Points:
    """Where a share is written, over a peak or a bar."""
    return points + UP * 0.22
