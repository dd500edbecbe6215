"""Words and live numbers. Each text is one VMobject, so it is cheap to draw, fade and change."""

from collections.abc import Callable
from typing import Self, cast

import numpy as np
from manim import LEFT, ORIGIN, VGroup, VMobject

from lecturereel.kit.glyphs import shape
from lecturereel.kit.layout import MIN_TEXT_SIZE, PX, Points

ASCENT, DESCENT, LEADING = 0.84, 0.22, 1.3
MARKER_POINTS = 8


class Lettering(VMobject):
    """Glyphs that remember what they say and how large they are, for `check`.

    The first two curves have no length. They mark the corners of the type's box, so that Manim lines
    texts up by that box, whatever their descenders, and the size survives any move or scaling.
    """

    def __init__(self, color: str) -> None:
        super().__init__(fill_color=color, fill_opacity=1, stroke_color=color, stroke_width=0)
        self.string = ""
        self.whole = id(self)
        """Shared by the pieces of one formula, which may touch."""
        self._size = self._diagonal = 1.0

    def set_glyphs(self, glyphs: Points, corners: Points, size: float) -> None:
        self.points = np.concatenate([np.repeat(corners, MARKER_POINTS // 2, axis=0), glyphs])
        self._size, self._diagonal = size, self._measured_diagonal()

    def take_shape(self, other: "Lettering") -> None:
        """Look like `other`, but for the colour."""
        self.points, self.string = other.points, other.string
        self._size, self._diagonal = other._size, other._diagonal

    def _measured_diagonal(self) -> float:
        return float(np.hypot(*(self.points[MARKER_POINTS - 1, :2] - self.points[0, :2])))

    @property
    def size(self) -> float:
        """The em, in pixels at 1080p, as it is now."""
        return self.size_between(self.points[[0, MARKER_POINTS - 1]])

    def size_between(self, corners: Points) -> float:
        """The em, if the corners of the type's box were these."""
        return self._size * float(np.hypot(*(corners[1, :2] - corners[0, :2]))) / self._diagonal

    @property
    def baseline(self) -> float:
        return float(self.points[0, 1] + DESCENT * self.size * PX)

    def get_points_defining_boundary(self) -> Points:
        return self.points[::4]  # Manim's own version builds this from a Python tuple of every anchor


def text_width(string: str, size: float, bold: bool = False, tabular: bool = False) -> float:
    return shape(string, bold, tabular).advance * size * PX


def fits_in(width: float, size: float) -> Callable[[str], bool]:
    """Whether a readout of this size is narrower than `width`."""
    return lambda string: text_width(string, size, tabular=True) < width


def _wrapped(string: str, width: float, measure: Callable[[str], float]) -> list[str]:
    lines: list[str] = []
    for word in string.split(" "):
        if lines and measure(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for character in word if measure(word) > width else [word]:
            if lines[-1] and measure(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return lines


def _balanced(string: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Lines of about equal length, broken between words unless a word is wider than a line."""
    if measure(string) <= width:
        return [string]
    lines = _wrapped(string, width, measure)
    narrowest = max(measure(string) / len(lines), *map(measure, string.split(" ")))
    for trial in np.linspace(min(narrowest, width), width, 6):
        if len(balanced := _wrapped(string, trial, measure)) == len(lines):
            return balanced
    return lines


class Text(Lettering):
    """Plain text. `size` is in pixels at 1080p.

    Text wider than `width` wraps. If it needs more than `lines` lines it shrinks, down to the smallest
    legible size, and then is cut with an ellipsis. `align` (LEFT, ORIGIN or RIGHT) justifies the lines,
    and is the side that `at` places and that stays put when the text changes.
    """

    tabular = False

    def __init__(
        self,
        string: str,
        color: str,
        size: float = 32,
        *,
        bold: bool = False,
        align: Points = ORIGIN,
        width: float = np.inf,
        lines: int = 99,
    ) -> None:
        super().__init__(color)
        self._bold, self._across = bold, (float(align[0]) + 1) / 2
        self._asked_size, self._width, self._lines = size, width, lines
        self._set(string, np.zeros(3), scale=1)

    def _fitted(self, string: str) -> tuple[list[str], float]:
        size = self._asked_size

        def measure(line: str) -> float:
            return text_width(line, size, self._bold, self.tabular)

        while True:
            lines = [line for part in string.split("\n") for line in _balanced(part, self._width, measure)]
            if len(lines) <= self._lines:
                return lines, size
            if size <= MIN_TEXT_SIZE:
                break
            size = max(MIN_TEXT_SIZE, size - 2)
        kept = lines[: self._lines - 1]
        rest = string.replace("\n", " ")
        for line in kept:
            rest = rest.removeprefix(line).lstrip()
        # Long names often differ only in their ends, so the cut comes just before the end.
        head, tail = rest[:-2], rest[-2:].lstrip()
        while head and measure(f"{head}…{tail}") > self._width:
            head = head[:-1]
        return [*kept, f"{head.rstrip()}…{tail}"], size

    def _set(self, string: str, anchor: Points, scale: float) -> None:
        lines, size = self._fitted(string)
        runs = [shape(line, self._bold, self.tabular) for line in lines]
        width, height = max(run.advance for run in runs), ASCENT + DESCENT + LEADING * (len(runs) - 1)
        glyphs = np.concatenate(
            [
                run.points + np.array([-self._across * run.advance, height / 2 - ASCENT - LEADING * row, 0])
                for row, run in enumerate(runs)
            ]
        )
        corners = np.array(
            [[-self._across * width, -height / 2, 0], [(1 - self._across) * width, height / 2, 0]]
        )
        em = size * scale * PX
        self.string, self._fitted_size = string, size
        self.set_glyphs(glyphs * em + anchor, corners * em + anchor, size * scale)

    @property
    def anchor(self) -> Points:
        low, high = self.points[0], self.points[MARKER_POINTS - 1]
        return low + (high - low) * np.array([self._across, 0.5, 0])

    def at(self, point: Points) -> Self:
        """Put the middle of the aligned side at `point`."""
        self.points = self.points + (np.array([point[0], point[1], 0]) - self.anchor)
        return self

    def set_text(self, string: str) -> Self:
        """Change the words in place. Not for rotated text."""
        if string != self.string:
            self._set(string, self.anchor, round(self.size / self._fitted_size, 9))
        return self


class Readout(Text):
    """A number that changes. Its digits are equally wide, so it does not jitter."""

    tabular = True


def row(*items: VMobject, gap: float = 0.14) -> VGroup:
    """Texts and formulas side by side on one baseline. Anything else is centred on their letters."""
    right = 0.0
    for item in items:
        has_baseline = hasattr(type(item), "baseline")
        drop = cast(float, item.baseline) if has_baseline else item.get_center()[1] - 11 * PX
        item.shift(np.array([right - item.get_critical_point(LEFT)[0], -drop, 0]))
        right += item.width + gap
    return VGroup(*items).center()
