"""Real data, drawn as cards: a few lines of a file, or a picture."""

from manim import DOWN, LEFT, VGroup

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Fill, points_of
from lecturereel.kit.text import Text
from lecturereel.theme import Theme

FILES = (
    ["KEY = q7Xv92LmA0dz", "TOKEN = 8hRw3NbK5e", "SALT = Zp41cYt6Gj", "HASH = f09a7be3d1"],
    ["print('hello')"] * 4,
    ["def gcd(a, b):", "   while b:", "      a, b = b, a % b", "   return a"],
)
_HILLS = ((0, 0), (0.3, 0.8), (0.52, 0.3), (0.68, 0.52), (1, 0))


def _titled(theme: Theme, box: Box, title: str) -> VGroup:
    heading = Text(title, theme.ink, 42, bold=True, width=box.width - 0.3, lines=1)
    return VGroup(Fill(theme.panel).rounded(box), heading.at(box.at(0.5, 1) + DOWN * 0.5))


def file_card(theme: Theme, box: Box, title: str, lines: list[str]) -> VGroup:
    card = _titled(theme, box, title)
    for index, line in enumerate(lines):
        indent = 0.1 * (len(line) - len(line.lstrip()))
        start = points_of(box.left + 0.35 + indent, box.top - 1.3 - 0.56 * index)
        text = Text(line.lstrip(), theme.p, 40, align=LEFT, width=box.width - 0.6, lines=1)
        card.add(text.at(start))
    return card


def picture_card(theme: Theme, box: Box, title: str) -> VGroup:
    view = box.inset(0.45, 0.4, 0.45, 1.05)
    return _titled(theme, box, title).add(
        Fill(theme.p, 0.2).rects(*view),
        Fill(theme.p).polygon([view.at(*corner) for corner in _HILLS]),
        Fill(theme.p).discs(view.at(0.8, 0.76), 0.27),
    )
