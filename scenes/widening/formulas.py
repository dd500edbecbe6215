"""The derivation's formulas, each in the parts that move on their own."""

from collections.abc import Sequence

from lecturereel.kit.formula import Formula, Part
from lecturereel.kit.styles import DISPLAY, HEADLINE, VALUE, Style
from lecturereel.script.display import fixed, percent
from lecturereel.theme import Theme
from scenes.widening.nudge import NUDGE, Nudge

TOTAL, LOG_TOTAL, AVERAGE = "Z = sum e^(z_j)", "log Z", "sum p_i thin z_i"


class Formulas:
    def __init__(self, theme: Theme, nudged: Nudge) -> None:
        def math(parts: Sequence[Part], style: Style = VALUE) -> Formula:
            return Formula(theme, *parts, size=style.size)

        def worth(text: str, color: str, sign: str = "approx") -> Part:
            return f'{sign} "{text}"', color

        nudge, (q, p) = ("epsilon", theme.accent), nudged.slopes
        self.weight = math(["e^(z_i)"])
        self.softmax = math(["q_i", "=", "e^(z_i)", "slash", "Z"])
        self.normaliser = math([TOTAL], HEADLINE)
        self.odds = math(["z_i - z_j", "=", "log(q_i slash q_j)"], HEADLINE)
        self.log_softmax = math(["log q_i", "=", "z_i", "-", LOG_TOTAL])
        self.loss = math(["L", "=", "-", "sum p_i", "thin log q_i"])
        self.inserted = math(["L", "=", "-", "sum p_i", r"thin \(", "z_i", "-", LOG_TOTAL, r"\)"])
        self.shares = math(["sum p_i", "= 1"], HEADLINE)
        self.two_terms = math(["L", "=", LOG_TOTAL, "-", AVERAGE])
        self.piece = math(
            ["d thin e^(z_k) slash e^(z_k)", "approx", nudge, worth(percent(NUDGE), theme.accent, "=")]
        )
        self.total = math(["d Z slash Z", "approx", "q_k", nudge, worth(percent(q * NUDGE, 1), theme.q)])
        self.first = math([f"d {LOG_TOTAL}", "approx", "q_k", nudge, worth(fixed(q * NUDGE), theme.q)])
        self.second = math([f"d {AVERAGE}", "=", "p_k", nudge, worth(fixed(p * NUDGE), theme.p)])
        self.change = math(["d L", "approx", r"\(", "q_k", "-", "p_k", r"\)", nudge])
        self.gradient = math(["(partial L) / (partial z_k)", "=", "q_k", "-", "p_k"], DISPLAY)
        self.downhill = math(["-partial L slash partial z_k", "=", "p_k", "-", "q_k"], HEADLINE)
        self.rule = math(["z_k <- z_k + alpha", r"\(", "p_k", "-", "q_k", r"\)"], HEADLINE)
