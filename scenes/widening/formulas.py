"""The derivation's formulas, each in the parts that move on their own."""

from collections.abc import Sequence

from lecturereel.kit.formula import Formula, Part
from lecturereel.kit.styles import DISPLAY, HEADLINE, VALUE, Style
from lecturereel.theme import Theme

TOTAL, LOG_TOTAL, AVERAGE = "sum e^z", "log sum e^z", "sum p thin z"


class Formulas:
    def __init__(self, theme: Theme, stations: int) -> None:
        def math(parts: Sequence[Part], style: Style = VALUE) -> Formula:
            return Formula(theme, *parts, size=style.size)

        nudge, more = ("epsilon", theme.accent), ["+ dots.c"] if stations > 2 else []
        self.weight = math(["e^z"])
        self.softmax = math(["q", "=", "e^z", "slash", TOTAL])
        self.log_softmax = math(["log q", "=", "z", "-", LOG_TOTAL])
        self.loss = math(["L", "=", "-", "sum p", "thin log q"])
        self.inserted = math(["L", "=", "-", "sum p", r"thin \(", "z", "-", LOG_TOTAL, r"\)"])
        self.shares = math(["sum p", "= 1"], HEADLINE)
        self.two_terms = math(["L", "=", LOG_TOTAL, "-", AVERAGE])
        self.sum = math([TOTAL], HEADLINE)
        self.piece = math(["Delta", "e^z", "approx", nudge, "dot", "e^z"], HEADLINE)
        self.total = math(["Delta", TOTAL, "approx", "q", nudge, "dot", TOTAL], HEADLINE)
        self.first = math(["Delta", LOG_TOTAL, "approx", "q", nudge], HEADLINE)
        self.weighted = math([AVERAGE, "=", "p_1", "z_1", "+ p_2 z_2", *more], HEADLINE)
        self.second = math(["Delta", AVERAGE, "=", "p", nudge], HEADLINE)
        self.change = math(["Delta L", "approx", r"\(", "q", "-", "p", r"\)", nudge], HEADLINE)
        self.gradient = math(["(partial L) / (partial z)", "=", "q", "-", "p"], DISPLAY)
        self.downhill = math(["-partial L slash partial z", "=", "p", "-", "q"], HEADLINE)
        self.rule = math(["z <- z + alpha", r"\(", "p", "-", "q", r"\)"], HEADLINE)
