"""The policy's path, and which of the data's answers it leaves behind."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturereel.script.display import amount, percent, typed, whole
from lecturereel.script.words import Words
from mathcore.drift import NEGLIGIBLE_GAP, dot_plot, mean_at, progress
from mathcore.importance import RARER, left_behind, log_weights
from mathcore.information import Array, log
from scenes.shared.tables import Drift

READS = ("drift.distance", "drift.steps", "drift.tau")

DOTS, DOT_SPACING = 120, 0.25


@dataclass(frozen=True)
class Facts:
    distance: float
    steps: int
    tau: float
    mean: Array
    final_mean: float
    progress_at_tau: float
    answers: Array = field(repr=False)
    answer_heights: Array = field(repr=False)

    def mean_at(self, step: ArrayLike) -> Array:
        return mean_at(step, self.distance, self.tau)

    def stale_at(self, mean: float) -> NDArray[np.bool_]:
        return left_behind(self.answers, mean)

    @property
    def moves(self) -> bool:
        return self.final_mean >= NEGLIGIBLE_GAP

    @property
    def passes_tau(self) -> bool:
        return self.moves and self.tau <= self.steps

    @property
    def outruns_data(self) -> bool:
        """Whether the policy's likeliest answer is over RARER times rarer in the data."""
        return bool(log_weights(self.final_mean, self.final_mean) > log(RARER))

    def words(self) -> Words:
        stale = self.stale_at(self.final_mean).mean()
        return {
            "steps": whole(self.steps),
            "tau": typed(self.tau),
            "distance": typed(self.distance),
            "share": percent(self.progress_at_tau),
            "end": amount(self.final_mean, 2),
            "pulled": self.distance > 0,
            "moves": self.moves,
            "outruns": self.outruns_data,
            "walk": "passes_tau" if self.passes_tau else "short" if self.moves else "still",
            "stale": "most" if stale > 0.5 else "some" if stale > 0 else "none",
        }


def compute(drift: Drift) -> Facts:
    mean = mean_at(np.arange(drift.steps + 1), drift.distance, drift.tau)
    answers, heights = dot_plot(DOTS, DOT_SPACING)
    return Facts(
        distance=drift.distance,
        steps=drift.steps,
        tau=drift.tau,
        mean=mean,
        final_mean=float(mean[-1]),
        progress_at_tau=float(progress(drift.tau, drift.tau)),
        answers=answers,
        answer_heights=heights,
    )
