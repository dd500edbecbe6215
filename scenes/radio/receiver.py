"""The whole radio, which follows its needle and its volume wherever it is put and however small."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import DOWN, ORIGIN, Animation, Indicate, ValueTracker, VGroup, VMobject, there_and_back_with_pause

from lecturereel.kit.docking import glide
from lecturereel.kit.fades import show
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow, watch
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.styles import BODY as BODY_TEXT
from lecturereel.kit.styles import LABEL, NOTE, styled
from lecturereel.kit.text import Readout, fits_in
from lecturereel.script.display import fitted
from lecturereel.theme import Theme
from scenes.radio.cabinet import BODY, KNOB, METER, WAVE_POINTS, Cabinet, Knob, Lamps, Reception, Scope
from scenes.radio.dial import TRACE, Needle, Presets, Quote, Scale, Spectrum, above, dial_point
from scenes.radio.facts import Facts

_BANDS = ("long_wave", "am", "short_wave", "fm")
_QUOTED = ("shakespeare", "papers", "code", "reddit", "recipes")
"""The stations that the script has a line of text for."""


class Receiver(VGroup):
    """Its `words`, `quote` and `numbers` are shown separately, and only while it fills the stage."""

    def __init__(self, theme: Theme, facts: Facts, label: Callable[..., str], names: Sequence[str]) -> None:
        self._theme, self._facts = theme, facts
        self.needle, self.volume, self.clock = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.quotes = [
            label(f"quote_{name}") if name in _QUOTED else label("quote", name=name) for name in facts.names
        ]
        self._furthest, self._extent = 0.0, Stroke(theme.muted, 0).line([BODY.at(0, 0), BODY.at(1, 1)])
        scale = Scale(theme, [*map(label, _BANDS)], label("frequency"), label("power"))
        self.presets, self.lamps = Presets(theme, facts, names), Lamps(theme)
        self._spectrum, self._reception, self._scope = Spectrum(theme, facts), Reception(theme), Scope(theme)
        self._knob, self._pointer = Knob(), Needle(theme)
        live = (self._knob, self.lamps, self._reception, self._spectrum, self._pointer, self._scope)
        super().__init__(self._extent, Cabinet(theme), scale.marks, self.presets.keys, *live)
        self._strokes = [
            (part, part.stroke_width) for part in self.get_family() if isinstance(part, VMobject)
        ]
        watch(self, lambda: (round(self._size, 6),), self._thin)
        follow(self._pointer, [self.needle, self.volume], self._tune)
        follow(self._scope, [self.needle, self.volume, self.clock], self._trace)
        self._home = self.get_center()

        self._heard = styled(theme, "", BODY_TEXT, width=Scope.screen.width).at(Scope.name_place)
        self._static, self._names = label("static"), names
        engraved = (("signal", METER.at(0.5, 0) + DOWN * 0.24), ("tuning", KNOB + DOWN * 0.8))
        self.words = VGroup(
            scale.words,
            self.presets.names,
            *(styled(theme, label(key), NOTE, width=1.25).at(place) for key, place in engraved),
            follow(self._heard, [self.needle, self.volume], self._announce),
        )
        self.quote = Quote(theme)
        follow(self.quote, self.needle, self._quote)
        self._write_shares()

    def _write_shares(self) -> None:
        facts = self._facts
        peaks = above(dial_point(facts, facts.centres, facts.spectrum_at(facts.centres)))
        size = (LABEL if len(peaks) <= 6 else NOTE).size
        digits = 2 if len(peaks) > 8 or np.array_equal(facts.shares, facts.shares.round(2)) else 3
        fits = fits_in(TRACE.width / len(peaks) - 0.06, size)
        self.shares = [fitted(share, digits, fits, as_typed=True) for share in facts.shares]
        self.numbers = VGroup(*(Readout("", self._theme.p, size).at(peak) for peak in peaks))
        watch(self.numbers, lambda: tuple(facts.stored_at(self._furthest)), self._store)

    @property
    def _size(self) -> float:
        return float(self._extent.width / BODY.width)

    def placed(self, points: Points) -> Points:
        """Where points of the full-size radio are now."""
        return np.asarray(self._extent.points[0] + self._size * (points - BODY.at(0, 0)))

    def fit(self, box: Box) -> Animation:
        """Shrink or grow to the width of `box`."""
        return glide(self, box, ORIGIN, box.width / self._extent.width)

    def fill_stage(self) -> Animation:
        x, y, _ = self._home
        return self.fit(Box(x - BODY.width / 2, y, x + BODY.width / 2, y))

    def ring(self, station: int) -> Animation:
        """A key's rim flashes."""
        flash = show(Stroke(self._theme.accent, 7).rounded(bounds(self.presets.keys[station]), 0.1))[0]
        flash.rate_func, flash.remover = there_and_back_with_pause, True
        return flash

    def swell(self, station: int) -> Animation:
        return Indicate(self.numbers[station], 1.5, self._theme.accent)

    def _thin(self, size: float) -> None:
        for part, width in self._strokes:
            part.stroke_width = width * size**0.7

    def _tune(self, needle: float, volume: float) -> None:
        self._furthest = max(self._furthest, needle)
        self._spectrum.reveal(self._furthest)
        self._knob.turn(needle)
        self._pointer.point_at(needle)
        self.lamps.light(volume * self._facts.strength_at(needle))
        self._reception.receive(volume > 0.5 and self._facts.heard_at(needle) is not None)
        for part in (self._knob, self._pointer, self.lamps.lit, self._reception):
            part.points = self.placed(part.points)

    def _trace(self, needle: float, volume: float, seconds: float) -> None:
        wave = volume * self._facts.waveform_at(needle, seconds, WAVE_POINTS)
        self._scope.trace(wave, self._facts.heard_at(needle) is not None)
        self._scope.points = self.placed(self._scope.points)

    def _announce(self, needle: float, volume: float) -> None:
        station = self._facts.heard_at(needle)
        self._heard.set_text("" if not volume else self._static if station is None else self._names[station])

    def _quote(self, needle: float) -> None:
        facts = self._facts
        station, presence = facts.heard_at(needle) or 0, np.clip((facts.clarity_at(needle) - 0.5) / 0.3, 0, 1)
        self.quote.say(self.quotes[station], dial_point(facts, facts.centres[station], 0)[0], float(presence))

    def _store(self, *stations: int) -> None:
        self.presets.store(*stations)
        for station in stations:
            self.numbers[station].set_text(self.shares[station])


class Masts(VGroup):
    """Up to two transmitters on each side, with waves that spread as `phase` grows."""

    def __init__(self, theme: Theme, count: int, *sides: Box) -> None:
        sites = [side.at(0.5, height) for height in (0.82, 0.3) for side in sides]
        self._places = places = np.array(sites[:count])
        self.phase, self._waves = ValueTracker(0), [Stroke(theme.p, 4) for _ in range(3)]
        lattice = points_of([0, -0.22, 0.14, -0.08, 0.04, -0.08, 0.14, -0.22, 0, 0.22], 0)
        lattice[:, 1] = [0, -0.95, -0.62, -0.36, -0.17, -0.36, -0.62, -0.95, 0, -0.95]
        towers = Stroke(theme.muted, 3).lines(place + lattice for place in places)
        super().__init__(towers, Fill(theme.p).discs(places), *self._waves)
        follow(self, self.phase, self._spread)

    def _spread(self, phase: float) -> None:
        angles = np.linspace(-0.65, 0.65, 12)
        arcs = [points_of(side * np.cos(angles), np.sin(angles)) for side in (-1, 1)]
        for index, wave in enumerate(self._waves):
            age = (phase + index / len(self._waves)) % 1
            wave.lines(place + (0.15 + 0.95 * age) * arc for place in self._places for arc in arcs)
            wave.stroke_width = 6 * (1 - age)
