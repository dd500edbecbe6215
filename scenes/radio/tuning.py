"""How a hand turns the knob."""

from collections.abc import Sequence

import numpy as np
from manim import ValueTracker, smooth

from lecturereel.kit.live import Sweep


class Tuning(Sweep):
    """The needle goes to each stop in turn, and spends the share `rest` of its time at them."""

    def __init__(self, needle: ValueTracker, stops: Sequence[float], rest: float = 0) -> None:
        super().__init__(needle, stops[-1])
        self._route, self._rest = [needle.get_value(), *stops], rest

    def value_at(self, alpha: float) -> float:
        leg, within = divmod(min(alpha, 1) * (len(self._route) - 1), 1)
        travelled = leg + smooth(min(within / (1 - self._rest), 1), 5)
        return float(np.interp(travelled, np.arange(len(self._route)), self._route))
