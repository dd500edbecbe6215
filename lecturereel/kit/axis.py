"""A range of values, its scale and its round ticks."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from manim import VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Points
from lecturereel.script.display import compact


def round_step(span: float, count: float) -> float:
    """The smallest of 1, 2, 5, 10, … times a power of ten that cuts `span` into at most `count` pieces."""
    rough = span / max(count, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * (1 - 1e-9))


def round_up(value: float, count: float = 8) -> float:
    """A round number at or a little above a positive `value`, for the end of an axis."""
    step = round_step(value, count)
    return math.ceil(value / step - 1e-9) * step


@dataclass(frozen=True)
class Axis:
    """`log1p` is logarithmic but starts at zero, which suits training steps."""

    low: float
    high: float
    label: str | VMobject = ""
    scale: Literal["linear", "log", "log1p"] = "linear"
    format: Callable[[float], str] = compact
    whole: bool = False
    """Ticks fall on whole numbers only."""
    ticks: Sequence[float] | None = None

    def _warp(self, value: ArrayLike) -> Points:
        array = np.asarray(value, dtype=float)
        return array if self.scale == "linear" else np.log(array) if self.scale == "log" else np.log1p(array)

    def fraction(self, value: ArrayLike) -> Points:
        low = self._warp(self.low)
        return (self._warp(value) - low) / (self._warp(self.high) - low)

    def _candidates(self, count: float) -> list[float]:
        if self.ticks is not None:
            return list(self.ticks)
        if self.scale == "linear":
            step = max(round_step(self.high - self.low, count), 1 if self.whole else 0)
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            return [index * step for index in range(first, last + 1)]
        lowest = math.floor(math.log10(self.low)) if self.scale == "log" else 0
        decades = [10.0**power for power in range(lowest, math.floor(math.log10(self.high)) + 1)]
        round_values = [self.low, *decades, *(3 * decade for decade in decades if len(decades) < 5)]
        return [value for value in round_values if self.low <= value <= self.high]

    def tick_values(self, length: float, extent: Callable[[str], float], spans: int = 8) -> list[float]:
        """Round values whose labels, each taking up `extent`, keep clear of each other."""
        widest = max(extent(self.format(value)) for value in (self.low, self.high))
        kept: list[tuple[float, float, float]] = []
        for value in self._candidates(min(spans, length / max(widest + 0.3, 0.7))):
            place, half = float(self.fraction(value)) * length, extent(self.format(value)) / 2
            if all(abs(place - other) > half + other_half + 0.08 for _, other, other_half in kept):
                kept.append((value, place, half))
        return sorted(value for value, _, _ in kept)
