"""The nudge, followed through the loss: a picture on the left of each line of the derivation."""

from collections.abc import Callable

from manim import LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, styled
from lecturereel.kit.text import Readout, row
from lecturereel.script.display import fixed, inside, percent, relation
from lecturereel.theme import Theme
from scenes.widening.formulas import LOG_TOTAL
from scenes.widening.nudge import NUDGE, Nudge

PICTURES, _LINES = STAGE.columns(7.3, 5.7, gap=0.4)
_HEIGHTS = 1.15, 0.8, 1.2, 0.8, 0.95, 0.8
_NAME_ROOM, _GROWTH_ROOM, _STRIP = 1.2, 0.7, 0.5
_SIGN_AT = 2.3
"""From the left of the lines to the sign that they are aligned on."""


class Ledger:
    """A strip is as long as the whole nudge, so a gain ends right under the piece that explains it."""

    def __init__(
        self, theme: Theme, nudge: Nudge, size: ValueTracker, station: str, label: Callable[[str], str]
    ) -> None:
        self._theme, self._size = theme, size
        self._bands = rail, piece, total, first, second, last = [
            Box(
                one.left + _NAME_ROOM, one.bottom + 0.15, one.right - _GROWTH_ROOM, one.bottom + 0.15 + _STRIP
            )
            for one in PICTURES.rows(*_HEIGHTS, gap=0)
        ]
        q, p = nudge.slopes
        self.lens = self._lens(rail, f"{station}: {label('nudge')}")
        self.piece = VGroup(self._span(Fill(theme.q_fill), piece, 0, q), self._name("e^(z_k)", piece))
        self.total = VGroup(
            self._span(Fill(theme.q_fill), total, 0, q),
            self._span(Fill(theme.q_fill, 0.35), total, q, 1),
            self._span(Stroke(theme.background, 2), total, *nudge.end_to_end(nudge.q)),
            self._name("Z", total),
        )
        self.share = self._brace(total, q)

        def growth(band: Box, start: float) -> VMobject:
            shape, band = Fill(theme.ink), band.inset(left=0.03, right=-0.03)
            return follow(
                shape, size, lambda now: self._span(shape, band, start, start + nudge.pieces(now).sum() - 1)
            )

        self.piece_growth, self.total_growth = growth(piece, q), growth(total, 1)
        self.first_name = self._name(LOG_TOTAL, first)
        self.first_gain = self._gain(first, theme.q_fill, lambda now: nudge.gains(now)[0])
        self.second_row = second
        self.weights = VGroup(
            self._span(Stroke(theme.p, 3), second, *nudge.end_to_end(nudge.p)), self._name("p_i", second)
        )
        self.second_gain = self._gain(second, theme.p, lambda now: nudge.gains(now)[1])
        # Out by one gain, and back by the other.
        start = max(p - q, 0)
        self.out = self._arrow(Fill(theme.q_fill), last, start, start + q)
        self.back = on(Layer.OUTLINE, self._arrow(Fill(theme.p), last, start + q, start + q - p))
        difference = self._arrow(Fill(theme.ink), last, start, start + q - p)
        self.difference = on(Layer.MARK, VGroup(difference, self._name("L", last)))
        self.heading = _LINES.rows(*_HEIGHTS, gap=0)[0]

    def write(self, *lines: Formula) -> None:
        """Puts each line beside its picture, with the signs under each other."""
        for line, band in zip(lines, self._bands[1:], strict=True):
            line.shift(RIGHT * (_LINES.left + _SIGN_AT - line[1].get_left()[0]))
            line.shift(UP * (band.center[1] - line[1].get_center()[1]))

    def _name(self, source: str, band: Box) -> Formula:
        return Formula(self._theme, source, size=HEADLINE.size).next_to(band.side(LEFT), LEFT, buff=0.2)

    def _arrow(self, shape: Fill, band: Box, start: float, end: float) -> VMobject:
        return shape.arrows(band.at(start, 0.5), band.at(end, 0.5), 0.1)

    def _span(self, shape: Fill | Stroke, band: Box, start: Points | float, end: Points | float) -> VMobject:
        return shape.rects(
            band.left + band.width * start, band.bottom, band.left + band.width * end, band.top
        )

    def _brace(self, band: Box, share: float) -> VGroup:
        theme, corners = self._theme, ((0, 0.05), (0, 0.16), (share, 0.16), (share, 0.05))
        brace = Stroke(theme.q, 3).line([band.at(along, 1) + UP * lift for along, lift in corners])
        sign, value = relation(percent(inside(share)))
        name = Formula(theme, "q_k", (f'{sign} "{value}"', theme.q), size=BODY.size)
        return VGroup(brace, name.next_to(brace, UP, buff=0.07))

    def _gain(self, band: Box, color: str, gain: Callable[[float], float]) -> VMobject:
        bar = Fill(color)
        return follow(bar, self._size, lambda size: self._arrow(bar, band, 0, gain(max(size, 0)) / NUDGE))

    def _lens(self, band: Box, name: str) -> VGroup:
        """The slider again, on its side."""
        theme, knob, groove = self._theme, Fill(self._theme.ink), band.inset(bottom=0.19, top=0.19)
        head = Box(band.left, band.top + 0.05, band.right + _GROWTH_ROOM, band.top + 0.45)
        value = Readout("", theme.accent, BODY.size, align=RIGHT).at(head.side(RIGHT))

        def draw(size: float) -> None:
            self._span(knob, band, size / NUDGE, size / NUDGE + 0.024)
            value.set_text(fixed(size, 2, signed=True))

        title = row(
            styled(theme, name, LABEL, theme.accent, width=head.width - 1.7),
            Formula(theme, ("epsilon", theme.accent), size=HEADLINE.size),
        )
        return VGroup(
            dock(title, head, LEFT),
            self._name("z_k", band),
            self._span(Fill(theme.grid), groove, 0, 1),
            self._gain(groove, theme.accent, lambda size: size),
            follow(VGroup(knob, value), self._size, draw),
        )
