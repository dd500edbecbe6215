"""Shops that close and open, and over them a map on clear film, whose print never changes."""

import numpy as np
from manim import ORIGIN, RIGHT, UP, ValueTracker, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import watch
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme
from mathcore.sawtooth import Moment
from scenes.map_refresh import sketch
from scenes.map_refresh.facts import PINS, Facts
from scenes.map_refresh.sketch import rects, stamped
from scenes.map_refresh.town import SHEET, SHOP_SIZE, plan, scattered
from scenes.shared.sawtooth import Playhead

_PIN_SIZE = 0.5
"""As a share of a shop's width."""
_FIRST_TO_CLOSE = 11


class Shops(VGroup):
    """Noodle shops, `size` wide."""

    def __init__(self, theme: Theme, size: float) -> None:
        self._size, self._shutters = size, Fill(sketch.blend(theme.grid, theme.muted, 0.25))
        self._slats = Stroke(theme.grid, 1.2 * size)
        behind = [*sketch.shop_front().painted(theme), *sketch.noodles().painted(theme)]
        before = sketch.awning().painted(theme)
        self._parts = [(shape, shape.points) for shape in behind + before]
        super().__init__(*behind, self._shutters, self._slats, *before)

    def place(self, feet: Points, grown: ArrayLike = 1.0, shut: ArrayLike = 0.0) -> "Shops":
        sizes, shut = (np.broadcast_to(one, len(feet)) for one in (np.multiply(grown, self._size), shut))
        feet, shut, sizes = feet[sizes > 0], shut[sizes > 0], sizes[sizes > 0]
        for shape, outline in self._parts:
            shape.points = stamped(outline, feet, sizes)
        (x, y, _), size, low = feet[shut > 0].T, sizes[shut > 0], 0.5 * (1 - shut[shut > 0])
        self._shutters.rects(x - 0.4 * size, y + low * size, x + 0.4 * size, y + 0.5 * size)
        heights = y + size * np.minimum(low + np.arange(0.06, 0.5, 0.06)[:, None], 0.5)
        self._slats.segments(points_of(x - 0.4 * size, heights), points_of(x + 0.4 * size, heights))
        return self


class Pins(VGroup):
    """What a map says of each shop: its outline, with a pin on top."""

    def __init__(self, theme: Theme, size: float) -> None:
        self._size = size
        self._outlines, self._pins, self._eyes = (
            Stroke(theme.p, 1 + 3 * size),
            Fill(theme.p),
            Fill(theme.panel),
        )
        super().__init__(self._outlines, self._pins, self._eyes)

    def place(self, feet: Points, landed: ArrayLike = 1.0, scale: float = 1.0) -> "Pins":
        landed, size = np.broadcast_to(landed, len(feet)), self._size * scale
        feet, landed = feet[landed > 0], landed[landed > 0]
        self._outlines.points = stamped(sketch.SILHOUETTE, feet[landed > 0.7], size)
        tips, sizes = (
            feet + points_of(0, size * (1.02 + (1 - landed) ** 2)),
            _PIN_SIZE * size * np.sqrt(landed),
        )
        self._pins.points = stamped(sketch.PIN, tips, sizes)
        self._eyes.points = stamped(sketch.discs(sketch.PIN_HEAD, 0.18), tips, sizes)
        return self


class Verdicts(VGroup):
    """On the ground: a green patch where the map is right, and a red cross where it is stale."""

    def __init__(self, theme: Theme, size: float) -> None:
        self._size, self._right = size, Fill(theme.fresh)
        self._empty, self._crosses = (
            Fill(sketch.blend(theme.background, theme.stale, 0.25)),
            Stroke(theme.stale, 14 * size),
        )
        super().__init__(self._right, self._empty, self._crosses)

    def place(self, right: Points, stale: Points, grown: ArrayLike = 1.0) -> "Verdicts":
        self._right.points = stamped(rects(-0.53, -0.22, 0.53, -0.03), right, self._size)
        self._empty.points = stamped(sketch.SILHOUETTE, stale, self._size)
        middle = UP * 0.39
        self._crosses.points = stamped(
            sketch.CROSS - middle, stale + middle * self._size, np.multiply(grown, self._size)
        )
        return self


class MappedTown:
    """The `town` lives by `playhead`, and the `sheet` shows it as it was at the last purchase."""

    def __init__(self, theme: Theme, centre: Points, facts: Facts) -> None:
        self._facts, self._centre, self.playhead = facts, centre, Playhead(facts.refreshed)
        self._theme = theme
        self.lifted = ValueTracker(1)
        """The sheet lies on the town at 0 and beside it at 1."""
        self.printed, self.checked, self.night = ValueTracker(1), ValueTracker(0), ValueTracker(0)
        self.opened = ValueTracker(0)
        """Raises every shutter."""
        self.first_closing = ValueTracker(0)
        """Closes one shop ahead of the clock, for the close-up."""
        scenery, lots = plan(PINS)
        self._lots, self.box = lots + centre, Box(*np.add(SHEET, np.tile(centre[:2], 2)))
        # Each map loses its shops in an order of its own. A new shop opens on the other lot of the pair.
        orders = np.array(
            [
                scattered(PINS, 0.31 * n - scattered(PINS, 0)[_FIRST_TO_CLOSE] + 1e-9)
                for n in range(len(facts.refreshed.starts))
            ]
        )
        self._ranks = orders.argsort().argsort()
        moved = self._ranks < facts.shops_gone(facts.oldest_age)
        self._sides = (moved.cumsum(axis=0) - moved) % 2

        self._shops, self._verdicts = Shops(theme, SHOP_SIZE), Verdicts(theme, SHOP_SIZE)
        self._veil = Fill(theme.background, 0).rects(*self.box)
        self.scenery = VGroup(*scenery.painted(theme)).shift(centre)
        self.town = VGroup(self.scenery, self._veil, self._verdicts, self._shops)
        watch(
            self.town,
            lambda: self._state(self.opened, self.checked, self.night),
            self._draw_town,
        )

        self._border = Stroke(theme.p, 4)
        self._streets, self._plan = Stroke(theme.p, 1, opacity=0.35), scenery.outlines()["land"]
        self._pins = Pins(theme, SHOP_SIZE)
        self.sheet = on(Layer.OUTLINE, VGroup(self._streets, self._border, self._pins))
        watch(
            self.sheet,
            lambda: (self.playhead.now.tooth, self.lifted.get_value(), self.printed.get_value()),
            self._draw_sheet,
        )

    def _state(self, *trackers: ValueTracker) -> tuple[object, ...]:
        return self.playhead.now, self.gone, *(tracker.get_value() for tracker in trackers)

    @property
    def gone(self) -> float:
        """How many of the map's shops have gone by now."""
        now = self.playhead.now
        return max(self._facts.shops_gone(now.time - now.refreshed_at), float(self.first_closing.get_value()))

    def pinned(self, edition: int) -> Points:
        """Where this map has its shops."""
        return self._lots[np.arange(PINS), self._sides[edition]]

    @property
    def close_up(self) -> Box:
        """Around the first shop to close, and the lot next door."""
        x, y, _ = self._lots[_FIRST_TO_CLOSE].mean(axis=0)
        return Box(x - 0.6, y - 0.2, x + 0.6, y + 0.85)

    @property
    def first_pin(self) -> Pins:
        return Pins(self._theme, SHOP_SIZE).place(self.pinned(0)[[_FIRST_TO_CLOSE]])

    def roofs(self) -> VGroup:
        """The roof of each shop that stands now, from the left."""
        now = self.playhead.now
        moved = self._ranks[now.tooth] < self.gone
        feet = self._lots[np.arange(PINS), self._sides[now.tooth] ^ moved]
        roof = sketch.shop_front().outlines()["roof"]
        return VGroup(
            *(
                Fill(self._theme.q_fill).set_points(stamped(roof, foot, SHOP_SIZE))
                for foot in feet[feet[:, 0].argsort()]
            )
        )

    def pin_heads(self) -> Fill:
        """Of the present map, from the left."""
        feet = self.pinned(self.playhead.now.tooth)
        heads = feet[feet[:, 0].argsort()] + SHOP_SIZE * (UP * 1.02 + _PIN_SIZE * sketch.PIN_HEAD)
        return Fill(self._theme.p).discs(heads, SHOP_SIZE * _PIN_SIZE / 2)

    def _swept(self, share: float, edition: int) -> Points:
        """How far a wave from the left has got with each shop."""
        return np.clip(share * 5 - 4 * (self.pinned(edition)[:, 0] - self.box.left) / self.box.width, 0, 1)

    def _draw_town(self, now: Moment, gone: float, opened: float, checked: float, night: float) -> None:
        change = np.clip(gone - self._ranks[now.tooth], 0, 1)
        old, new = self.pinned(now.tooth), self._lots[np.arange(PINS), 1 - self._sides[now.tooth]]
        shut, leaving, opening = (
            np.interp(change, span, [0, 1]) for span in ([0, 0.3], [0.38, 0.62], [0.7, 1])
        )
        self._shops.place(
            np.concatenate([old, new]),
            np.append(1 - leaving, opening),
            np.append(np.maximum(shut, 1 - opened), 0 * shut),
        )
        seen = self._swept(checked, now.tooth) > 0.9
        stale = seen & (change >= 0.5)
        self._verdicts.place(old[seen & ~stale], old[stale], np.interp(change[stale], [0.5, 0.7], [0, 1]))
        self._veil.set_fill(opacity=0.7 * night)
        for shape in (*self._shops, *self._verdicts):
            shape.fill_rgbas[:, 3] = (1 - night) * (shape.stroke_width == 0)
            shape.stroke_rgbas[:, 3] = 1 - night

    def _draw_sheet(self, edition: int, lifted: float, printed: float) -> None:
        scale, centre = 1 - 0.14 * lifted, self._centre + RIGHT * self.box.width * lifted
        self._border.rounded(SHEET)
        self._border.points = stamped(self._border.points, centre, scale)
        self._streets.points = stamped(self._plan, centre, scale)
        feet = centre + scale * (self.pinned(edition) - self._centre)
        self._pins.place(feet, self._swept(printed, edition), scale)


def specimen(theme: Theme, size: float, *, stale: bool) -> VGroup:
    """One pin with what lies under it, for a key."""
    foot = ORIGIN[None]
    verdict = Verdicts(theme, size).place(foot[: 1 - stale], foot[:stale])
    return VGroup(
        *(
            part
            for part in (
                *verdict,
                *Shops(theme, size).place(foot, 1 - stale),
                Pins(theme, size).place(foot)[0],
            )
            if part.has_points()
        )
    )
