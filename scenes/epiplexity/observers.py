"""Two kinds of data that depend on who looks at them, and the length of each one's description."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, Animation, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import stack
from lecturereel.kit.fades import in_turn
from lecturereel.kit.formula import Formula
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.notes import card
from lecturereel.kit.shapes import Fill, Stroke, bounds
from lecturereel.kit.styles import BODY, styled
from lecturereel.script.display import whole
from lecturereel.theme import Theme
from mathcore.epiplexity import LEHMER_FACTOR, LEHMER_MODULUS, lehmer

SIDE = 24
PIXELS = SIDE**2
_RUY_LOPEZ = ("e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6", "b5a4", "g8f6")
_BACK_RANK = "♜♞♝♛♚♝♞♜"


def square_in(box: Box) -> Box:
    (x, y, _), half = box.center, min(box.width, box.height) / 2
    return Box(x - half, y - half, x + half, y + half)


class NoisePicture(VGroup):
    """The generator's first `painted` pixels, with a cursor on the next. It may be moved and scaled."""

    def __init__(self, theme: Theme, box: Box, painted: ValueTracker) -> None:
        self.states = lehmer(PIXELS)
        back, self.pixels, cursor = (
            Fill(theme.panel).rects(*square_in(box)),
            Fill(theme.p),
            Stroke(theme.accent, 5),
        )

        def draw(count: float) -> None:
            area, done = bounds(back), int(count)
            size, (rows, columns) = area.width / SIDE, np.divmod(np.arange(PIXELS), SIDE)
            left, top = area.left + columns * size, area.top - rows * size
            cells = np.array([left, top - size, left + size, top])
            self.pixels.rects(*cells[:, :done][:, self.states[:done] % 2 == 1])
            cursor.rects(*cells[:, done : done + 1])

        super().__init__(back, self.pixels, cursor)
        follow(self, painted, draw)


def program(theme: Theme, label: Callable[..., str], width: float) -> VGroup:
    numbers = {"factor": whole(LEHMER_FACTOR), "modulus": whole(LEHMER_MODULUS)}
    lines = [label("code_start"), label("code_step", **numbers), label("code_paint")]
    code = stack(*(styled(theme, line, BODY, width=width - 0.6) for line in lines), align=LEFT)
    return card(theme, code, theme.kl, 0.3)


def _piece(theme: Theme, glyph: str, color: str, height: float) -> VMobject:
    """A shape, not text. The mathematics font has no chess pieces; this font is built into Typst too."""
    outline = Formula(theme, (f'#text(font: "DejaVu Sans Mono", "{glyph}")', color))[0][0].points
    shape = Fill(color).set_points(outline)
    return shape.scale_to_fit_height(0.8 * height if glyph == "♟" else height)


class ChessBoard(VGroup):
    def __init__(self, theme: Theme, box: Box) -> None:
        area = square_in(box)
        self._back, size = Fill(theme.panel).rects(*area), area.width / 8
        files, ranks = np.nonzero(np.add.outer(range(8), range(8)) % 2)
        left, bottom = area.left + files * size, area.bottom + ranks * size
        light = Fill(theme.grid).rects(left, bottom, left + size, bottom + size)
        self._pieces: dict[str, VMobject] = {}
        for file, officer in zip("abcdefgh", _BACK_RANK, strict=True):
            for rank, glyph in zip("1278", (officer, "♟", "♟", officer), strict=True):
                piece = _piece(theme, glyph, theme.ink if rank < "5" else theme.p, 0.75 * size)
                self._pieces[file + rank] = piece.move_to(self._centre(file + rank))
        super().__init__(self._back, light, *self._pieces.values())

    def _centre(self, square: str) -> Points:
        return bounds(self._back).at((ord(square[0]) - ord("a") + 0.5) / 8, (int(square[1]) - 0.5) / 8)

    def moves(self, part: slice) -> list[Animation]:
        """In turn. No piece may move twice within `part`."""
        played = []
        for move in _RUY_LOPEZ[part]:
            self._pieces[move[2:]] = piece = self._pieces.pop(move[:2])
            played.append(piece.animate.shift(self._centre(move[2:]) - self._centre(move[:2])).build())
        return in_turn(played, 0.1)


class Description(VGroup):
    """A sketch of a description's length: the model, then the data that it encodes, as shares of `box`."""

    def __init__(
        self, theme: Theme, box: Box, fitted: ValueTracker, lengths: Callable[[float], tuple[float, float]]
    ) -> None:
        self.model, lines, edge = Fill(theme.kl), Stroke(theme.p, 2, opacity=0.6), Stroke(theme.p, 3)
        self.data = VGroup(lines, edge)

        def draw(now: float) -> None:
            middle, end = box.left + box.width * np.cumsum(lengths(now))
            self.model.rects(*box._replace(right=middle))
            hatch(lines, [rest := box._replace(left=middle, right=end)], 0.2)
            edge.rects(*rest)

        super().__init__(self.data, self.model)
        follow(self, fitted, draw)
