"""The stored stations written as a prompt's wildcard."""

from collections.abc import Sequence

from manim import DOWN, VGroup

from lecturereel.kit.layout import MIN_TEXT_SIZE, Box
from lecturereel.kit.text import Text, row, text_width
from lecturereel.theme import Theme

_LARGEST, _GAP = 64, 0.22


class Wildcard(VGroup):
    """{ a | b | c }, as large as fits `box`: `options` between `marks`, on two lines if it must be."""

    def __init__(self, theme: Theme, names: Sequence[str], box: Box) -> None:
        def room(options: int, size: float) -> float:
            return box.width - 2 * _GAP * options - (options + 1) * text_width("{", size, bold=True)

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
        self.marks = [Text(mark, theme.m, size, bold=True) for mark in "{" + "|" * (len(names) - 1) + "}"]
        items = [self.marks[0], *(x for pair in zip(self.options, self.marks[1:], strict=True) for x in pair)]
        cut = 2 * len(lines[0]) + 1
        super().__init__(*(row(*part, gap=_GAP) for part in (items[:cut], items[cut:]) if part))
        self.arrange(DOWN, buff=0.2).move_to(box.center)
