"""The stored stations written as a prompt's wildcard, and what the radio says when one is picked."""

from collections.abc import Sequence

from manim import DOWN, UP, VGroup

from lecturereel.kit.layout import MIN_TEXT_SIZE, Box
from lecturereel.kit.notes import card
from lecturereel.kit.shapes import Fill, bounds, points_of
from lecturereel.kit.styles import BODY, styled
from lecturereel.kit.text import Text, row, text_width
from lecturereel.theme import Theme

_LARGEST, _GAP = 64, 0.22


class Wildcard(VGroup):
    """{ a | b | c }, as large as fits `box`: `options` between `marks`, on two lines if it must be."""

    def __init__(self, theme: Theme, names: Sequence[str], box: Box, between: str = "|") -> None:
        def room(options: int, size: float) -> float:
            return box.width - 2 * _GAP * options - text_width("{ " + between * options, size, bold=True)

        def fits(lines: list[Sequence[str]], size: float) -> bool:
            return all(sum(text_width(name, size) for name in line) < room(len(line), size) for line in lines)

        half = (len(names) + 1) // 2
        one_line, two_lines = [names], [line for line in (names[:half], names[half:]) if line]
        layouts = [
            *((one_line, size) for size in range(_LARGEST, 34, -4)),
            *((two_lines, size) for size in (40, 36, 32)),
        ]
        lines, size = next((layout for layout in layouts if fits(*layout)), (two_lines, MIN_TEXT_SIZE))
        widest = box.width if fits(lines, size) else room(half, size) / half
        self.options = [Text(name, theme.ink, size, width=widest, lines=1) for name in names]
        self.marks = [
            Text(mark, theme.m, size, bold=True) for mark in ("{", *[between] * (len(names) - 1), "}")
        ]
        items = [self.marks[0], *(x for pair in zip(self.options, self.marks[1:], strict=True) for x in pair)]
        cut = 2 * len(lines[0]) + 1
        super().__init__(*(row(*part, gap=_GAP) for part in (items[:cut], items[cut:]) if part))
        self.arrange(DOWN, buff=0.2).move_to(box.center)


def bubble(theme: Theme, words: str, box: Box) -> VGroup:
    """A speech bubble that stands on the bottom of `box`, with its tail towards the loudspeaker."""
    body = card(theme, styled(theme, words, BODY, width=box.width - 0.4, lines=2), theme.q)
    body.move_to(box.side(DOWN) + UP * 0.1, DOWN)
    tail = bounds(body).at(0, 0) + points_of([0.3, 0.65, 0.2], [0, 0, -0.35])
    return VGroup(Fill(theme.q).polygon(tail), body)
