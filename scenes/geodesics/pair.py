"""The triangle to the left of the θ plane, and what stands above and between the two."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, VALUE, styled
from lecturereel.kit.text import row
from lecturereel.theme import Theme
from scenes.geodesics.atlas import Atlas, Sheet, View
from scenes.geodesics.facts import GENRES, Facts
from scenes.geodesics.maps import BETWEEN, CENTRED, ETA_HALF, TITLES, Maps
from scenes.geodesics.panel import Model
from scenes.geodesics.routes import Routes
from scenes.shared.simplex import Simplex

_WEIGHTS, _OUTPUT, _DUALITY = BETWEEN.inset(-0.3, 0.9, 0.3, 0.55).rows(1, 1.1, 1, gap=0.4)


class Pair:
    """A copy of the centred triangle and its paths, which moves aside as its atlas goes from 0 to 1."""

    def __init__(
        self, theme: Theme, facts: Facts, label: Callable[[str], str], maps: Maps, model: Model
    ) -> None:
        self._theme, self._label, self._plane = theme, label, maps.half_plane
        self.simplex = simplex = Simplex(theme, ETA_HALF, [label(genre) for genre in GENRES])
        self.atlas = Atlas([maps.atlas.views[CENTRED], View.of_triangle(simplex, STAGE)], facts.landmarks())
        routes = Routes(theme, facts, self.atlas, [maps.centred.room(STAGE), simplex.room(ETA_HALF)])
        self.sheet, self.dot, self.names = Sheet(theme, self.atlas), model.dot_on(self.atlas), simplex.names
        self.parts = [self.sheet.face, *routes.parts]
        middle = _DUALITY.at(0.5, 0.9)
        arrows = Fill(theme.ink).arrows(middle, middle + 0.5 * np.array([LEFT, RIGHT]))
        self.arrows = VGroup(
            arrows,
            self._math("eta", theme.m).next_to(arrows, LEFT, buff=0.12),
            self._math("theta", theme.e).next_to(arrows, RIGHT, buff=0.12),
        )
        self.dual = styled(theme, label("dual"), BODY, theme.accent, width=1.2).next_to(
            arrows, DOWN, buff=0.15
        )
        self.weights, self.output = self._network(), self._bars(facts, model)

    def _math(self, source: str, color: str) -> Formula:
        return Formula(self._theme, (source, color), size=VALUE.size)

    def title(self, symbol: str, color: str) -> VGroup:
        claim = styled(self._theme, self._label(f"{symbol}_map"), BODY, color, width=4.4)
        title = dock(row(self._math(f"{symbol} :", color), claim, gap=0.2), TITLES)
        return title.set_x((ETA_HALF if symbol == "eta" else self._plane.area).center[0])

    def family(self) -> tuple[VGroup, VGroup]:
        """What makes an exponential family, and that name."""
        theme = self._theme
        name = styled(theme, self._label("family"), HEADLINE, theme.accent, width=4)
        linear = styled(theme, self._label("linear"), HEADLINE, theme.e, width=3)
        left, right = (Formula(theme, source, size=VALUE.size) for source in ("log q =", "- log Z"))
        dock(row(row(left, linear, right, gap=0.2), name, gap=0.8), TITLES)
        return VGroup(left, linear, right), VGroup(name)

    def _network(self) -> VGroup:
        theme, box = self._theme, _WEIGHTS
        layers = [
            points_of(box.center[0] + 0.4 * (np.arange(count) - (count - 1) / 2), y)
            for count, y in zip((3, 4, 3), np.linspace(box.top, box.bottom + 0.1, 3), strict=True)
        ]
        hidden, outer = layers[1], np.vstack(layers[::2])
        return VGroup(
            Stroke(theme.muted, 1.5, opacity=0.6).segments(hidden[:, None], outer),
            Fill(theme.muted).discs(np.vstack(layers), 0.07),
            styled(theme, self._label("weights"), LABEL, theme.muted, width=2).at(box.side(UP) + UP * 0.3),
        )

    def _bars(self, facts: Facts, model: Model) -> VGroup:
        theme, box, bars = self._theme, _OUTPUT.inset(bottom=0.3), Fill(self._theme.q_fill)
        xs = box.center[0] + 0.4 * np.arange(-1, 2)

        def draw(*now: float) -> None:
            bars.rects(xs - 0.15, box.bottom, xs + 0.15, box.bottom + box.height * facts.model(*now))

        return VGroup(
            Fill(theme.muted).arrows(_WEIGHTS.side(DOWN) + DOWN * 0.03, box.side(UP) + UP * 0.03),
            follow(bars, model.trackers, draw),
            styled(theme, self._label("output"), LABEL, theme.q, width=2).at(box.side(DOWN) + DOWN * 0.25),
        )
