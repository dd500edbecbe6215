"""The radio's body, and the instruments beside its dial: a scope, a signal meter and the tuning knob."""

from collections.abc import Sequence

import numpy as np
from manim import DOWN, CapStyleType, LineJointType, ManimColor, VGroup

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import DARK, Theme

BODY = Box(-6.65, -2.68, 6.65, 2.85)
FACE = BODY.inset(0.22, 0.22, 0.22, 0.22)
GLASS = Box(-3.25, -1.28, 5.0, 2.43)
KEYS = Box(GLASS.left, -2.28, GLASS.right, -1.46)
SCOPE = Box(-6.2, KEYS.bottom, -3.48, -0.42)
METER = Box(5.22, -0.2, 6.2, GLASS.top)
KNOB = points_of(METER.center[0], -1.3)
WAVE_POINTS = 72

_SPEAKER, _SPEAKER_RADIUS = points_of(SCOPE.center[0], 1.09), 1.3
_KNOB_RADIUS, _KNOB_TURNS = 0.44, 2.5
_ANTENNA_TIP = points_of(6.15, 3.5)
_LAMPS = 12


def blend(color: str, other: str, amount: float) -> str:
    return ManimColor(color).interpolate(ManimColor(other), amount).to_hex()


def _around(count: int, turn: float = 0) -> Points:
    """Unit vectors evenly round a circle, clockwise from the top."""
    angles = 2 * np.pi * (np.arange(count) / count + turn)
    return points_of(np.sin(angles), np.cos(angles))


def _pierced(color: str, box: Box, radius: float, holes: Sequence[Box], hole_radius: float) -> Fill:
    """A plate with holes. It is much cheaper to paint than plates stacked one over another."""
    plate = Fill(color)
    cut = [plate.rounded(hole, hole_radius).points[::-1] for hole in holes]
    plate.points = np.concatenate([plate.rounded(box, radius).points, *cut])
    return plate


class Cabinet(VGroup):
    """The radio is the model, so its wood is a shade of the model's colour: the same one in every theme."""

    def __init__(self, theme: Theme) -> None:
        walnut = blend(DARK.orange, DARK.red, 0.3)
        shade, wood = (blend(DARK.background, walnut, amount) for amount in (0.3, 0.5))
        trim, windows = blend(DARK.background, DARK.orange, 0.85), (GLASS, SCOPE, METER)
        foot, tip = points_of(3.7, BODY.top + 0.06), _ANTENNA_TIP
        joints = foot + np.array([0, 0.4, 0.72, 1])[:, None] * (tip - foot)
        antenna = VGroup(
            *(Stroke(theme.muted, width).line(joints[i : i + 2]) for i, width in enumerate((9, 6, 3.5))),
            Fill(theme.muted).discs([foot, tip], [0.14, 0.07]),
        )
        feet = VGroup(
            *(
                Fill(shade).rounded(Box(x - 0.55, BODY.bottom - 0.16, x + 0.55, BODY.bottom + 0.1), 0.08)
                for x in (-5.2, 5.2)
            )
        )
        holes = [_SPEAKER + _around(6 * ring) * 0.205 * ring for ring in range(2, 6)]
        speaker = VGroup(
            Fill(trim).discs(_SPEAKER, _SPEAKER_RADIUS),
            Fill(wood).discs(_SPEAKER, _SPEAKER_RADIUS - 0.07),
            Fill(shade).discs(_SPEAKER, 0.72),
            Fill(DARK.background).discs(np.concatenate(holes), 0.058),
            Fill(trim).discs(_SPEAKER, 0.24),
        )
        super().__init__(
            antenna,
            feet,
            _pierced(wood, BODY, 0.55, [FACE], 0.34),
            _pierced(theme.panel, FACE, 0.34, windows, 0.16),
            Stroke(trim, 4).rounded(FACE, 0.34),
            speaker,
            Fill(trim).discs(KNOB, _KNOB_RADIUS + 0.05),
            Fill(wood).discs(KNOB, _KNOB_RADIUS),
            Fill(trim).discs(KNOB, _KNOB_RADIUS * 0.66),
            *(Stroke(theme.grid, 4).rounded(box, 0.16) for box in windows),
        )


class Knob(Stroke):
    """The grooves and the pointer, which are all of the knob that is seen to turn."""

    def __init__(self) -> None:
        super().__init__(DARK.panel, 4)
        self.cap_style = CapStyleType.ROUND

    def turn(self, needle: float) -> None:
        grooves = _around(15, needle * _KNOB_TURNS) * _KNOB_RADIUS
        inner = np.where(np.arange(len(grooves)) == 0, 0.15, 0.78)[:, None]
        self.segments(KNOB + grooves * inner, KNOB + grooves * 0.9)


class Lamps(VGroup):
    """The signal meter."""

    def __init__(self, theme: Theme) -> None:
        self.ladder = METER.inset(0.2, 0.16, 0.2, 0.16)
        self._pitch = self.ladder.height / _LAMPS
        self.lit = Fill(theme.p)
        super().__init__(self._lamps(Fill(theme.panel), _LAMPS), self.lit)

    def _lamps(self, shape: Fill, count: int) -> Fill:
        bottoms = self.ladder.bottom + (np.arange(count) + 0.15) * self._pitch
        return shape.rects(self.ladder.left, bottoms, self.ladder.right, bottoms + 0.7 * self._pitch)

    def light(self, strength: float) -> None:
        self._lamps(self.lit, round(strength * _LAMPS))


class Reception(Stroke):
    """Arcs round the antenna's tip while a station comes in."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme.p, 4)
        self.cap_style = CapStyleType.ROUND

    def receive(self, tuned: bool) -> None:
        angles = np.linspace(-0.5, 1.2, 9)
        arc = points_of(np.cos(angles), np.sin(angles))
        self.lines(_ANTENNA_TIP + radius * arc for radius in (0.18, 0.3, 0.42) if tuned)


class Scope(Stroke):
    """The waveform, above the line that names it."""

    screen = SCOPE.inset(0.14, 0.62, 0.14, 0.14)
    name_place = screen.at(0.5, 0) + DOWN * 0.31

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme.muted, 3)
        self.joint_type = LineJointType.BEVEL  # static is all corners, and round ones are slow to draw
        self._theme = theme

    def trace(self, wave: Points, tuned: bool) -> None:
        screen = self.screen
        xs = np.linspace(screen.left, screen.right, len(wave))
        self.line(points_of(xs, screen.center[1] + wave * screen.height / 2))
        self.stroke_rgbas[:, :3] = ManimColor(self._theme.p if tuned else self._theme.muted).to_rgb()
