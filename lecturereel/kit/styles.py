"""The few sizes of text, by their job."""

from typing import NamedTuple

import numpy as np
from manim import ORIGIN

from lecturereel.kit.layout import Points
from lecturereel.kit.text import Text
from lecturereel.theme import Theme


class Style(NamedTuple):
    size: float
    """In pixels at 1080p."""
    bold: bool = False
    color: str = "ink"
    """The name of a colour of the theme."""


DISPLAY = Style(96, bold=True)
"""A title card, or the one formula that fills a frame."""
TITLE = Style(64, bold=True)
VALUE = Style(54)
"""A number or a formula that the voice is talking about."""
HEADLINE = Style(44, bold=True)
BODY = Style(38)
LABEL = Style(32)
NOTE = Style(28, color="muted")
"""Ticks, units and credits."""


def styled(
    theme: Theme,
    string: str,
    style: Style = LABEL,
    color: str | None = None,
    *,
    width: float = np.inf,
    lines: int = 1,
    align: Points = ORIGIN,
) -> Text:
    """Text that is too long for `lines` lines of `width` shrinks, and at last is cut."""
    color = color or getattr(theme, style.color)
    return Text(string, color, style.size, bold=style.bold, align=align, width=width, lines=lines)
