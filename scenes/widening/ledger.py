"""The nudge under a magnifier, and beneath it, on the same scale, what each term of the loss gains."""

from collections.abc import Callable

from manim import LEFT, RIGHT, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, styled
from lecturereel.kit.text import Readout, row
from lecturereel.script.display import fixed, inside, probability, relation
from lecturereel.theme import DARK, Theme
from scenes.widening.nudge import NUDGE, Nudge

_VALUE_ROOM = 1.35


class Ledger:
    """A strip is as long as the whole nudge, so a gain ends right under the piece that explains it."""

    def __init__(
        self, theme: Theme, box: Box, nudge: Nudge, size: ValueTracker, label: Callable[[str], str]
    ) -> None:
        self._theme, self._nudge, self._size = theme, nudge, size
        lens, first, second = box.rows(0.85, 1.75, 1.75, gap=0.2)
        head, rail = lens.rows(1, 1, gap=0.05)
        self.first_head, first_strip, self.first_row = first.rows(0.75, 0.5, 0.38, gap=0.08)
        self.second_head, second_strip, self.second_row = second.rows(0.75, 0.5, 0.38, gap=0.08)
        self.lens = self._lens(head, rail, label("nudge"))
        key = (
            Formula(theme, ("Delta", theme.muted), size=LABEL.size),
            styled(theme, label("change"), LABEL, theme.muted, width=1.2),
        )
        self.key = dock(row(*key), head, RIGHT)
        self.exponentials = self._exponentials(first_strip)
        own = nudge.p[nudge.station]
        self.weights = VGroup(
            self._span(Fill(theme.p, 0.45), second_strip, 0, own),
            self._span(Stroke(theme.p, 4), second_strip, *nudge.end_to_end(nudge.p)),
        )
        self.first_gain = self._gain(self.first_row, theme.q_fill, theme.q, lambda now: nudge.gains(now)[0])
        self.second_gain = self._gain(self.second_row, theme.p, theme.p, lambda now: nudge.gains(now)[1])
        self.q = self._share("q", inside(nudge.q[nudge.station]), self.first_head)
        self.p = self._share("p", own, self.second_head)
        first_end, second_end = nudge.gains(NUDGE) / NUDGE
        # The subtraction takes the magnified slider's place: out by one gain, and back by the other.
        # The subtraction takes the magnified slider's place: out by one gain, and back by the other.
        start, net = max(second_end - first_end, 0), first_end - second_end
        self.last_head, self.out = head, self._arrow(Fill(theme.q_fill), rail, start, start + first_end)
        self.back = on(Layer.OUTLINE, self._arrow(Fill(theme.p), rail, start + first_end, start + net))
        value = Readout(fixed(NUDGE * net, signed=True), theme.ink, BODY.size, align=RIGHT)
        arrow = self._arrow(Fill(theme.ink), rail, start, start + net)
        self.difference = on(Layer.MARK, VGroup(arrow, value.at(rail.side(RIGHT))))

    def _arrow(self, shape: Fill, band: Box, start: float, end: float) -> VMobject:
        track = band.inset(right=_VALUE_ROOM)
        return shape.arrows(track.at(start, 0.5), track.at(end, 0.5), 0.1)

    def _span(self, shape: Fill | Stroke, band: Box, start: Points | float, end: Points | float) -> VMobject:
        length = band.width - _VALUE_ROOM
        return shape.rects(band.left + length * start, band.bottom, band.left + length * end, band.top)

    def _share(self, symbol: str, share: float, head: Box) -> Formula:
        sign, value = relation(probability(share))
        parts = symbol, (f'{sign} "{value}"', getattr(self._theme, symbol))
        return dock(Formula(self._theme, *parts, size=BODY.size), head, RIGHT)

    def _gain(self, band: Box, fill: str, ink: str, gain: Callable[[float], float]) -> VGroup:
        bar, value = Fill(fill), Readout("", ink, BODY.size, align=RIGHT).at(band.side(RIGHT))

        def draw(size: float) -> None:
            size = max(size, 0)
            self._arrow(bar, band, 0, gain(size) / NUDGE)
            value.set_text(fixed(gain(size), signed=True))

        return follow(VGroup(bar, value), self._size, draw)

    def _lens(self, head: Box, band: Box, name: str) -> VGroup:
        """The slider again, on its side."""
        theme, knob, groove = self._theme, Fill(self._theme.ink), band.inset(bottom=0.16, top=0.16)
        follow(knob, self._size, lambda size: self._span(knob, band, size / NUDGE, size / NUDGE + 0.024))
        title = row(
            Formula(theme, ("epsilon", theme.accent), size=BODY.size),
            styled(theme, name, LABEL, theme.accent, width=head.width - 2.4),
        )
        travelled = self._gain(groove, theme.accent, theme.accent, lambda size: size)
        return VGroup(dock(title, head, LEFT), self._span(Fill(theme.grid), groove, 0, 1), travelled, knob)

    def _exponentials(self, band: Box) -> VGroup:
        theme, nudge = self._theme, self._nudge
        others, own, grown = Fill(theme.q_fill, 0.4), Fill(theme.q_fill), Fill(theme.glow)
        seams, before = Stroke(theme.background, 2), nudge.q[nudge.station]
        self._span(own, band, 0, before)

        def draw(size: float) -> None:
            pieces = nudge.pieces(size)
            self._span(grown, band, before, pieces[nudge.station])
            self._span(others, band, pieces[nudge.station], pieces.sum())
            self._span(seams, band, *nudge.end_to_end(pieces))

        old_total = self._span(Stroke(theme.ink, 3), band, 0, 1)
        names = (
            [Formula(theme, ("e^z", DARK.background), size=HEADLINE.size).move_to(own)]
            if own.width > 0.6
            else []
        )
        return follow(VGroup(others, own, grown, seams, old_total, *names), self._size, draw)
