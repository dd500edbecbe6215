"""What each colour and kind of line stands for."""

from manim import LEFT, ORIGIN, Animation, VGroup, VMobject

from lecturereel.kit.docking import glide, stack
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.styles import LABEL, Style, styled
from lecturereel.kit.text import row
from lecturereel.theme import Theme


class Legend(VGroup):
    """Entries of a mark, a name and perhaps a symbol in Typst. `legend[0]` is the first, to show it alone."""

    def __init__(
        self,
        theme: Theme,
        *entries: tuple[VMobject, str] | tuple[VMobject, str, str],
        upright: bool = False,
        style: Style = LABEL,
        width: float = 3.0,
    ) -> None:
        """`width` is the most that one name may take."""
        rows = [
            row(
                mark,
                styled(theme, name, style, width=width),
                *(Formula(theme, symbol, size=style.size) for symbol in symbols),
            )
            for mark, name, *symbols in entries
        ]
        super().__init__(*(stack(*rows, gap=0.18, align=LEFT) if upright else row(*rows, gap=0.5)))

    def dock(self, box: Box, side: Points = ORIGIN, scale: float = 1) -> Animation:
        return glide(self, box, side, scale)
