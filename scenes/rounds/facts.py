"""The effective fraction when training is split into rounds, each with newly generated data."""

import math
from dataclasses import dataclass, field

import numpy as np

from lecturereel.script.display import amount, count, inside, percent, whole
from lecturereel.script.words import Words
from mathcore.drift import NEGLIGIBLE_GAP, effective_fraction, mean_at
from mathcore.information import Array
from mathcore.sawtooth import (
    Moment,
    Sawtooth,
    equal_drift_edges,
    equal_step_edges,
    nearest_count,
    rounds_sawtooth,
)
from scenes.shared.tables import Drift

DIAL = (1, 2, 3, 5, 10, 20, 100)


@dataclass(frozen=True)
class Facts:
    offline_fraction: float
    offline_samples: int
    offline_gap: float
    round_ends: Array
    round_end_fractions: Array
    worst_fraction: float
    dial_rounds: list[int]
    dial_worst_fractions: list[float]
    equal_drift_round_ends: Array
    equal_drift_fraction: float
    drift: Drift = field(repr=False)

    def mean(self, step: Array | float) -> Array:
        return mean_at(step, self.drift.distance, self.drift.tau)

    def gap(self, now: Moment) -> float:
        """Zero only if it is exactly that, though the two means may agree in every digit."""
        gap = float(self.mean(now.time) - self.mean(now.refreshed_at))
        return max(gap, math.ulp(0)) if self.drift.distance and now.aged else gap

    def text(self, fraction: float, aged: bool = True) -> str:
        """Data that has aged at all under a moving policy is never at 100%."""
        return percent(inside(fraction) if self.drift.distance and aged else fraction, 1)

    def worth(self, fraction: float) -> float:
        """How many fresh samples the data set is worth."""
        return fraction * self.drift.samples

    def teeth(self, rounds: int) -> Sawtooth:
        return _teeth(self.drift, rounds)

    def respaced(self, share: float) -> Sawtooth:
        """The lecture's rounds, `share` of the way from equal length to equal drift."""
        ends = self.round_ends + share * (self.equal_drift_round_ends - self.round_ends)
        return rounds_sawtooth(np.append(0, ends), self.drift.distance, self.drift.tau)

    def _gain_shows(self, lower: float, higher: float) -> bool:
        """Whether the two figures can be quoted for a gain. This picks a wording, never a claim."""
        return self.text(lower) != self.text(higher)

    def words(self) -> Words:
        drift, last, best = self.drift, self.round_end_fractions[-1], self.dial_worst_fractions[-1]
        useful = self.worth(self.offline_fraction)
        at_goal = self.worth(float(effective_fraction(drift.distance)))
        # A policy that moves at all is always slowing down, so of equal rounds the first is strictly worst.
        pulled, split = drift.distance > 0, drift.rounds > 1
        return {
            "steps": whole(drift.steps),
            "rounds": whole(drift.rounds),
            "samples": whole(drift.samples),
            "gap": amount(self.offline_gap, 2),
            "offline": self.text(self.offline_fraction),
            "useful": count(useful),
            "last": self.text(last),
            "worst": self.text(self.worst_fraction),
            "even": self.text(self.equal_drift_fraction),
            "most_rounds": whole(self.dial_rounds[-1]),
            "best": self.text(best),
            "pulled": pulled,
            "falls": self.offline_gap >= NEGLIGIBLE_GAP,
            "stops_short": drift.distance - self.offline_gap > NEGLIGIBLE_GAP,
            "any_useful": useful >= 1,
            "at_goal": count(at_goal),
            "split": split,
            "two_rounds": drift.rounds == 2,
            "within_steps": drift.rounds <= drift.steps,
            "end_hides": pulled and split,
            "dip_shows": self._gain_shows(self.worst_fraction, last),
            "dial_helps": pulled,
            "dial_shows": self._gain_shows(self.offline_fraction, best),
            "reaches_online": self.dial_rounds[-1] >= drift.steps,
            "passes_online": self.dial_rounds[-1] > drift.steps,
            "spacing": "single" if not split else "helps" if pulled else "same",
            "spacing_shows": self._gain_shows(self.worst_fraction, self.equal_drift_fraction),
        }


def _teeth(drift: Drift, rounds: int) -> Sawtooth:
    return rounds_sawtooth(equal_step_edges(drift.steps, rounds), drift.distance, drift.tau)


def compute(drift: Drift) -> Facts:
    teeth, offline = _teeth(drift, drift.rounds), _teeth(drift, 1).worst
    even = rounds_sawtooth(equal_drift_edges(drift.steps, drift.rounds, drift.tau), drift.distance, drift.tau)
    dial = sorted({*DIAL, drift.rounds})
    return Facts(
        offline_fraction=offline,
        offline_samples=nearest_count(offline, drift.samples),
        offline_gap=float(mean_at(drift.steps, drift.distance, drift.tau)),
        round_ends=teeth.ends,
        round_end_fractions=teeth.lows,
        worst_fraction=teeth.worst,
        dial_rounds=dial,
        dial_worst_fractions=[_teeth(drift, rounds).worst for rounds in dial],
        equal_drift_round_ends=even.ends,
        equal_drift_fraction=even.worst,
        drift=drift,
    )
