"""Why E[w²] is e^(Δ²), in lines that stay on the board."""

from manim import LEFT, RIGHT

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.formula import Formula, Part
from lecturereel.kit.layout import Box
from lecturereel.kit.styles import BODY, styled
from lecturereel.theme import Theme
from scenes.shared.bells import DATA, POLICY

_SIZE, _ASIDE_SIZE = 46, 36
_RATIO = f"({POLICY}^2) / ({DATA})"
_MOVED = "-(y - 2 Delta)^2 slash 2"


def integrals(theme: Theme, box: Box) -> Formula:
    """E[w²] as an average (parts 0 to 4), with w written out (5), cancelled (6), and solved (7)."""
    parts: list[Part] = [
        ("E[w^2]", theme.accent),
        "= integral",
        (DATA, theme.p),
        "w^2",
        "dif y",
        f"= integral {DATA} ({POLICY}^2) / ({DATA}^2) dif y",
        f"= integral {_RATIO} dif y",
        ("= e^(Delta^2)", theme.accent),
    ]
    return dock(Formula(theme, *parts, size=_SIZE), box)


class Board:
    """π_now²/π_data, rewritten line by line into a bell at 2Δ, with asides on the right."""

    def __init__(self, theme: Theme, box: Box, plain: str) -> None:
        heights = 1.6, 1, 1, 1, 1
        names, lines, asides = (one.rows(*heights, gap=0) for one in box.columns(1.4, 6.2, 5.5, gap=0.15))
        start, end, left = "= c exp bracket.l", "bracket.r", ("+ Delta^2", theme.accent)
        steps: list[list[Part]] = [
            ["=", "(c^2 exp[-(y - Delta)^2]) / (c exp[-y^2 slash 2])"],
            [start, ("-(y - Delta)^2", theme.q), ("+ y^2 slash 2", theme.p), end],
            [start, "-y^2 slash 2", "+ 2 Delta y - Delta^2", end],
            [start, _MOVED, left, end],
            ["=", ("e^(Delta^2)", theme.accent), "dot", "c exp bracket.l", _MOVED, end],
        ]
        self.ratio = dock(Formula(theme, _RATIO, size=_SIZE), names[0], RIGHT)
        self.lines = [
            dock(Formula(theme, *parts, size=_SIZE), place, LEFT)
            for parts, place in zip(steps, lines, strict=True)
        ]

        def aside(source: str, color: str) -> Formula:
            return Formula(theme, (source, color), size=_ASIDE_SIZE)

        bells = (
            aside(f"{POLICY} = c exp[-(y - Delta)^2 slash 2]", theme.q),
            aside(f"{DATA} = c exp[-y^2 slash 2]", theme.p),
        )
        self.bells = dock(stack(*bells, align=LEFT), asides[0], LEFT)
        self.bracket = dock(
            aside("-(y - Delta)^2 = -y^2 + 2 Delta y - Delta^2", theme.muted), asides[2], LEFT
        )
        self.square = dock(
            aside(f"{_MOVED} = -y^2 slash 2 + 2 Delta y - 2 Delta^2", theme.muted), asides[3], LEFT
        )
        self.plain = dock(styled(theme, plain, BODY, width=asides[4].width), asides[4], LEFT)
