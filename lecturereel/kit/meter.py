"""A named number that follows trackers."""

from collections.abc import Callable, Sequence

from manim import LEFT, ORIGIN, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import stack
from lecturereel.kit.live import follow
from lecturereel.kit.styles import LABEL, VALUE, Style, styled
from lecturereel.kit.text import Readout, row
from lecturereel.theme import Theme


class Meter(VGroup):
    """`read` gets the trackers' values and gives the text to show. Its parts are `title` and `value`."""

    def __init__(
        self,
        theme: Theme,
        name: str | VMobject | Sequence[VMobject],
        trackers: ValueTracker | list[ValueTracker],
        read: Callable[..., str],
        color: str | None = None,
        *,
        style: Style = VALUE,
        stacked: bool = False,
        width: float = 2.4,
    ) -> None:
        """`width` is the most that the name or the number may take. A stacked meter has its name on top."""
        color = color or theme.ink
        if isinstance(name, str):
            name = styled(theme, name, LABEL, color, width=width)
        names = [name] if isinstance(name, VMobject) else list(name)
        align = ORIGIN if stacked else LEFT
        self.value = value = Readout(
            "", color, style.size, bold=style.bold, align=align, width=width, lines=1
        )
        follow(value, trackers, lambda *now: value.set_text(read(*now)))
        if stacked:
            self.title = row(*names)
            stack(self.title, value, gap=0.1)
        else:
            row(*names, value, gap=0.18)
            self.title = VGroup(*names)
        super().__init__(self.title, value)
